package editor

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/netip"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/editor/password"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	// MaxAttempts is how many times one caller may try a name within AttemptWindow.
	MaxAttempts = 10
	// maxCallerAttempts is the same for all names together.
	maxCallerAttempts = 100
	// AttemptWindow starts at a caller's first attempt under a name.
	AttemptWindow = 15 * time.Minute
)

// The reasons for which signing in is refused.
var (
	ErrCredentials = press.Invalidf("the name or the password is wrong")
	ErrThrottled   = press.Invalidf("too many attempts under this name: wait %d minutes", int(AttemptWindow.Minutes()))
)

// Caller is who tries to sign in. Each has its own count of attempts, so that nobody can lock an editor out.
type Caller struct {
	Address netip.Prefix
	// Mark is what [BrowserMark] gave, if anything. It sets an editor's browser apart from strangers at the same address.
	Mark string
}

// BrowserMark returns a proof that a browser has signed in to an account. It opens nothing, and a new password voids it.
func BrowserMark(account accountdb.Account) string { return mark(account, rand.Text()) }

func mark(account accountdb.Account, browser string) string {
	signature := hmac.New(sha256.New, []byte(account.PasswordHash))
	_, _ = signature.Write([]byte(browser)) // a hash takes anything
	return browser + "." + base64.RawURLEncoding.EncodeToString(signature.Sum(nil))
}

// countedAs returns the key under which the caller's attempts on an account are counted.
func (c Caller) countedAs(account accountdb.Account) string {
	browser, _, _ := strings.Cut(c.Mark, ".")
	if account.PasswordHash != "" && hmac.Equal([]byte(c.Mark), []byte(mark(account, browser))) {
		return browser
	}
	return c.Address.String()
}

// Authenticate counts an attempt to sign in, and checks its password. A name that nobody has gets
// the same error as a wrong password. With ErrCredentials, the account has only its name, for the log.
func (t Team) Authenticate(ctx context.Context, caller Caller, name, given string) (accountdb.Account, error) {
	name = text.Clean(name)
	account, err := accountdb.AccountNamed(ctx, t.db, name)
	if err != nil && !errors.Is(err, press.ErrNotFound) {
		return accountdb.Account{}, err
	}
	key := caller.countedAs(account)
	attempts, err := accountdb.CountSignIn(ctx, t.db, key, name, AttemptWindow)
	if err != nil {
		return accountdb.Account{}, err
	}
	if attempts.UnderName > MaxAttempts || attempts.UnderAny > maxCallerAttempts {
		return accountdb.Account{}, ErrThrottled
	}
	if !password.Matches(account.PasswordHash, given) {
		return accountdb.Account{Name: account.Name}, ErrCredentials
	}
	return account, accountdb.ForgetSignIns(ctx, t.db, key, name)
}
