package press

import (
	"errors"
	"fmt"
)

// The kinds of error that are the caller's doing. Their messages are safe to show.
var (
	ErrInvalid  = errors.New("invalid")
	ErrNotFound = errors.New("not found")
	ErrConflict = errors.New("conflict")
)

type userError struct {
	kind    error
	message string
}

func (e userError) Error() string { return e.message }
func (e userError) Unwrap() error { return e.kind }

// Invalidf returns an ErrInvalid with its own message.
func Invalidf(format string, args ...any) error {
	return userError{ErrInvalid, fmt.Sprintf(format, args...)}
}

// NotFoundf returns an ErrNotFound with its own message.
func NotFoundf(format string, args ...any) error {
	return userError{ErrNotFound, fmt.Sprintf(format, args...)}
}

// Conflictf returns an ErrConflict with its own message.
func Conflictf(format string, args ...any) error {
	return userError{ErrConflict, fmt.Sprintf(format, args...)}
}
