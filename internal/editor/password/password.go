// Package password hashes editors' passwords with Argon2id.
package password

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/kiosque/kiosque/internal/press"
)

// The length of a password, in characters.
const (
	MinLength = 12
	MaxLength = 200
)

// The cost is OWASP's minimum. Each hash names its own, so it can be raised.
var current = cost{memoryKiB: 19 << 10, passes: 2}

const costFormat = "m=%d,t=%d,p=1"

type cost struct{ memoryKiB, passes uint32 }

// turns bounds the memory that a flood of attempts can take.
var turns = make(chan struct{}, 4)

func (c cost) key(password string, salt []byte) string {
	turns <- struct{}{}
	defer func() { <-turns }()
	// Keyboards differ in how they compose an accent.
	return base64.RawStdEncoding.EncodeToString(argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memoryKiB, 1, 32))
}

// Hash returns a new password's hash in the PHC string format, or what is wrong with the password.
func Hash(password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinLength || length > MaxLength {
		return "", press.Invalidf("a password has from %d to %d characters", MinLength, MaxLength)
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, current.memoryKiB, current.passes,
		base64.RawStdEncoding.EncodeToString(salt), current.key(password, salt)), nil
}

// Matches reports whether hash is that of password. It takes as long when there is no hash,
// so that the time does not tell which accounts exist.
func Matches(hash, password string) bool {
	stored, salt, key, ok := parse(hash)
	if !ok {
		stored = current
	}
	return subtle.ConstantTimeCompare([]byte(stored.key(password, salt)), []byte(key)) == 1 && ok
}

func parse(hash string) (c cost, salt []byte, key string, ok bool) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return c, nil, "", false
	}
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.memoryKiB, &c.passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	return c, salt, parts[5], costErr == nil && saltErr == nil && c.passes > 0
}
