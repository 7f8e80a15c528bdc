package traffic

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// from returns a request that is never sent. Headers are given as name, value.
func from(peer string, headers ...string) *http.Request {
	r := httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/", nil)
	r.RemoteAddr = peer
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func TestClientsAreToldApart(t *testing.T) {
	const forwarded = "X-Forwarded-For"
	named := Proxies{netip.MustParsePrefix("198.51.100.0/24")}
	for name, c := range map[string]struct {
		proxies Proxies
		request *http.Request
		want    string
	}{
		"direct":                 {nil, from("192.0.2.1:5"), "192.0.2.1/32"},
		"a stranger's header":    {nil, from("192.0.2.1:5", forwarded, "192.0.2.2"), "192.0.2.1/32"},
		"behind a local proxy":   {nil, from("127.0.0.1:5", forwarded, "192.0.2.2"), "192.0.2.2/32"},
		"invented hops":          {nil, from("127.0.0.1:5", forwarded, "10.0.0.9, 192.0.2.9, 192.0.2.2"), "192.0.2.2/32"},
		"two proxies, two lines": {nil, from("[::1]:5", forwarded, "192.0.2.9", forwarded, "192.0.2.2:80, 10.0.0.1"), "192.0.2.2/32"},
		"an unreadable hop":      {nil, from("127.0.0.1:5", forwarded, "192.0.2.9, unknown"), "127.0.0.1/32"},
		"IPv6":                   {nil, from("[2001:db8:1:2:3::4]:5"), "2001:db8:1:2::/64"},
		"IPv4 within IPv6":       {nil, from("[::ffff:192.0.2.1]:5"), "192.0.2.1/32"},
		"a named proxy":          {named, from("198.51.100.7:5", forwarded, "192.0.2.2"), "192.0.2.2/32"},
		"one that is not named":  {named, from("10.0.0.1:5", forwarded, "192.0.2.2"), "10.0.0.1/32"},
	} {
		if got := c.proxies.ClientOf(c.request).String(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestLocalOnly(t *testing.T) {
	old := from("127.0.0.1:5")
	old.ProtoMinor = 0
	for r, want := range map[*http.Request]int{
		from("127.0.0.1:5"): 200, from("10.1.2.3:5"): 200, from("[fd00::1]:5"): 200,
		from("192.0.2.1:5"): 404, old: 404,
		from("127.0.0.1:5", "X-Forwarded-For", "127.0.0.1"): 404, from("127.0.0.1:5", "X-Forwarded-Proto", "https"): 404,
		from("127.0.0.1:5", "Forwarded", "for=_a"): 404, from("127.0.0.1:5", "X-Real-IP", "192.0.2.1"): 404,
	} {
		w := httptest.NewRecorder()
		if LocalOnly(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r); w.Code != want {
			t.Errorf("%s %s %v: got %d, want %d", r.Proto, r.RemoteAddr, r.Header, w.Code, want)
		}
	}
}

// ask makes a request that works for some time, on synctest's clock.
func ask(l *Limiter, client int, work time.Duration) *Refusal {
	return askWithin(Bounded, l, client, work)
}

func askWithin(scope Scope, l *Limiter, client int, work time.Duration) *Refusal {
	_, done, refusal := l.Admit(from(fmt.Sprintf("192.0.2.%d:5", client)), scope)
	if refusal == nil {
		time.Sleep(work)
		done()
	}
	return refusal
}

func TestOrdinaryClientsAreNeverRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(nil)
		var clients sync.WaitGroup
		served := func(who string, client int, work time.Duration) {
			if refusal := ask(l, client, work); refusal != nil {
				t.Errorf("%s: %+v", who, refusal)
			}
		}
		clients.Go(func() {
			for range 2000 {
				served("a mirror", 1, 300*time.Millisecond)
			}
		})
		for range 20 {
			for range 60 {
				clients.Go(func() { served("an app that loads a screen", 2, 20*time.Millisecond) })
			}
			time.Sleep(30 * time.Second)
		}
		clients.Wait()
	})
}

func TestAGreedyClientIsToldWhenToComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(nil)
		var refusal *Refusal
		for i := 0; refusal == nil && i < 20; i++ {
			refusal = ask(l, 1, 3*time.Second)
		}
		if refusal == nil || refusal.Status != http.StatusTooManyRequests {
			t.Fatalf("got %+v, want 429", refusal)
		}
		if other := ask(l, 2, 0); other != nil {
			t.Errorf("another client: %+v", other)
		}
		seconds, _ := strconv.Atoi(refusal.RetryAfter())
		time.Sleep(time.Duration(seconds) * time.Second)
		if again := ask(l, 1, 0); again != nil {
			t.Errorf("after %d s: %+v", seconds, again)
		}
		time.Sleep(time.Hour)
		if _ = ask(l, 3, 0); len(l.accounts) != 1 {
			t.Errorf("%d accounts are kept, want the last client's", len(l.accounts))
		}
	})
}

