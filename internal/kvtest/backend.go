// Package kvtest tests any implementation of [kv.Commands] from outside.
//
// [RunCases] replays answers recorded from Redis. [RunHandles] and
// [RunTextHandles] test the typed handles. A [Generator] draws random calls,
// and [Dump] reads the state they leave, for tests that compare two back ends
// or two moments.
//
// Recorded and random calls are both Redis command lines, which [Parse] turns
// into a [Call].
package kvtest

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

// A Backend is an implementation of [kv.Commands] under test.
type Backend struct {
	// New returns an empty store, and arranges for t to release it.
	New func(t *testing.T) kv.Commands

	// Reopen, if set, is called before each command of a recorded case.
	// The case goes on with the store it returns, which may be c.
	Reopen func(t *testing.T, c kv.Commands) kv.Commands

	// FakeClock runs each test under [synctest], where time passes at once.
	// Without it the tests really wait, as a server needs.
	FakeClock bool

	// Atomic tests the transactions of the store, which must be a [*kv.Store].
	// Each test of the handles runs in one, and so does each recorded command
	// that neither blocks nor reaches the whole store.
	Atomic bool
}

// Run runs test as a subtest, on an empty store.
func (b Backend) Run(t *testing.T, name string, test func(*testing.T, kv.Commands)) {
	t.Run(name, func(t *testing.T) {
		body := func(t *testing.T) { test(t, b.New(t)) }
		if b.FakeClock {
			synctest.Test(t, body)
		} else {
			body(t)
		}
	})
}

// within calls fn with c or, if the back end says so, with a transaction on keys.
func (b Backend) within(t *testing.T, c kv.Commands, keys []string, fn func(kv.Commands)) {
	if !b.Atomic {
		fn(c)
		return
	}
	require.NoError(t, c.(*kv.Store).Atomic(keys, func(tx kv.Commands) error {
		fn(tx)
		return nil
	}))
}
