<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>L’Écho</title><id>tag:echo.test,2026:feed</id><link href="http://echo.test/"/>
<entry><title>Après la crue, le pont de Valmore rouvre à la circulation</title><id>tag:echo.test,2026:pont</id><link href="/pont"/><updated>2026-12-29T13:12:27Z</updated></entry>
<entry><title>Le théâtre annonce sa saison</title><id>tag:echo.test,2026:theatre</id><link href="/theatre"/><updated>2026-12-29T13:12:27Z</updated></entry>
</feed>
