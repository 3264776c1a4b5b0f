// Package recipetest tests the lock, the limiters and sequences on any back end.
//
// On a fake clock every time is asserted to the nanosecond. On a real one a test
// asserts only what holds however long the process stalls: what must not lapse
// lasts for a day, and a wait has a lower bound alone.
package recipetest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

const (
	short = 30 * time.Millisecond // what a test waits out
	long  = 24 * time.Hour        // what no test outlasts
)

// Run tests every recipe. It uses the fields New and FakeClock of b.
func Run(t *testing.T, b kvtest.Backend) {
	t.Run("lock", func(t *testing.T) { Lock(t, b) })
	t.Run("limit", func(t *testing.T) { Limit(t, b) })
	t.Run("seq", func(t *testing.T) { Seq(t, b) })
}

// Store returns a store in memory that is closed when t ends.
func Store(t *testing.T, opts ...kv.Option) *kv.Store {
	s := kv.New(opts...)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

// A Wrapper hides what kind of back end it holds, so a recipe has only its commands.
type Wrapper struct{ kv.Commands }

// InMemory runs suite on a fake clock: on a store, on a store of text, and on a [Wrapper].
func InMemory(t *testing.T, suite func(*testing.T, kvtest.Backend)) {
	for name, open := range map[string]func(*testing.T) kv.Commands{
		"store":   func(t *testing.T) kv.Commands { return Store(t) },
		"text":    func(t *testing.T) kv.Commands { return Store(t, kv.WithTextValues()) },
		"wrapper": func(t *testing.T) kv.Commands { return Wrapper{Store(t)} },
	} {
		t.Run(name, func(t *testing.T) { suite(t, kvtest.Backend{New: open, FakeClock: true}) })
	}
}

// An env is one test on an empty back end.
type env struct {
	*testing.T
	c     kv.Commands
	ctx   context.Context
	exact bool          // the clock is fake
	slack time.Duration // how far the back end's clock may be out, for it counts milliseconds
}

func run(t *testing.T, b kvtest.Backend, name string, test func(*env)) {
	b.Run(t, name, func(t *testing.T, c kv.Commands) {
		e := &env{T: t, c: c, ctx: t.Context(), exact: b.FakeClock}
		if !e.exact {
			e.ctx, e.slack = e.timeout(time.Minute), 5*time.Millisecond
		}
		test(e)
	})
}

// timeout returns a context that ends after d.
func (e *env) timeout(d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(e.ctx, d)
	e.Cleanup(cancel)
	return ctx
}

// cancelled returns a context that has ended.
func (e *env) cancelled() context.Context {
	ctx, cancel := context.WithCancel(e.ctx)
	cancel()
	return ctx
}

// sleep returns once d has passed for the back end.
func (e *env) sleep(d time.Duration) { time.Sleep(d + e.slack) }

// took asserts the time since start.
func (e *env) took(want time.Duration, start time.Time) {
	e.Helper()
	if e.exact {
		assert.Equal(e, want, time.Since(start))
	} else {
		assert.GreaterOrEqual(e, time.Since(start), want-e.slack)
	}
}

// A moment is when a call took effect: at some time from its start to its end.
type moment struct{ start, end time.Time }

func during(call func()) moment {
	start := time.Now()
	call()
	return moment{start, time.Now()}
}

// remains asserts that read gives what is left of a term that began at m.
func (e *env) remains(term time.Duration, m moment, read func() time.Duration) {
	e.Helper()
	most := max(term-time.Since(m.end)+e.slack, 0)
	got := read()
	assert.LessOrEqual(e, got, most)
	assert.GreaterOrEqual(e, got, term-time.Since(m.start)-e.slack)
}

// ttl returns a reader of the time that key has left.
func (e *env) ttl(key string) func() time.Duration {
	return func() time.Duration {
		left, err := e.c.TTL(key)
		require.NoError(e, err)
		return left
	}
}

func (e *env) keys() []string {
	keys, err := e.c.Keys("*")
	require.NoError(e, err)
	return keys
}

// together runs work in n goroutines, and waits for them.
func together(n int, work func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { work(i) })
	}
	wg.Wait()
}

func failure(_ any, err error) error { return err }
