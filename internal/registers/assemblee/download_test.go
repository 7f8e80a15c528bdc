package assemblee

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestAFileThatCannotBeWrittenIsNotBlamedOnTheServer(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("an archive")) }))
	defer server.Close()
	readOnly, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = readOnly.Close() }()
	d := download{client: server.Client(), address: server.URL, file: readOnly}
	if err := d.run(t.Context(), ""); err == nil || errors.Is(err, errCut) || !strings.Contains(err.Error(), "temporary folder") {
		t.Errorf("got %v", err)
	}
}
