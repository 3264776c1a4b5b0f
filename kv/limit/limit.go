// Package limit provides keyed rate limiters, on any back end of package kv.
//
//	l, err := limit.New(s, "api", limit.TokenBucket(100, time.Second, 20))
//	res, err := l.Allow(ctx, user)
//
// Each decision is atomic, so a limit holds exactly however many goroutines or processes share
// it, and a refused request uses nothing up. A key's state is one string with a deadline, under
// "quintet:limit:", so idle keys vanish.
package limit

import (
	"context"
	"fmt"
	"time"

	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/kv"
)

// A Result is the answer to a request.
type Result struct {
	Allowed    bool
	Remaining  int           // how many more would be allowed now
	RetryAfter time.Duration // if refused, when the same request would first be allowed
}

// A Limiter applies one [Rule] to each of any number of keys. It is safe for concurrent use.
type Limiter struct {
	rule         Rule
	name, prefix string
	c            kv.Commands
	space        *keyspace.Space // if c is a store
	eval         backend.Eval    // if c is a server
}

// New returns a limiter. It makes no call. Limiters share their counts if their name, kind of
// rule and period are all the same, and otherwise never, whatever the keys. A rule with a number
// that is not positive, or a count above 2⁵⁰, is [kv.ErrInvalid].
func New(c kv.Commands, name string, r Rule) (*Limiter, error) {
	if err := r.check(); err != nil {
		return nil, fmt.Errorf("limit: %q: %w", name, err)
	}
	prefix := fmt.Sprintf("%s%q:%s:%v:", keyspace.LimitPrefix, name, r.kind, r.per)
	return &Limiter{rule: r, name: name, prefix: prefix, c: c, space: backend.SpaceOf(c), eval: backend.EvalOf(c, "LIMIT", script)}, nil
}

// Allow is [Limiter.AllowN] for one request.
func (l *Limiter) Allow(ctx context.Context, key string) (Result, error) {
	return l.AllowN(ctx, key, 1)
}

// AllowN counts n requests against key if all of them fit, and none otherwise. A key never seen
// has its whole allowance. With n = 0 it only looks, and is always allowed. A negative n, or more
// than could ever fit, is [kv.ErrInvalid]. O(1), or O(log n) for a sliding window.
func (l *Limiter) AllowN(ctx context.Context, key string, n int) (Result, error) {
	if n < 0 || int64(n) > l.rule.most {
		return Result{}, fmt.Errorf("limit: %q: %w: %d requests, where from 0 to %d can be allowed", l.name, kv.ErrInvalid, n, l.rule.most)
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	switch {
	case l.space != nil:
		if l.rule.kind != sliding && l.space.Bare() {
			if res, ok := l.atAGlance(key, int64(n)); ok {
				return res, nil
			}
		}
		return l.inStore(key, int64(n))
	case l.eval != nil:
		return l.onServer(ctx, key, int64(n))
	}
	return l.bySwap(ctx, key, int64(n))
}

// Wait returns once one request for key has been allowed, or with ctx.Err(). Waiters are served
// in no particular order.
func (l *Limiter) Wait(ctx context.Context, key string) error {
	for {
		res, err := l.Allow(ctx, key)
		if err != nil || res.Allowed {
			return err
		}
		select {
		case <-time.After(res.RetryAfter):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Reset gives key its whole allowance again. O(1).
func (l *Limiter) Reset(ctx context.Context, key string) error {
	_, err := backend.Bind(ctx, l.c).Del(l.prefix + key)
	return err
}
