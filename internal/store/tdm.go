package store

// BindsOutlet is the condition for what a site or one of its tenants said to bind outlet o.
const BindsOutlet = `site = o.site AND tenant IN ('', o.host)`

// OutletTDM is the press.TDMState of outlet o. Its home origin speaks for the site, or else any origin that was asked.
const OutletTDM = `CASE
	WHEN EXISTS (SELECT FROM reservations WHERE ` + BindsOutlet + `) THEN 'reserved'
	WHEN (
		SELECT known_at IS NOT NULL FROM policy_files WHERE ` + BindsOutlet + ` AND kind = 'tdmrep'
		ORDER BY host_of(origin) = o.host DESC, known_at IS NULL LIMIT 1
	) THEN 'none'
	ELSE 'unknown' END`

// linkIsReserved is the condition for article a to link to a reserved site or tenant. That need not
// be its outlet's: a merger or a move must not lift a reservation.
const linkIsReserved = `EXISTS (SELECT FROM reservations r WHERE r.site = a.site AND (r.tenant = '' OR r.tenant = host_of(a.link)))`

// articleTDM is the press.TDMState of article a.
const articleTDM = `CASE
	WHEN ` + linkIsReserved + ` THEN 'reserved'
	ELSE (SELECT ` + OutletTDM + ` FROM outlets o WHERE o.id = a.outlet_id) END`

// OriginIsReserved is the condition for article a's link, or the feed that brought it, to be on a reserved site or tenant.
const OriginIsReserved = `(` + linkIsReserved + ` OR EXISTS (
	SELECT FROM feeds f JOIN reservations r USING (site) WHERE f.id = a.feed_id AND r.tenant IN ('', host_of(f.url))))`
