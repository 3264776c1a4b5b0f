package main

import (
	"context"
	"sync"
	"time"

	"github.com/sethvargo/go-limiter/memorystore"
	"golang.org/x/time/rate"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

func init() {
	register(suite{
		name: "limiter",
		about: "A token bucket for each of 10,000 keys. The allowed rows never run out of tokens, and the refused rows " +
			"have run out. With two goroutines the time is wall time over the calls of both.",
		must: target{row: 1.3},
		goal: target{row: 2},
		run: func(b *bench) {
			b.compare(limiterWorkload("allowed", 1_000_000_000, true))
			b.compare(limiterWorkload("refused", 1, false))
		},
	})
}

// A limiterMaker makes buckets of n tokens that fill in an hour.
type limiterMaker func(n int) (allow func(key string) bool, close func())

func limiterWorkload(label string, n int, want bool) workload {
	enter := func(name string, newLimiter limiterMaker) contender {
		return contender{name, func() store {
			allow, closeIt := newLimiter(n)
			ask := each(func(key string, _ int) bool { return allow(key) == want })
			return store{
				fill:  each(func(key string, _ int) bool { return allow(key) }),
				loops: map[string]loop{"alone": ask, "two": spread(2, ask)},
				close: closeIt,
			}
		}}
	}
	return workload{
		label:      label,
		entries:    keyspace{10 * thousand, keyWidth},
		rows:       shuffledRows("alone", "two"),
		contenders: []contender{enter(quintet, quintetLimiter), enter("x/time/rate", rateLimiter), enter("go-limiter", goLimiter)},
	}
}

func quintetLimiter(n int) (func(string) bool, func()) {
	s := kv.New()
	l := orPanic(limit.New(s, "api", limit.TokenBucket(n, time.Hour, n)))
	return func(key string) bool { return orPanic(l.Allow(context.Background(), key)).Allowed }, func() { s.Close() }
}

func rateLimiter(n int) (func(string) bool, func()) {
	var limiters sync.Map
	return func(key string) bool {
		l, ok := limiters.Load(key)
		if !ok {
			l, _ = limiters.LoadOrStore(key, rate.NewLimiter(rate.Limit(float64(n)/time.Hour.Seconds()), n))
		}
		return l.(*rate.Limiter).Allow()
	}, nil
}

func goLimiter(n int) (func(string) bool, func()) {
	s := orPanic(memorystore.New(&memorystore.Config{Tokens: uint64(n), Interval: time.Hour}))
	return func(key string) bool {
		_, _, _, ok, err := s.Take(context.Background(), key)
		return ok && err == nil
	}, func() { s.Close(context.Background()) }
}
