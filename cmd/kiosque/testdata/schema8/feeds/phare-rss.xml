<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>Le Phare</title><link>http://www.phare.test/</link>
<item><title>La criée bat son record</title><link>http://www.phare.test/criee</link><guid isPermaLink="false">1</guid><pubDate>Tue, 29 Dec 2026 13:12:27 +0000</pubDate></item>
<item><title>Un cargo attend au large</title><link>http://www.phare.test/cargo</link><guid isPermaLink="false">2</guid><pubDate>Tue, 29 Dec 2026 07:12:27 +0000</pubDate></item>
</channel></rss>
