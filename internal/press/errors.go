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

// UserError is an error of one of those kinds. It keeps its format apart, so that it can be translated.
type UserError struct {
	kind    error
	message string
	Format  string
	Args    []any
}

func (e *UserError) Error() string { return e.message }
func (e *UserError) Unwrap() error { return e.kind }

// Invalidf returns an ErrInvalid with its own message.
func Invalidf(format string, args ...any) error {
	return &UserError{ErrInvalid, fmt.Sprintf(format, args...), format, args}
}

// NotFoundf returns an ErrNotFound with its own message.
func NotFoundf(format string, args ...any) error {
	return &UserError{ErrNotFound, fmt.Sprintf(format, args...), format, args}
}

// Conflictf returns an ErrConflict with its own message.
func Conflictf(format string, args ...any) error {
	return &UserError{ErrConflict, fmt.Sprintf(format, args...), format, args}
}
