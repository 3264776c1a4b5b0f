package kvtest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

// A blockingPop is a method that waits on mainKey, and a write that serves it.
type blockingPop struct {
	pop  func(context.Context) (any, error)
	push func() error
	want any
}

func blockingPops(c kv.Commands) []blockingPop {
	l, z := kv.ListOf[job](c, mainKey), kv.ZSetOf[id](c, mainKey)
	push := func() error { return errOf(l.RPush(jobOf(1))) }
	add := func() error { return errOf(z.Add(2, 1)) }
	return []blockingPop{
		{func(ctx context.Context) (any, error) { return l.BLPop(ctx) }, push, jobOf(1)},
		{func(ctx context.Context) (any, error) { return l.BRPop(ctx) }, push, jobOf(1)},
		{func(ctx context.Context) (any, error) { return l.BMove(ctx, otherKey, kv.Left, kv.Right) }, push, jobOf(1)},
		{func(ctx context.Context) (any, error) { return z.BPopMin(ctx) }, add, entry(id(1), 2)},
		{func(ctx context.Context) (any, error) { return z.BPopMax(ctx) }, add, entry(id(1), 2)},
	}
}

func (b Backend) testTimeouts(t *testing.T, c kv.Commands) {
	want := context.DeadlineExceeded
	if b.Atomic {
		want = kv.ErrNotFound
	}
	for _, p := range blockingPops(c) {
		assert.Equal(t, want, errOf(p.pop(timeout(t, moment))), "the error must be bare")
	}
	gives(t, 0)(c.Exists(handleKeys...))
}

func testWaiters(t *testing.T, c kv.Commands) {
	for _, p := range blockingPops(c) {
		var wg sync.WaitGroup
		wg.Go(func() { gives(t, p.want)(p.pop(patient(t))) })
		time.Sleep(moment)
		assert.NoError(t, p.push())
		wg.Wait()
		gives(t, 0)(c.Exists(mainKey))
	}
	givesInOrder(t, jobOf(1))(kv.ListOf[job](c, otherKey).Range(0, -1))
}

func testExpiry(t *testing.T, c kv.Commands) {
	v, l := kv.ValueOf[job](c, mainKey), kv.ListOf[job](c, otherKey)
	require.NoError(t, v.Set(jobOf(1), expire.After(moment)))
	gives(t, 1)(l.RPush(jobOf(1)))
	gives(t, true)(l.Expire(moment))

	time.Sleep(2 * moment)
	fails(t, kv.ErrNotFound)(v.Get())
	gives(t, jobOf(2))(v.GetOrLoad(patient(t), loads(jobOf(2))))
	gives(t, 1)(l.RPush(jobOf(2)))
	gives(t, noDeadline)(l.TTL())
}
