package dbtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

func TestEachTestHasItsOwnMigratedDatabase(t *testing.T) {
	t.Parallel()
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			// The table could not be created twice in one database.
			_, err := dbtest.Open(t).Bun().ExecContext(t.Context(), "CREATE TABLE mine AS SELECT name FROM sites, river_job")
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestTheDatabaseIsDroppedWithItsTest(t *testing.T) {
	t.Parallel()
	var url string
	t.Run("owner", func(t *testing.T) { url = dbtest.URL(t) })
	_, err := db.Open(t.Context(), db.Config{URL: url})
	if err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Fatalf("got %v, want a missing database", err)
	}
}
