package db

import (
	"bytes"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"
)

func TestDatabasesAsPeopleHaveThem(t *testing.T) {
	t.Parallel()
	server := open(t, Config{DataDir: t.TempDir()})
	// create returns a new database's URL for an ordinary role, and a way to run SQL there as the administrator.
	create := func(name, options string) (string, func(sql string)) {
		must(server.Pool().Exec(t.Context(), "CREATE ROLE "+name+" LOGIN"))
		must(server.Pool().Exec(t.Context(), "CREATE DATABASE "+name+" "+options))
		address := must(url.Parse(strings.Replace(server.URL(), "/postgres?", "/"+name+"?", 1)))
		asAdministrator, settings := address.String(), address.Query()
		settings.Set("user", name)
		address.RawQuery = settings.Encode()
		return address.String(), func(sql string) {
			pool := must(openPool(t.Context(), asAdministrator, nil))
			defer pool.Close()
			must(pool.Exec(t.Context(), sql))
		}
	}
	// follow checks that opening fails with a remedy, and applies it.
	follow := func(address, remedy string, administer func(string)) {
		t.Helper()
		_, err := Open(t.Context(), Config{URL: address})
		wantError(t, err, ": "+remedy)
		administer(remedy)
	}
	wantFolding := func(database *DB) {
		t.Helper()
		if got := query(t, database, "SELECT fold('été')"); got != "ete" {
			t.Errorf("fold gives %q", got)
		}
	}

	address, _ := create("latin", "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
	_, err := Open(t.Context(), Config{URL: address})
	wantError(t, err, "encoding is LATIN1")

	address, administer := create("guest", "")
	follow(address, "GRANT CREATE ON SCHEMA public TO guest", administer)
	follow(address, "CREATE EXTENSION unaccent", administer)
	administer(`CREATE SCHEMA "Extensions"; ALTER EXTENSION unaccent SET SCHEMA "Extensions"`)
	follow(address, `GRANT USAGE ON SCHEMA "Extensions" TO guest`, administer)
	database := open(t, Config{URL: address})
	wantFolding(database)

	var backup bytes.Buffer
	check(t, database.Backup(t.Context(), &backup))
	address, administer = create("managed", "OWNER managed")
	administer("CREATE SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO PUBLIC; CREATE EXTENSION unaccent SCHEMA extensions")
	check(t, Restore(t.Context(), Config{URL: address}, bytes.NewReader(backup.Bytes()), int64(backup.Len())))
	wantFolding(open(t, Config{URL: address}))
}

// standIn speaks enough of PostgreSQL's protocol to announce a version, and to answer each
// statement with the id of the session that a pooler would have given it.
func standIn(t *testing.T, version string, session func(client, statement int) int) string {
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	t.Cleanup(func() { check(t, listener.Close()) })
	var statements atomic.Int64
	serve := func(conn net.Conn, client int) {
		defer func() { _ = conn.Close() }()
		backend := pgproto3.NewBackend(conn, conn)
		_, err := backend.ReceiveStartupMessage()
		backend.Send(&pgproto3.AuthenticationOk{})
		backend.Send(&pgproto3.ParameterStatus{Name: "server_version", Value: version})
		backend.Send(&pgproto3.ParameterStatus{Name: "server_encoding", Value: "UTF8"})
		backend.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
		for err == nil && backend.Flush() == nil {
			var message pgproto3.FrontendMessage
			message, err = backend.Receive()
			if _, ok := message.(*pgproto3.Sync); ok {
				backend.Send(&pgproto3.RowDescription{Fields: make([]pgproto3.FieldDescription, 1)})
				backend.Send(&pgproto3.DataRow{Values: [][]byte{[]byte(strconv.Itoa(session(client, int(statements.Add(1)))))}})
				backend.Send(&pgproto3.CommandComplete{})
				backend.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
			}
		}
	}
	go func() {
		for client := 1; ; client++ {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go serve(conn, client)
		}
	}()
	return "postgres://me@" + listener.Addr().String() + "/kiosque?sslmode=disable"
}

func TestOldServersAndSharedSessionsAreRefused(t *testing.T) {
	t.Parallel()
	ownSession := func(client, _ int) int { return client }
	check(t, checkServer(t.Context(), standIn(t, "19beta1", ownSession)))
	for address, want := range map[string]string{
		standIn(t, "14.9 (Ubuntu 14.9-1)", ownSession):                            "PostgreSQL 14.9 (Ubuntu 14.9-1), and Kiosque needs 15",
		standIn(t, "15.4", func(_, _ int) int { return 7 }):                       "PgBouncer in transaction mode",
		standIn(t, "15.4", func(_, statement int) int { return 1 + statement%2 }): "PgBouncer in transaction mode",
	} {
		_, err := Open(t.Context(), Config{URL: address})
		wantError(t, err, want)
	}
}

func TestOnlyUsableBinariesAreChosen(t *testing.T) {
	t.Parallel()
	install := func(script string) string {
		dir := t.TempDir()
		// Another process writes them: a file that this one had open while a test forked could not be run.
		for _, program := range []string{"initdb", "postgres"} {
			write(t, filepath.Join(dir, program+".new"), "#!/bin/sh\n"+script)
			check(t, exec.CommandContext(t.Context(), "install", "-m", "755", filepath.Join(dir, program+".new"), filepath.Join(dir, program)).Run())
		}
		return dir
	}
	old, recent := install("echo 'postgres (PostgreSQL) 14.9'"), install("echo 'postgres (PostgreSQL) 16.2'")
	broken := install("echo 'version GLIBC_2.36 not found' >&2; exit 1")
	var proxied atomic.Bool
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		proxied.Store(true)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer proxy.Close()
	releases := httptest.NewTLSServer(http.NotFoundHandler())
	defer releases.Close()
	b := binaries{[]string{broken, old, recent}, downloadProvider(must(url.Parse(proxy.URL))), account{os.Geteuid(), os.Getegid()}, slog.New(slog.DiscardHandler)}
	b.provider.Offline, b.provider.BaseURL, b.provider.CacheDir = false, releases.URL, t.TempDir()

	if dir := must(b.find(t.Context(), "")); dir != recent {
		t.Errorf("chose %s, want %s", dir, recent)
	}
	_, err := b.find(t.Context(), "14")
	wantError(t, err, "written by PostgreSQL 14, and Kiosque needs 15")
	_, err = b.try(t.Context(), broken)
	wantError(t, err, "does not run on this system: version GLIBC_2.36 not found")

	b.dirs = []string{old}
	_, err = b.find(t.Context(), "")
	wantError(t, err, "is version 14, Kiosque needs version 15")
	wantError(t, err, "apt install")
	if !proxied.Load() {
		t.Errorf("the download did not go through the proxy: %v", err)
	}
}
