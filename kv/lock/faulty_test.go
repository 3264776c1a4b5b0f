package lock_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/lock"
)

const (
	key = "lock"
	ttl = 30 * time.Second
)

var errDown = errors.New("the back end is down")

// A fault stands between a lock and one command, which call makes.
type fault func(ctx context.Context, call func()) error

func down(context.Context, func()) error { return errDown }

func replyLost(_ context.Context, call func()) error { call(); return errDown }

func hangs(ctx context.Context, _ func()) error { <-ctx.Done(); return ctx.Err() }

// delay holds up the request and the reply, whatever the context says.
func delay(request, reply time.Duration) fault {
	return func(_ context.Context, call func()) error {
		time.Sleep(request)
		call()
		time.Sleep(reply)
		return nil
	}
}

func works(_ context.Context, call func()) error { call(); return nil }

// inTurn gives each call the next of faults. The last serves for all the rest.
func inTurn(faults ...fault) fault {
	return func(ctx context.Context, call func()) error {
		f := faults[0]
		if len(faults) > 1 {
			faults = faults[1:]
		}
		return f(ctx, call)
	}
}

// renewals is inTurn for the swaps after the first, which is part of acquiring.
func renewals(faults ...fault) fault { return inTurn(works, inTurn(faults...)) }

// faulty is a back end with faults in some commands. Like a server's client, it heeds a context.
type faulty struct {
	kv.Commands
	ctx                      context.Context
	set, incr, swap, release fault
}

func (f faulty) WithContext(ctx context.Context) kv.Commands { f.ctx = ctx; return f }

func through[T any](ctx context.Context, f fault, command func() (T, error)) (result T, err error) {
	if err := ctx.Err(); err != nil {
		return result, err
	}
	if f == nil {
		return command()
	}
	failed := f(ctx, func() { result, err = command() })
	return result, errors.Join(failed, err)
}

func (f faulty) SetNX(key, value string, exp ...expire.Rule) (bool, error) {
	return through(f.ctx, f.set, func() (bool, error) { return f.Commands.SetNX(key, value, exp...) })
}

func (f faulty) Incr(key string, exp ...expire.Rule) (int64, error) {
	return through(f.ctx, f.incr, func() (int64, error) { return f.Commands.Incr(key, exp...) })
}

func (f faulty) CompareAndSwap(key, old, value string, exp ...expire.Rule) (bool, error) {
	return through(f.ctx, f.swap, func() (bool, error) { return f.Commands.CompareAndSwap(key, old, value, exp...) })
}

func (f faulty) CompareAndDelete(key, old string) (bool, error) {
	return through(f.ctx, f.release, func() (bool, error) { return f.Commands.CompareAndDelete(key, old) })
}

// A rig is an empty store on a fake clock.
type rig struct {
	*testing.T
	store *kv.Store
	start time.Time
}

func onRig(t *testing.T, test func(rig)) {
	synctest.Test(t, func(t *testing.T) { test(rig{t, recipetest.Store(t), time.Now()}) })
}

func (r rig) elapsed() time.Duration { return time.Since(r.start) }

// lock returns the lock, reached through the faults of f.
func (r rig) lock(f faulty) *lock.Lock {
	f.Commands = r.store
	return lock.New(f, key, ttl)
}

func (r rig) acquire(ttl time.Duration) *lock.Lease {
	lease, err := lock.New(r.store, key, ttl).Acquire(r.Context())
	require.NoError(r, err)
	return lease
}

// left returns how long the lock stays held, which is 0 if it is free.
func (r rig) left() time.Duration {
	left, _ := r.store.TTL(key)
	return left
}

func (r rig) timeout(d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(r.Context(), d)
	r.Cleanup(cancel)
	return ctx
}

func failure(_ *lock.Lease, err error) error { return err }
