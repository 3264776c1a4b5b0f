package lock_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/kv/lock"
)

const safe = ttl - ttl/10 // how long fn may go on without a renewal

// work takes d, unless its context ends first.
func work(d time.Duration) func(context.Context, int64) error {
	return func(ctx context.Context, _ int64) error {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
		return ctx.Err()
	}
}

func TestDoRenewsAfterEveryThird(t *testing.T) {
	onRig(t, func(r rig) {
		assert.NoError(r, r.lock(faulty{}).Do(r.Context(), func(context.Context, int64) error {
			time.Sleep(ttl/3 - 1)
			for range 5 {
				assert.Equal(r, ttl-ttl/3+1, r.left())
				time.Sleep(ttl / 3)
			}
			return nil
		}))
	})
}

func TestDoCancelsBeforeAnUnrenewedLeaseLapses(t *testing.T) {
	for name, c := range map[string]struct {
		swap fault
		want time.Duration
	}{
		"renewals fail":        {renewals(down), safe},
		"replies are lost":     {renewals(replyLost), safe},
		"a renewal hangs":      {renewals(hangs), safe},
		"and ignores its end":  {renewals(delay(time.Hour, 0)), safe},
		"the third one hangs":  {renewals(works, works, hangs), 2*ttl/3 + safe},
		"after a slow renewal": {renewals(delay(0, ttl/2), down), ttl/3 + safe},
		"after a slow start":   {inTurn(delay(0, ttl/2), down), safe},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(r rig) {
				err := r.lock(faulty{swap: c.swap}).Do(r.Context(), func(ctx context.Context, _ int64) error {
					<-ctx.Done()
					assert.Equal(r, c.want, r.elapsed())
					assert.ErrorIs(r, context.Cause(ctx), lock.ErrLost)
					assert.GreaterOrEqual(r, r.left(), ttl/10)
					return nil
				})
				assert.ErrorIs(r, err, lock.ErrLost)
				assert.Zero(r, r.left())
			})
		})
	}
}

func TestDoOutlastsFailedRenewals(t *testing.T) {
	onRig(t, func(r rig) {
		assert.NoError(r, r.lock(faulty{swap: renewals(down, down, down, down, down, works)}).Do(r.Context(), work(3*ttl)))
	})
}

func TestDoEndsAHungRenewalWhenFnReturns(t *testing.T) {
	onRig(t, func(r rig) {
		assert.NoError(r, r.lock(faulty{swap: renewals(hangs)}).Do(r.Context(), work(ttl/2)))
		assert.Equal(r, ttl/2, r.elapsed())
	})
}

func TestDoStartsCancelledOnALeaseThatCameTooLate(t *testing.T) {
	onRig(t, func(r rig) {
		l := r.lock(faulty{swap: inTurn(delay(0, ttl), works)})
		assert.ErrorIs(r, l.Do(r.Context(), func(ctx context.Context, _ int64) error {
			assert.ErrorIs(r, context.Cause(ctx), lock.ErrLost)
			return nil
		}), lock.ErrLost)
	})
}

func TestDoHoldsTheLockWhileFnOutlastsItsContext(t *testing.T) {
	for want, f := range map[error]faulty{
		nil:          {},
		lock.ErrLost: {swap: renewals(down), release: down},
	} {
		onRig(t, func(r rig) {
			assert.ErrorIs(r, r.lock(f).Do(r.timeout(time.Second), func(ctx context.Context, _ int64) error {
				<-ctx.Done()
				time.Sleep(3 * ttl)
				return nil
			}), want)
		})
	}
}

func TestDoIgnoresTheLossOfAnOuterLock(t *testing.T) {
	onRig(t, func(r rig) {
		outer, lose := context.WithCancelCause(r.Context())
		assert.NoError(r, r.lock(faulty{}).Do(outer, func(context.Context, int64) error {
			lose(lock.ErrLost)
			return nil
		}))
	})
}

func TestDoJoinsAFailedRelease(t *testing.T) {
	failed := errors.New("failed")
	for want, f := range map[error]faulty{
		errDown:                  {release: down},
		context.DeadlineExceeded: {release: hangs},
		lock.ErrLost:             {release: delay(ttl, 0)},
	} {
		onRig(t, func(r rig) {
			err := r.lock(f).Do(r.Context(), func(context.Context, int64) error { return failed })
			assert.ErrorIs(r, err, failed)
			assert.ErrorIs(r, err, want)
			assert.LessOrEqual(r, r.elapsed(), ttl)
		})
	}
}
