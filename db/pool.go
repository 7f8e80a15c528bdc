package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	defaultMaxConns       = 16
	defaultConnectTimeout = 10 * time.Second
)

// errBadURL quotes nothing: in a string that cannot be parsed, any part may be the password.
var errBadURL = errors.New("the database URL is not valid: expected postgres://USER:PASSWORD@HOST:PORT/DATABASE?SETTING=VALUE, " +
	"with valid settings, and with @ / ? # % and spaces percent-encoded inside each part")

var (
	// strayAt matches a URL whose password would be read, and then shown, as a host or database.
	strayAt = regexp.MustCompile(`^postgres(ql)?://[^@/?#]*[@/?#].*@`)
	// driverSetting matches a setting that pgx takes and libpq refuses.
	driverSetting = regexp.MustCompile(`(^|\s)(pool_\w+|default_query_exec_mode|\w+_cache_capacity)=\S*`)
)

// openPool connects to url. embedded, unless nil, is the server to bring back if it dies.
func openPool(ctx context.Context, url string, embedded *server) (*pgxpool.Pool, error) {
	cfg, err := poolConfig(url)
	if err != nil {
		return nil, err
	}
	if embedded != nil {
		cfg.BeforeConnect = func(ctx context.Context, _ *pgx.ConnConfig) error { return embedded.revive(ctx) }
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), cfg)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return pool, nil
}

func poolConfig(url string) (*pgxpool.Config, error) {
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil || strayAt.MatchString(url) {
		return nil, errBadURL
	}
	if !strings.Contains(url, "pool_max_conns") {
		cfg.MaxConns = defaultMaxConns
	}
	if !strings.Contains(url, "default_query_exec_mode") {
		// bun writes values into the SQL, so a statement cache would fill with texts used once.
		cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeDescribeExec
	}
	cfg.ConnConfig.ConnectTimeout = cmp.Or(cfg.ConnConfig.ConnectTimeout, defaultConnectTimeout)
	cfg.AfterConnect = setUpSession
	cfg.PrepareConn = func(ctx context.Context, conn *pgx.Conn) (usable bool, _ error) {
		// The pool replaces a connection that fails here. If the fault lasts, setUpSession reports it.
		return discardOutgrownPlans(ctx, conn) == nil, nil
	}
	return cfg, nil
}

func setUpSession(ctx context.Context, conn *pgx.Conn) error {
	conn.TypeMap().RegisterType(&pgtype.Type{
		Name:  "timestamptz",
		OID:   pgtype.TimestamptzOID,
		Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC},
	})
	// Compiling a query takes longer than running any of ours.
	if _, err := conn.Exec(ctx, "SET TIME ZONE 'UTC'; SET jit = off"); err != nil {
		return err
	}
	return discardOutgrownPlans(ctx, conn)
}

func withoutDriverSettings(url string) string {
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return driverSetting.ReplaceAllString(url, "")
	}
	base, query, _ := strings.Cut(url, "?")
	kept := slices.DeleteFunc(strings.Split(query, "&"), driverSetting.MatchString)
	return strings.TrimSuffix(base+"?"+strings.Join(kept, "&"), "?")
}
