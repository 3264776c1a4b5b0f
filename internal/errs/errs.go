// Package errs holds the sentinel errors that several packages share.
// Packages kv and str export and document them.
package errs

import (
	"context"
	"errors"
	"fmt"
)

// The sentinels. See package kv for what each means.
var (
	ErrNotFound       = errors.New("not found")
	ErrWrongType      = errors.New("wrong type")
	ErrNotNumber      = errors.New("not a number")
	ErrOverflow       = errors.New("overflow")
	ErrOutOfRange     = errors.New("out of range")
	ErrInvalid        = errors.New("invalid argument")
	ErrTooLarge       = errors.New("too large")
	ErrUndeclaredKey  = errors.New("undeclared key")
	ErrClosed         = errors.New("closed")
	ErrFull           = errors.New("store is full")
	ErrEncoding       = errors.New("encoding failed")
	ErrCorrupt        = errors.New("data is corrupt")
	ErrLocked         = errors.New("directory is in use")
	ErrUnknownOutcome = errors.New("outcome unknown")
)

// Because returns an error that matches sentinel and explains it.
func Because(sentinel error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", sentinel, fmt.Sprintf(format, args...))
}

// Key returns err with the command and the key named. A long key is cut short.
// It returns nil, ErrNotFound and a context's error as they are.
func Key(command, key string, err error) error {
	if bare(err) {
		return err
	}
	return fmt.Errorf("kv: %s %.200q: %w", command, key, err)
}

// Keys is Key for a command on any number of keys. It names the first.
func Keys(command string, keys []string, err error) error {
	if len(keys) > 0 {
		return Key(command, keys[0], err)
	}
	if bare(err) {
		return err
	}
	return fmt.Errorf("kv: %s: %w", command, err)
}

func bare(err error) bool {
	//nolint:errorlint // a wrapped one is named like any other error
	return err == nil || err == ErrNotFound || err == context.Canceled || err == context.DeadlineExceeded
}
