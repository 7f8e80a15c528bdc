package gate

import (
	"context"
	"net/url"

	"github.com/kiosque/kiosque/internal/press"
)

// CheckHost is the guard on a host's spelling. It opens no connection.
func CheckHost(host string) error { return newNetwork(Config{}).checkHost(press.CanonicalHost(host)) }

// Dial skips that guard, as a public name that resolves to a private address would.
func Dial(ctx context.Context, kind press.Kind, u *url.URL) error {
	conn, err := newNetwork(Config{}).connect(ctx, kind, u)
	if err != nil {
		return err
	}
	return conn.Close()
}

// FillBudget leaves no room for a large document until free is called. It reports false if any room was taken.
func (g *Gate) FillBudget() (free func(), ok bool) {
	return func() { g.budget.Release(byteBudget) }, g.budget.TryAcquire(byteBudget)
}