func TestAReaderDoesNotWaitBehindACrowd(t *testing.T) {
	const crowdsWork = 2 * time.Second
	for _, addresses := range []int{1, 32} {
		synctest.Test(t, func(t *testing.T) {
			l, end := NewLimiter(nil), time.Now().Add(2*time.Minute)
			var crowd sync.WaitGroup
			for i := range 32 {
				crowd.Go(func() {
					for time.Now().Before(end) {
						_ = ask(l, i%addresses, crowdsWork)
					}
				})
			}
			// At first, nothing tells the crowd's clients from the reader.
			for time.Now().Before(end) {
				time.Sleep(700 * time.Millisecond)
				asked := time.Now()
				if refusal := ask(l, 200, 0); refusal != nil || time.Since(asked) > crowdsWork {
					t.Errorf("%d addresses: the reader got %+v after %s", addresses, refusal, time.Since(asked))
				}
			}
			crowd.Wait()
		})
	}
}

func TestSweepingRequestsHoldUpNoOtherKind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(nil)
		var crowd sync.WaitGroup
		for i := range 32 {
			crowd.Go(func() { _ = askWithin(Sweeping, l, i, 4*time.Second) })
		}
		synctest.Wait()
		asked := time.Now()
		for range 4 { // which makes a heavy client of it
			if refusal := ask(l, 200, time.Second); refusal != nil {
				t.Errorf("a reader got %+v", refusal)
			}
		}
		if took := time.Since(asked); took > 4*time.Second {
			t.Errorf("4 s of a reader's work took %s", took)
		}
		if refusal := askWithin(Sweeping, l, 201, 0); refusal != nil {
			t.Errorf("another reader's own comparison got %+v", refusal)
		}
		crowd.Wait()
	})
}

func TestACrowdOfQuickRequestsStarvesNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, end := NewLimiter(nil), time.Now().Add(20*time.Second)
		_ = ask(l, 200, heavyAfter/2) // so it has had more work than any of the crowd
		var crowd sync.WaitGroup
		for i := range 32 {
			crowd.Go(func() {
				for time.Now().Before(end) {
					_ = ask(l, i, 20*time.Millisecond)
				}
			})
		}
		time.Sleep(time.Second)
		asked := time.Now()
		if refusal := ask(l, 200, 0); refusal != nil || time.Since(asked) > time.Second {
			t.Errorf("the reader got %+v after %s", refusal, time.Since(asked))
		}
		crowd.Wait()
	})
}

func TestARequestThatGivesUpLeavesNoTurnTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := &lane{free: 1}
		enter := func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			return l.enter(ctx, 0)
		}
		first, second := enter(), enter()
		l.leave()
		if third := enter(); !first || second || !third {
			t.Errorf("got %t, %t and %t, want only the second refused", first, second, third)
		}
	})
}

func TestWorkEndsAtTheTimeLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started := time.Now()
		ctx, done, _ := NewLimiter(nil).Admit(from("192.0.2.1:5"), Bounded)
		defer done()
		if <-ctx.Done(); !errors.Is(ctx.Err(), context.DeadlineExceeded) || time.Since(started) != TimeLimit {
			t.Errorf("%v after %s", ctx.Err(), time.Since(started))
		}
	})
}
