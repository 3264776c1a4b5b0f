package lock

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// Do waits for the lock as [Lock.Acquire] does, runs fn, and releases it, also if fn panics.
// Meanwhile it renews the lease after every third of the ttl.
//
// If the lease is lost, or a tenth of it is left and no renewal has got through, fn's context
// is cancelled with the cause [ErrLost], and Do's error matches ErrLost. Otherwise Do returns
// fn's error, joined with that of a release that failed.
func (l *Lock) Do(ctx context.Context, fn func(ctx context.Context, fence int64) error) (err error) {
	lease, err := l.Acquire(ctx)
	if err != nil {
		return err
	}
	held, cancel := context.WithCancelCause(ctx)
	var lost atomic.Bool // held cannot tell, if ctx has ended first
	lose := func() {
		lost.Store(true)
		cancel(ErrLost)
	}
	if lease.safeFor(lease.began) <= 0 {
		lose()
	}
	renewing, stop := context.WithCancel(context.WithoutCancel(ctx)) // fn may outlast ctx
	var renewer sync.WaitGroup
	renewer.Go(func() { lease.renew(renewing, lose) })
	defer func() {
		wasLost := lost.Load()
		cancel(nil)
		stop()
		renewer.Wait()
		failed := lease.abandon(ctx, l.ttl)
		if wasLost {
			failed = ErrLost
		}
		if failed != nil && !errors.Is(err, failed) {
			err = errors.Join(err, failed)
		}
	}()
	return fn(held, lease.fence)
}

// safeFor returns how long work may go on in a term that was asked for at sent.
func (l *Lease) safeFor(sent time.Time) time.Duration {
	return l.lock.ttl - l.lock.ttl/10 - time.Since(sent)
}

// renew extends the lease until ctx ends. It calls lose before the lease can lapse, even
// while a renewal hangs.
func (l *Lease) renew(ctx context.Context, lose func()) {
	ttl := l.lock.ttl
	watchdog := time.AfterFunc(l.safeFor(l.began), lose)
	defer watchdog.Stop()
	for pause := ttl/3 - time.Since(l.began); ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		sent := time.Now()
		switch err := l.Extend(ctx); {
		case err == nil:
			watchdog.Reset(l.safeFor(sent))
			pause = ttl/3 - time.Since(sent)
		case errors.Is(err, ErrLost):
			lose()
			return
		default:
			pause = ttl / 10
		}
	}
}
