package db

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// oldestMajor is the first version of PostgreSQL that has MERGE.
const oldestMajor = 15

// checkServer refuses, before anything is written, a database on which Kiosque would go wrong later.
// It sets and prepares nothing, since a pooler would hand that on to its other clients.
func checkServer(ctx context.Context, url string) error {
	cfg, err := poolConfig(url)
	if err != nil {
		return err
	}
	conn, err := pgconn.ConnectConfig(ctx, &cfg.ConnConfig.Config)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if version := conn.ParameterStatus("server_version"); majorOf(version) < oldestMajor {
		return fmt.Errorf("the server runs PostgreSQL %s, and Kiosque needs %d or later: upgrade it, or set DATABASE_URL to another", version, oldestMajor)
	}
	if encoding := conn.ParameterStatus("server_encoding"); encoding != "UTF8" {
		return fmt.Errorf("the database's encoding is %s, and Kiosque needs UTF8: make another with "+
			"CREATE DATABASE kiosque ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0, and set DATABASE_URL to it", encoding)
	}
	shared, err := sharesSessions(ctx, conn, &cfg.ConnConfig.Config)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	if shared {
		return errors.New("DATABASE_URL leads to a pooler that shares sessions between clients, such as PgBouncer in transaction mode, " +
			"and Kiosque keeps locks and prepared statements in its sessions: connect to PostgreSQL directly, or set pool_mode = session")
	}
	return nil
}

// majorOf reads the number at the start of a version such as "15.4 (Debian)" or "19beta1", or returns 0.
func majorOf(version string) (major int) {
	_, _ = fmt.Sscanf(version, "%d", &major)
	return major
}

// sharesSessions reports whether conn's statements run in changing sessions, or in that of another client.
func sharesSessions(ctx context.Context, conn *pgconn.PgConn, cfg *pgconn.Config) (bool, error) {
	ours, err := sessionID(ctx, conn)
	// A pooler makes up the process id that it announces.
	if err != nil || ours == strconv.FormatUint(uint64(conn.PID()), 10) {
		return false, err
	}
	other, err := pgconn.ConnectConfig(ctx, cfg)
	if err != nil {
		return false, err
	}
	defer func() { _ = other.Close(ctx) }()
	// A pooler that rotates its sessions gives conn a new one, and one that reuses the latest gives
	// conn's to the other client. Its own traffic could hide either once.
	for range 5 {
		if again, err := sessionID(ctx, conn); err != nil || again != ours {
			return err == nil, err
		}
		if theirs, err := sessionID(ctx, other); err != nil || theirs == ours {
			return err == nil, err
		}
	}
	return false, nil
}

func sessionID(ctx context.Context, conn *pgconn.PgConn) (string, error) {
	result := conn.ExecParams(ctx, "SELECT pg_backend_pid()", nil, nil, nil, nil).Read()
	if result.Err != nil {
		return "", result.Err
	}
	return string(result.Rows[0][0]), nil
}

// prepareToMigrate checks the role's rights, and brings unaccent within reach of conn's session.
// Only migrations need that: fold is tied to the extension when it is created.
func prepareToMigrate(ctx context.Context, conn *pgx.Conn) error {
	var (
		role, database, extensionSchema string
		schema                          *string
		mayCreate, available, mayUse    bool
	)
	err := conn.QueryRow(ctx, `
		SELECT quote_ident(current_user), quote_ident(current_database()), quote_ident(current_schema()),
			coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
			EXISTS (SELECT FROM pg_available_extensions WHERE name = 'unaccent'),
			coalesce(extnamespace::regnamespace::text, ''), coalesce(has_schema_privilege(extnamespace, 'USAGE'), false)
		FROM (SELECT) AS one LEFT JOIN pg_extension ON extname = 'unaccent'`).
		Scan(&role, &database, &schema, &mayCreate, &available, &extensionSchema, &mayUse)
	askOwner := func(statement string) string {
		return fmt.Sprintf("have an administrator run this in the database %s: %s", database, statement)
	}
	switch {
	case err != nil:
		return err
	case schema == nil:
		return fmt.Errorf("the role %s has no schema to create tables in: %s", role, askOwner("CREATE SCHEMA AUTHORIZATION "+role))
	case !mayCreate:
		return fmt.Errorf("the role %s may not create tables: %s", role, askOwner("GRANT CREATE ON SCHEMA "+*schema+" TO "+role))
	case extensionSchema == "" && !available:
		return errors.New("this PostgreSQL lacks the extension unaccent: install its contrib package, often named postgresql-contrib")
	case extensionSchema == "":
		if _, err := conn.Exec(ctx, "CREATE EXTENSION unaccent"); err != nil {
			return fmt.Errorf("the role %s could not create the extension unaccent (%w): %s", role, err, askOwner("CREATE EXTENSION unaccent"))
		}
		return nil
	case !mayUse:
		return fmt.Errorf("the role %s may not use the schema that holds unaccent: %s", role, askOwner("GRANT USAGE ON SCHEMA "+extensionSchema+" TO "+role))
	}
	_, err = conn.Exec(ctx, "SELECT set_config('search_path', current_setting('search_path') || ', ' || $1, false)", extensionSchema)
	return err
}
