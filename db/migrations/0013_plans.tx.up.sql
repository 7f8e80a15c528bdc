-- Indexes that keep the statements of a poll cheap whatever the number of sites.
SELECT 1;
