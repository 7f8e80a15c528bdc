package api_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestTheSourceOfFeedsHasFailedOnceNoneCanBeRead(t *testing.T) {
	t.Parallel()
	s := newService(t)
	sites := map[string]*fakepress.Site{"a": s.outlet("a"), "b": s.outlet("b")}
	for _, step := range []struct {
		broken string
		want   press.SourceState
	}{{"a", press.SourceOK}, {"b", press.SourceFailed}} {
		sites[step.broken].Handle(feedPath, fakepress.Status(http.StatusNotFound))
		s.Refresh(step.broken, press.PartFeeds)
		sources := get[api.List[press.Source]](s, "/v1/sources").Items
		feeds := sources[slices.IndexFunc(sources, func(source press.Source) bool { return source.Name == press.SourceFeeds })]
		equal(t, "the state once "+step.broken+" fails", feeds.State, step.want)
	}
}
