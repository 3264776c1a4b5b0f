// Package lock provides a lock that lapses if its holder dies, on any back end of package kv.
//
//	l := lock.New(s, "lock:stock", 10*time.Second)
//	err := l.Do(ctx, func(ctx context.Context, fence int64) error { ... })
//
// Holding a lock is having a lease. A holder that is paused for longer than its lease may
// wake up and go on while another holds the lock. To be safe from that, send the fence along
// with each write, and have the receiver refuse one lower than it has seen.
//
// A lock is one key while it is held and none otherwise. All locks of a back end draw their
// fences from one counter, at the key "quintet:fence".
package lock

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/kv"
)

// Match these with [errors.Is].
var (
	ErrHeld = errors.New("lock: held by another")
	ErrLost = errors.New("lock: lease lost")
)

const (
	fenceKey = "quintet:fence"
	minTTL   = time.Millisecond // what a server can count

	maxCleanup = time.Second // how long a failed attempt may outlast its context

	// Where it cannot watch the key, a waiter looks again after a pause that doubles.
	firstPause = 2 * time.Millisecond
	maxPause   = 100 * time.Millisecond
)

// A Lock is a name for something that one holder at a time may use. It is safe for
// concurrent use, and is not re-entrant.
type Lock struct {
	c    kv.Commands
	key  string
	ttl  time.Duration
	turn chan struct{} // of the goroutines in Acquire, one at a time tries the key
}

// New returns the lock at key, whose leases last for ttl. It makes no call. With a ttl
// under a millisecond every attempt fails with [kv.ErrInvalid].
func New(c kv.Commands, key string, ttl time.Duration) *Lock {
	return &Lock{c: c, key: key, ttl: ttl, turn: make(chan struct{}, 1)}
}

// TryAcquire takes the lock, or returns [ErrHeld] at once. It makes three O(1) calls, or
// one if the lock is held. If one fails, it spends up to a second more on freeing the lock,
// even if ctx has ended.
func (l *Lock) TryAcquire(ctx context.Context) (*Lease, error) {
	if l.ttl < minTTL {
		return nil, fmt.Errorf("lock: %q: %w: a lease of %v is shorter than %v", l.key, kv.ErrInvalid, l.ttl, minTTL)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lease := &Lease{lock: l, token: keyspace.LockPrefix + rand.Text()}
	err := lease.begin(ctx)
	if err == nil {
		return lease, nil
	}
	if !errors.Is(err, ErrHeld) {
		_ = lease.abandon(ctx, min(l.ttl, maxCleanup)) // the token may stand; if it stays, it lapses
	}
	return nil, err
}

// begin sets the token, draws a fence, and confirms the token. A fence drawn before the
// token is set, or after it has lapsed, could be out of order with another holder's.
func (l *Lease) begin(ctx context.Context) error {
	c := backend.Bind(ctx, l.lock.c)
	set, err := c.SetNX(l.lock.key, l.token, expire.After(l.lock.ttl))
	if err != nil {
		return err
	}
	if !set {
		return ErrHeld
	}
	if l.fence, err = c.Incr(fenceKey); err != nil {
		return err
	}
	l.began = time.Now()
	if err = l.Extend(ctx); errors.Is(err, ErrLost) {
		return ErrHeld
	}
	return err
}

// Acquire waits for the lock until ctx ends, and then returns ctx.Err(). The lease starts
// when the wait is over. Goroutines that share l get it in the order they came. On a
// [*kv.Store] a waiter is woken by the release or the expiry; elsewhere it looks again at
// least every 100 ms.
func (l *Lock) Acquire(ctx context.Context) (*Lease, error) {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var changed <-chan struct{}
	for pause := firstPause; ; pause = min(2*pause, maxPause) {
		lease, err := l.TryAcquire(ctx)
		if !errors.Is(err, ErrHeld) {
			return lease, err
		}
		if s, ok := l.c.(*kv.Store); ok && changed == nil {
			watch, stop := context.WithCancel(ctx)
			defer stop()
			changed = s.Watch(watch, l.key)
		}
		if err := l.wait(ctx, changed, pause); err != nil {
			return nil, err
		}
	}
}

// wait returns when the key has changed or lapsed, or, if changed is nil, within pause.
func (l *Lock) wait(ctx context.Context, changed <-chan struct{}, pause time.Duration) error {
	left, err := backend.Bind(ctx, l.c).TTL(l.key)
	if errors.Is(err, kv.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if pause -= mathrand.N(pause / 2); changed == nil && (left == 0 || left > pause) {
		left = pause
	}
	var lapsed <-chan time.Time
	if left > 0 {
		lapsed = time.After(left)
	}
	select {
	case <-changed:
	case <-lapsed:
	case <-ctx.Done():
	}
	return ctx.Err()
}
