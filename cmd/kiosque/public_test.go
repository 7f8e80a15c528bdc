package main

import (
	"net/http"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// viaProxy asks for an address as a proxy would for a client. It gives the status 0 if there is no answer.
func viaProxy(t *testing.T, client, address string) (status int, retryAfter string) {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		return 0, ""
	}
	req.Header.Set("X-Forwarded-For", client)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, ""
	}
	defer resp.Body.Close()
	return resp.StatusCode, resp.Header.Get("Retry-After")
}

func TestOneClientsFloodIsRefusedAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	database := dbtest.URL(t)
	base := bareShell(t).with("KIOSQUE_DATABASE_URL=" + database).start("serve").operationURL()
	// With this table locked, a search lasts until its time limit.
	conn, err := pgx.Connect(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(t.Context()) }()
	if _, err := conn.Exec(t.Context(), `BEGIN; LOCK hidden_articles`); err != nil {
		t.Fatal(err)
	}

	const flood = 120
	for client, path := range map[string]string{"192.0.2.1": "/v1/coverage?q=-zzz", "192.0.2.2": "/search?q=-zzz"} {
		refused := make(chan string, flood)
		for range flood {
			go func() {
				if status, retryAfter := viaProxy(t, client, base+path); status == http.StatusTooManyRequests {
					refused <- retryAfter
				}
			}()
		}
		eventually(t, path+" is refused", func() bool { return len(refused) > 0 })
		if <-refused == "" {
			t.Errorf("%s is refused with no Retry-After", path)
		}
	}
	for path, want := range map[string]int{"/v1/sources": http.StatusOK, "/readyz": http.StatusOK, "/metrics": http.StatusNotFound} {
		eventually(t, "another client has its answer at "+path, func() bool {
			status, _ := viaProxy(t, "192.0.2.3", base+path)
			return status == want
		})
	}
}

func TestADatabaseThatCannotStoreIsNotReady(t *testing.T) {
	t.Parallel()
	database := dbtest.URL(t)
	s := bareShell(t).with("KIOSQUE_DATABASE_URL=" + database)
	s.run("list")
	execSQL(t, database, `
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER refuse BEFORE INSERT ON storage_probe EXECUTE FUNCTION refuse()`)
	base := s.start("serve").operationURL()
	if status, body := callServer(t, http.MethodGet, base+"/readyz", "", ""); status != http.StatusServiceUnavailable {
		t.Errorf("/readyz: %d %s", status, body)
	}
	wantText(t, get(t, base+"/metrics"), "kiosque_database_writable 0")
}
