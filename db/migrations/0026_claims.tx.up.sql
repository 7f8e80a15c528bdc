-- A search for due sites reads the oldest urgent tasks, and stops.
DROP INDEX tasks_urgent;
CREATE INDEX tasks_urgent ON tasks (due_at) WHERE urgent_since IS NOT NULL;
