-- Whether an outlet reserved mining when its refresh was asked for, and when each step ended.
ALTER TABLE refreshes ADD COLUMN reserved boolean;
ALTER TABLE refresh_steps ADD COLUMN reserved boolean;

-- PL/pgSQL keeps its plans, where an SQL function would be planned again at each step.
CREATE FUNCTION is_reserved(outlet bigint) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM outlets o JOIN reservations r USING (site) WHERE o.id = outlet AND r.tenant IN ('', o.host));
END $$;

CREATE FUNCTION note_reserved() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.reserved := (SELECT is_reserved(outlet_id) FROM refreshes WHERE id = NEW.refresh_id);
    RETURN NEW;
END $$;
CREATE TRIGGER refresh_steps_ended BEFORE UPDATE OF done_at ON refresh_steps FOR EACH ROW EXECUTE FUNCTION note_reserved();

-- What became of each file that was lately imported on the desk.
CREATE TABLE import_reports (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    imported_at timestamptz NOT NULL,
    report      json        NOT NULL -- not jsonb, which refuses some characters that a line may quote
);
