-- Attempts to sign in are counted for each caller, so that one cannot use up another's.
DELETE FROM sign_in_attempts;
ALTER TABLE sign_in_attempts
    ADD COLUMN caller_hash bytea NOT NULL,
    DROP CONSTRAINT sign_in_attempts_pkey,
    ADD PRIMARY KEY (caller_hash, name_hash);

-- Always empty: readiness writes a page here and rolls it back, to learn whether a table can still grow.
CREATE TABLE storage_probe (filler text NOT NULL);
ALTER TABLE storage_probe ALTER filler SET STORAGE PLAIN;

-- The time at the last round of housekeeping, and at the recent rounds that found the clock far ahead of the one before.
CREATE TABLE clock_readings (
    at     timestamptz PRIMARY KEY,
    leap_s bigint NOT NULL
);
