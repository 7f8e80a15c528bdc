// Package crawl holds the nouns that the gate, the passes and the store exchange: tasks, polls,
// requests and policy files. The packages below it are all that talks to publishers.
package crawl

import (
	"fmt"

	"github.com/kiosque/kiosque/internal/text"
)

// Detail makes the message of a failure fit to store and to show.
func Detail(message string) string {
	const maxRunes = 500
	return text.Truncate(text.Clean(message), maxRunes)
}

// RecoverInto, when deferred, turns a panic into an error. Parsers meet hostile input, and one
// document must not stop the process.
func RecoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
