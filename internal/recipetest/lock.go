package recipetest

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/lock"
)

const lockKey = "lock"

// Lock tests package lock.
func Lock(t *testing.T, b kvtest.Backend) {
	run(t, b, "one holder at a time, with rising fences", lockExcludes)
	run(t, b, "a held lock is refused", lockRefuses)
	run(t, b, "Extend starts a new term", lockExtends)
	run(t, b, "a released lease is lost", lockReleases)
	run(t, b, "a lapsed lease cannot touch the next", lockLapses)
	run(t, b, "a lease starts when the wait ends", lockStartsAfterWait)
	run(t, b, "nothing is left behind", lockLeavesNothing)
	run(t, b, "bad input takes nothing", lockChecksInput)
	run(t, b, "Do renews", doRenews)
	run(t, b, "Do releases however fn ends", doReleases)
	run(t, b, "Do cancels on loss", doCancelsOnLoss)
}

func (e *env) lock(ttl time.Duration) *lock.Lock { return lock.New(e.c, lockKey, ttl) }

func (e *env) acquire(ttl time.Duration) *lock.Lease {
	e.Helper()
	lease, err := e.lock(ttl).Acquire(e.ctx)
	require.NoError(e, err)
	return lease
}

func (e *env) assertLost(lease *lock.Lease) {
	e.Helper()
	assert.ErrorIs(e, lease.Extend(e.ctx), lock.ErrLost)
	assert.ErrorIs(e, lease.Release(e.ctx), lock.ErrLost)
}

func lockExcludes(e *env) {
	const workers, rounds = 6, 4
	var (
		inside atomic.Int32
		mu     sync.Mutex // the race detector cannot see a server's lock
		fences []int64
	)
	locks := []*lock.Lock{e.lock(long), e.lock(long), e.lock(long)}
	together(workers, func(i int) {
		for range rounds {
			assert.NoError(e, locks[i%len(locks)].Do(e.ctx, func(_ context.Context, fence int64) error {
				assert.EqualValues(e, 1, inside.Add(1))
				defer inside.Add(-1)
				time.Sleep(time.Millisecond)
				mu.Lock()
				defer mu.Unlock()
				fences = append(fences, fence)
				return nil
			}))
		}
	})
	assert.Len(e, fences, workers*rounds)
	assert.IsIncreasing(e, fences)
}

func lockRefuses(e *env) {
	l := e.lock(long)
	lease, err := l.TryAcquire(e.ctx)
	require.NoError(e, err)
	assert.ErrorIs(e, failure(l.TryAcquire(e.ctx)), lock.ErrHeld)
	assert.ErrorIs(e, failure(e.lock(long).TryAcquire(e.ctx)), lock.ErrHeld)
	assert.NoError(e, failure(lock.New(e.c, "another", long).TryAcquire(e.ctx)))

	start := time.Now()
	assert.ErrorIs(e, failure(l.Acquire(e.timeout(short))), context.DeadlineExceeded)
	e.took(short, start)
	assert.ErrorIs(e, l.Do(e.timeout(short), func(context.Context, int64) error {
		return errors.New("ran without the lock")
	}), context.DeadlineExceeded)

	assert.NoError(e, lease.Release(e.ctx))
	assert.NoError(e, failure(l.Acquire(e.ctx)))
}

func lockExtends(e *env) {
	var lease *lock.Lease
	acquired := during(func() { lease = e.acquire(long) })
	e.sleep(short)
	e.remains(long, acquired, e.ttl(lockKey))
	extended := during(func() { assert.NoError(e, lease.Extend(e.ctx)) })
	e.remains(long, extended, e.ttl(lockKey))
}

func lockReleases(e *env) {
	lease := e.acquire(long)
	require.NoError(e, lease.Release(e.ctx))
	e.assertLost(lease)
	assert.NotContains(e, e.keys(), lockKey)
}

func lockLapses(e *env) {
	first := e.acquire(short)
	e.sleep(short)
	e.assertLost(first)

	var second *lock.Lease
	acquired := during(func() { second = e.acquire(long) })
	e.assertLost(first)
	e.remains(long, acquired, e.ttl(lockKey))
	assert.Greater(e, second.Fence(), first.Fence())
	assert.NoError(e, second.Release(e.ctx))
}

func lockStartsAfterWait(e *env) {
	start := time.Now()
	e.acquire(5 * short)
	e.acquire(long)
	e.took(5*short, start)
	e.remains(long, moment{start.Add(5 * short), time.Now()}, e.ttl(lockKey))
}

func lockLeavesNothing(e *env) {
	for i := range 20 {
		released, err := lock.New(e.c, "released:"+strconv.Itoa(i), long).Acquire(e.ctx)
		require.NoError(e, err)
		require.NoError(e, released.Release(e.ctx))
		require.NoError(e, failure(lock.New(e.c, "lapsed:"+strconv.Itoa(i), short).Acquire(e.ctx)))
	}
	e.sleep(short)
	assert.Equal(e, []string{"quintet:fence"}, e.keys())
}

func lockChecksInput(e *env) {
	for _, ttl := range []time.Duration{-time.Second, 0, time.Millisecond - 1} {
		assert.ErrorIs(e, failure(e.lock(ttl).TryAcquire(e.ctx)), kv.ErrInvalid)
		assert.ErrorIs(e, failure(e.lock(ttl).Acquire(e.ctx)), kv.ErrInvalid)
	}
	assert.ErrorIs(e, failure(e.lock(long).TryAcquire(e.cancelled())), context.Canceled)
	assert.ErrorIs(e, failure(e.lock(long).Acquire(e.cancelled())), context.Canceled)
	assert.Empty(e, e.keys())
}

// A stall can really cost a lease, so on a real clock a loss is tried again with a longer one.
func doRenews(e *env) {
	for ttl := 4 * short; ; ttl *= 2 {
		var rival error
		err := e.lock(ttl).Do(e.ctx, func(ctx context.Context, _ int64) error {
			time.Sleep(2 * ttl)
			rival = failure(e.lock(ttl).TryAcquire(e.ctx))
			return ctx.Err()
		})
		if err == nil || e.exact || ttl > 3*time.Second {
			assert.NoError(e, err)
			assert.ErrorIs(e, rival, lock.ErrHeld)
			return
		}
	}
}

func doReleases(e *env) {
	ctx, cancel := context.WithCancel(e.ctx)
	defer cancel()
	do := func(fn func() error) error {
		var held context.Context
		defer func() {
			assert.NotContains(e, e.keys(), lockKey)
			assert.Error(e, held.Err())
		}()
		return e.lock(long).Do(ctx, func(ctx context.Context, _ int64) error {
			held = ctx
			return fn()
		})
	}
	failed := errors.New("failed")
	assert.NoError(e, do(func() error { return nil }))
	assert.Same(e, failed, do(func() error { return failed }))
	assert.PanicsWithValue(e, failed, func() { _ = do(func() error { panic(failed) }) })
	assert.NoError(e, do(func() error { cancel(); return nil }))
}

func doCancelsOnLoss(e *env) {
	var usurper *lock.Lease
	start := time.Now()
	err := e.lock(3*short).Do(e.ctx, func(ctx context.Context, _ int64) error {
		require.NoError(e, failure(e.c.Del(lockKey)))
		usurper = e.acquire(long)
		<-ctx.Done()
		assert.ErrorIs(e, context.Cause(ctx), lock.ErrLost)
		return nil
	})
	assert.ErrorIs(e, err, lock.ErrLost)
	e.took(short, start)
	require.NotNil(e, usurper)
	assert.NoError(e, usurper.Release(e.ctx))
}
