<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>Le Retrait</title><link>http://www.retrait.test/</link>
<item><title>Un article purgé</title><link>http://www.retrait.test/a</link><guid isPermaLink="false">r1</guid><pubDate>Tue, 29 Dec 2026 13:12:27 +0000</pubDate><description>Purgé.</description><enclosure url="http://www.retrait.test/a.jpg" type="image/jpeg" length="1"/></item>
</channel></rss>
