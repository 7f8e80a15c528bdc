-- The desk's forms that were sent lately, so that one sent twice acts once.
CREATE TABLE sent_forms (
    digest  text PRIMARY KEY, -- of the form's random id, its address and its values
    sent_at timestamptz NOT NULL,
    led_to  text NOT NULL DEFAULT '' -- '' while it is being acted on
);

-- An exclusion that grants its publisher's request to withdraw, which the card then says.
ALTER TABLE exclusions ADD COLUMN withdrawn boolean NOT NULL DEFAULT false;
CREATE TRIGGER exclusions_marked AFTER UPDATE OF purged, withdrawn ON exclusions FOR EACH ROW EXECUTE FUNCTION log_domain_cards();
UPDATE exclusions SET withdrawn = true WHERE rule = 'X2' AND reason LIKE 'the publisher''s request number %';

-- The hosts outside its domain on which an agreement's outlets had their offers when it was recorded.
ALTER TABLE agreements ADD COLUMN offers_on jsonb NOT NULL DEFAULT '[]';

-- Whether the offers of the outlet at outlet_host, which were read on page_host, may leave the editors' desk.
CREATE FUNCTION offers_are_public(outlet_host text, page_host text) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN is_public(true, 'offers', page_host) OR EXISTS (
        SELECT FROM agreements
        WHERE source = 'offers' AND ended_at IS NULL AND covers(domain, outlet_host) AND offers_on @> to_jsonb(page_host));
