package web

import (
	"net/http"

	"github.com/kiosque/kiosque/internal/traffic"
)

// admit gives a page its turn and its time limit.
func (s *site) admit(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		scope := traffic.Bounded
		if searchFormOf(r.URL.Query()).Compared {
			scope = traffic.Sweeping
		}
		ctx, done, refusal := s.Limiter.Admit(r, scope)
		if refusal != nil {
			w.Header().Set("Retry-After", refusal.RetryAfter())
			s.pages.Error(w, r, refusal.Status)
			return
		}
		defer done()
		next(turnEnder{w, done}, r.WithContext(ctx))
	}
}

// turnEnder ends a turn as the page starts to be sent, so that a slow reader does not keep it.
type turnEnder struct {
	http.ResponseWriter
	done func()
}

func (w turnEnder) Write(p []byte) (int, error) {
	w.done()
	return w.ResponseWriter.Write(p)
}
