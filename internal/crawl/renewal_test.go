package crawl_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
)

func TestWorkGoesOnWhileItsClaimLasts(t *testing.T) {
	t.Parallel()
	const wholeWork = time.Minute + time.Second
	for name, test := range map[string]struct {
		renewals string // how the first ones end; the rest succeed
		lasts    time.Duration
	}{
		"one failure":        {"fail", wholeWork},
		"scattered failures": {"fail fail ok fail fail ok fail", wholeWork},
		"an outage":          {"ok fail fail fail", 23 * time.Second},
		"a renewal hangs":    {"hang", 18 * time.Second},
		"taken by another":   {"ok taken", 10 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				var log strings.Builder
				renewals := strings.Fields(test.renewals)
				renew := func(ctx context.Context) (bool, error) {
					if len(renewals) == 0 {
						return true, nil
					}
					next := renewals[0]
					renewals = renewals[1:]
					switch next {
					case "fail":
						return false, errors.New("connection reset")
					case "hang":
						<-ctx.Done()
						return false, ctx.Err()
					default:
						return next == "ok", nil
					}
				}
				started := time.Now()
				work, finish := context.WithTimeout(t.Context(), wholeWork)
				defer finish()
				ctx, stop := crawl.KeepClaim(work, slog.New(slog.NewTextHandler(&log, nil)), crawl.Claim{Site: "gazette.test"}, renew)
				defer stop()
				<-ctx.Done()
				synctest.Wait()

				lost := errors.Is(context.Cause(ctx), crawl.ErrClaimLost)
				if lasted := time.Since(started); lasted != test.lasts || lost != (test.lasts < wholeWork) {
					t.Errorf("the work ended after %s with %q, want %s", lasted, context.Cause(ctx), test.lasts)
				}
				if strings.Count(log.String(), "connection reset") != strings.Count(test.renewals, "fail") {
					t.Errorf("the log does not have each failure once:\n%s", &log)
				}
			})
		})
	}
}

func TestNoRenewalOutlivesItsStop(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		renewing := false
		_, stop := crawl.KeepClaim(t.Context(), slog.New(slog.DiscardHandler), crawl.Claim{}, func(ctx context.Context) (bool, error) {
			renewing = true
			<-ctx.Done()
			time.Sleep(time.Second)
			renewing = false
			return false, ctx.Err()
		})
		time.Sleep(crawl.ClaimTerm / 2)
		if stop(); renewing {
			t.Error("a renewal was still under way")
		}
	})
}
