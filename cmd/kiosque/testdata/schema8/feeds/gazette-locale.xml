<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>La Gazette : locale</title><link>http://www.gazette.test/</link>
<item><title>Le pont de Valmore rouvre à la circulation après la crue</title><link>http://www.gazette.test/pont</link><guid isPermaLink="false">gazette-101</guid><pubDate>Tue, 29 Dec 2026 12:12:27 +0000</pubDate></item>
<item><title>Une école ouvre aux Tilleuls</title><link>http://www.gazette.test/%C3%A9cole</link><guid isPermaLink="false">gazette-102</guid><pubDate>Tue, 29 Dec 2026 11:12:27 +0000</pubDate></item>
</channel></rss>
