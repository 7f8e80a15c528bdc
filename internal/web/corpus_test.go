package web

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/internal/text"
)

func TestRealChainsAreDrawnWhole(t *testing.T) {
	root := realfiles.Root(t)
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(root, "official", "mdiplo"))))
	defer server.Close()
	data, err := ownership.Fetch(t.Context(), server.Client(), server.URL)
	if err != nil || len(data.Media) == 0 {
		t.Fatalf("%d outlets: %v", len(data.Media), err)
	}
	var count func(owned string, branches []branch) int
	count = func(owned string, branches []branch) (n int) {
		for _, b := range branches {
			if text.Fold(b.Owned) != text.Fold(owned) {
				t.Errorf("%s owns %s, but hangs from %s", b.Owner, b.Owned, owned)
			}
			n += 1 + count(b.Owner, b.Owners)
		}
		return n
	}
	graph := ownership.NewGraph(data)
	for _, name := range graph.Media() {
		chain := graph.Chain(ownership.Outlet{Name: name, MediaName: name}).Stakes
		if drawn := count(name, diagramOf(chain).Owners); drawn != len(chain) {
			t.Errorf("%s: %d links drawn of %d", name, drawn, len(chain))
		}
	}
	t.Logf("%d chains", len(data.Media))
}
