-- The search for due work leaves out the few outlets that are paused, without reading the others.
CREATE INDEX outlets_paused ON outlets (id) WHERE paused;
