-- Signing in -------------------------------------------------------------------------------

ALTER TABLE editors ADD COLUMN password_hash text NOT NULL DEFAULT ''; -- '' until an invitation is accepted

CREATE TABLE sessions (
    hash       bytea PRIMARY KEY,
    editor_id  bigint      NOT NULL REFERENCES editors ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);

-- Secret links. An editor has at most one, and the one with no editor creates the first.
CREATE TABLE invitations (
    hash       bytea PRIMARY KEY,
    editor_id  bigint      REFERENCES editors ON DELETE CASCADE,
    signs_in   boolean     NOT NULL, -- with no password, for the demo
    expires_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX invitations_editor ON invitations (coalesce(editor_id, 0));

-- Names are hashed, because people type passwords in the wrong field.
CREATE TABLE sign_in_attempts (
    name_hash bytea PRIMARY KEY,
    attempts  integer     NOT NULL,
    ends_at   timestamptz NOT NULL
);
CREATE INDEX sign_in_attempts_end ON sign_in_attempts (ends_at);

CREATE FUNCTION name_hash(name text) RETURNS bytea
    LANGUAGE sql STABLE
    RETURN sha256(convert_to(lower(name), 'UTF8'));

-- Adding an outlet -------------------------------------------------------------------------

-- While an outlet has a row here, the feeds that its home page advertises wait for an editor's choice.
CREATE TABLE feed_choices (
    outlet_id bigint PRIMARY KEY REFERENCES outlets ON DELETE CASCADE,
    found     jsonb NOT NULL DEFAULT '[]'
);
