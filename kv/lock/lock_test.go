package lock_test

import (
	"context"
	"math"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/lock"
)

func TestSuite(t *testing.T) { recipetest.InMemory(t, recipetest.Lock) }

func TestShortLeaseBehindALongOneIsWhole(t *testing.T) {
	onRig(t, func(r rig) {
		r.acquire(5 * time.Second)
		r.acquire(time.Second)
		assert.Equal(r, 5*time.Second, r.elapsed())
		assert.Equal(r, time.Second, r.left())
	})
}

// No poll would land on the very nanosecond.
func TestWaiterWakesAtOnce(t *testing.T) {
	const when = time.Hour + 7
	for name, c := range map[string]struct {
		event func(rig, *lock.Lease) error
		after time.Duration
		want  error
	}{
		"release":     {event: func(r rig, l *lock.Lease) error { return l.Release(r.Context()) }},
		"flush":       {event: func(r rig, _ *lock.Lease) error { return r.store.FlushDB() }},
		"close":       {event: func(r rig, _ *lock.Lease) error { return r.store.Close() }, want: kv.ErrClosed},
		"later lapse": {event: func(r rig, l *lock.Lease) error { return l.Extend(r.Context()) }, after: 2 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(r rig) {
				holder := r.acquire(2 * time.Hour)
				time.AfterFunc(when, func() { assert.NoError(r, c.event(r, holder)) })
				assert.ErrorIs(r, failure(lock.New(r.store, key, ttl).Acquire(r.Context())), c.want)
				assert.Equal(r, when+c.after, r.elapsed())
			})
		})
	}
}

func TestWaitersAreServedInOrder(t *testing.T) {
	onRig(t, func(r rig) {
		r.acquire(ttl)
		l := lock.New(r.store, key, ttl)
		var wg sync.WaitGroup
		served := make([]time.Duration, 5)
		for i := range served {
			ctx := r.Context()
			if i%2 == 0 { // the first in line gives up, and so do some behind it
				ctx = r.timeout(time.Duration(len(served) - i))
			}
			wg.Go(func() {
				if failure(l.Acquire(ctx)) == nil {
					served[i] = r.elapsed()
				}
			})
			synctest.Wait()
		}
		wg.Wait()
		assert.Equal(r, []time.Duration{0, ttl, 0, 2 * ttl, 0}, served)
	})
}

func TestWaiterOnAWrapperPollsGently(t *testing.T) {
	onRig(t, func(r rig) {
		require.NoError(r, r.store.Set(key, "held with no deadline"))
		time.AfterFunc(time.Minute, func() { assert.NoError(r, r.store.FlushDB()) })
		var tries []time.Duration
		l := r.lock(faulty{set: func(_ context.Context, call func()) error {
			tries = append(tries, r.elapsed())
			call()
			return nil
		}})
		require.NoError(r, failure(l.Acquire(r.Context())))
		assert.Less(r, len(tries), 20*60)
		for i := 1; i < len(tries); i++ {
			require.LessOrEqual(r, tries[i]-tries[i-1], 100*time.Millisecond)
		}
	})
}

func TestLapseWhileDrawingTheFenceIsNoLease(t *testing.T) {
	onRig(t, func(r rig) {
		var rival *lock.Lease
		l := r.lock(faulty{incr: func(_ context.Context, call func()) error {
			rival = r.acquire(time.Hour)
			call()
			return nil
		}})
		assert.ErrorIs(r, failure(l.TryAcquire(r.Context())), lock.ErrHeld)
		assert.NoError(r, rival.Release(r.Context()))
	})
}

func TestFenceRisesPastAHolderThatGotInFirst(t *testing.T) {
	onRig(t, func(r rig) {
		var rival *lock.Lease
		lease, err := r.lock(faulty{set: func(ctx context.Context, call func()) error {
			rival = r.acquire(ttl)
			defer call()
			return rival.Release(ctx)
		}}).TryAcquire(r.Context())
		require.NoError(r, err)
		assert.Greater(r, lease.Fence(), rival.Fence())
	})
}

func TestFailedAttemptFreesTheLock(t *testing.T) {
	for name, f := range map[string]faulty{
		"token":        {set: replyLost},
		"fence":        {incr: down},
		"confirmation": {swap: replyLost},
	} {
		onRig(t, func(r rig) {
			assert.ErrorIs(r, failure(r.lock(f).Acquire(r.Context())), errDown, name)
			assert.Zero(r, r.left(), name)
		})
	}
	onRig(t, func(r rig) {
		assert.ErrorIs(r, failure(r.lock(faulty{incr: hangs}).Acquire(r.timeout(time.Second))), context.DeadlineExceeded)
		assert.Zero(r, r.left())
	})
}

func TestAcquireGivesUpSoonOnAHungBackEnd(t *testing.T) {
	onRig(t, func(r rig) {
		l := r.lock(faulty{set: hangs, release: hangs})
		assert.ErrorIs(r, failure(l.Acquire(r.timeout(time.Second))), context.DeadlineExceeded)
		assert.Equal(r, 2*time.Second, r.elapsed())
	})
}

func TestFailureIsNotLoss(t *testing.T) {
	onRig(t, func(r rig) {
		lease, err := r.lock(faulty{swap: renewals(down, works), release: inTurn(down, works)}).Acquire(r.Context())
		require.NoError(r, err)
		for _, call := range []func(context.Context) error{lease.Extend, lease.Release} {
			err := call(r.Context())
			assert.ErrorIs(r, err, errDown)
			assert.NotErrorIs(r, err, lock.ErrLost)
			assert.NoError(r, call(r.Context()))
		}
	})
}

func TestLongestLease(t *testing.T) {
	onRig(t, func(r rig) {
		assert.NoError(r, lock.New(r.store, key, math.MaxInt64).Do(r.Context(), work(time.Hour)))
	})
}
