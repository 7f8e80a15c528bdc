<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>La Gazette</title><link>http://www.gazette.test/</link>
<item><title>Le pont de Valmore rouvre à la circulation après la crue</title><link>http://www.gazette.test/pont</link><guid isPermaLink="false">gazette-101</guid><pubDate>Tue, 29 Dec 2026 12:12:27 +0000</pubDate></item>
<item><title>Le marché couvert change ses horaires</title><link>http://www.gazette.test/marche?utm_source=rss&amp;utm_medium=feed</link><pubDate>Tue, 29 Dec 2026 10:12:27 +0000</pubDate><description>Il ouvrira dès sept heures.</description><enclosure url="http://www.gazette.test/marche.jpg" type="image/jpeg" length="1"/></item>
<item><title>Brève sans lien</title><guid isPermaLink="false">breve-7</guid><pubDate>Tue, 29 Dec 2026 09:12:27 +0000</pubDate><description>Le bac reprend demain.</description></item>
<item><title>Chronique sans date</title><link>http://www.gazette.test/chronique/#suite</link></item>
<item><title>Vendanges tardives sur le coteau</title><link>http://www.gazette.test/?p=12</link><guid isPermaLink="false">http://www.gazette.test/?p=12</guid><pubDate>Wed, 09 Dec 2026 15:12:27 +0000</pubDate><description>&lt;p&gt;La récolte commence. &lt;a href="/?p=12"&gt;Lire la suite&lt;/a&gt;&lt;/p&gt;</description><enclosure url="http://www.gazette.test/vigne.jpg" type="image/jpeg" length="1"/></item>
<item><title>Un article que la rétention a effacé</title><link>http://www.gazette.test/ancien</link><guid isPermaLink="false">gazette-1</guid><pubDate>Fri, 12 Jul 2024 15:12:27 +0000</pubDate><description>Ancien.</description><enclosure url="http://www.gazette.test/a.jpg" type="image/jpeg" length="1"/></item>
</channel></rss>
