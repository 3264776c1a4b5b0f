package kvtest

import (
	"cmp"
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/zset"
)

// Most of these return a function that takes a call's results, so that a call
// and its outcome fit on one line: gives(t, 2)(list.Len()).

// gives expects a result and no error.
func gives[T any](t *testing.T, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		if assert.NoError(t, err) {
			assert.Equal(t, want, got)
		}
	}
}

// givesInOrder expects the given elements. For none, nil and empty both pass.
func givesInOrder[T any](t *testing.T, want ...T) func([]T, error) {
	return func(got []T, err error) {
		t.Helper()
		gives(t, append([]T{}, want...))(append([]T{}, got...), err)
	}
}

// givesAnyOrder expects the given elements, in any order.
func givesAnyOrder[T any](t *testing.T, want ...T) func([]T, error) {
	return func(got []T, err error) {
		t.Helper()
		if assert.NoError(t, err) {
			assert.ElementsMatch(t, want, got)
		}
	}
}

// givesNothing expects an empty result and no error.
func givesNothing(t *testing.T) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		if assert.NoError(t, err) {
			assert.Empty(t, got)
		}
	}
}

// givesAbout expects what is left of a time to live that was set just now.
func givesAbout(t *testing.T, want time.Duration) func(time.Duration, error) {
	return func(got time.Duration, err error) {
		t.Helper()
		if assert.NoError(t, err) {
			assert.InDelta(t, want, got, float64(time.Minute))
		}
	}
}

// fails expects an error that matches want.
func fails(t *testing.T, want error) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		assert.ErrorIs(t, err, want)
	}
}

// noDeadline is the time to live of a key that has none.
const noDeadline time.Duration = 0

// moment is how long a test waits for something not to happen.
const moment = 30 * time.Millisecond

// timeout returns a context that ends after d, or with the test.
func timeout(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

// patient returns the context for a call that should not have to wait long.
func patient(t *testing.T) context.Context { return timeout(t, 10*time.Second) }

func entry[M cmp.Ordered](member M, score float64) zset.Entry[M] {
	return zset.Entry[M]{Member: member, Score: score}
}
