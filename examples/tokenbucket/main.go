// Tokenbucket lets a burst of requests through and then holds them to a steady
// rate. A capped list fits: a ticker pushes tokens, a request pops one, and a
// blocking pop lines up the requests that would rather wait than be refused.
//
// In production use package limit, shown second: it needs no ticker, so a bucket
// for every user costs nothing while they are idle.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

const (
	burst    = 3                      // tokens in a full bucket
	interval = 100 * time.Millisecond // between new tokens
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	ctx := context.Background()

	fmt.Fprintln(w, "with a list:")
	if err := withList(ctx, w, s); err != nil {
		return err
	}
	fmt.Fprintln(w, "with package limit:")
	return withLimiter(ctx, w, s)
}

func withList(ctx context.Context, w io.Writer, s *kv.Store) error {
	if err := addTokens(s, burst); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	refilled := make(chan error, 1)
	go func() {
		defer cancel() // nobody should wait for tokens that will not come
		refilled <- refill(ctx, s)
	}()
	err := requests(w, func() (bool, error) { return take(s) }, func() error {
		_, _, err := s.BLPop(ctx, "bucket")
		return err
	})
	cancel()
	return errors.Join(err, <-refilled)
}

// addTokens adds n tokens. Those that overflow are gone before anyone sees them.
func addTokens(s *kv.Store, n int) error {
	return s.Atomic([]string{"bucket"}, func(tx kv.Commands) error {
		if _, err := tx.RPush("bucket", slices.Repeat([]string{"token"}, n)...); err != nil {
			return err
		}
		return tx.LTrim("bucket", 0, burst-1)
	})
}

// refill adds a token every interval until ctx ends.
func refill(ctx context.Context, s *kv.Store) error {
	tick := time.Tick(interval)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
			if err := addTokens(s, 1); err != nil {
				return err
			}
		}
	}
}

// take takes a token, or returns false at once if there is none.
func take(s *kv.Store) (bool, error) {
	_, err := s.LPop("bucket")
	if errors.Is(err, kv.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

func withLimiter(ctx context.Context, w io.Writer, s *kv.Store) error {
	l, err := limit.New(s, "api", limit.TokenBucket(1, interval, burst))
	if err != nil {
		return err
	}
	return requests(w, func() (bool, error) {
		res, err := l.Allow(ctx, "ada")
		return res.Allowed, err
	}, func() error { return l.Wait(ctx, "ada") })
}

// requests sends five requests that will not wait, then three that will.
func requests(w io.Writer, allow func() (bool, error), wait func() error) error {
	start := time.Now()
	var allowed []bool
	for range 5 {
		ok, err := allow()
		if err != nil {
			return err
		}
		allowed = append(allowed, ok)
	}
	fmt.Fprintln(w, "  allowed at once:", allowed)
	for range 3 {
		if err := wait(); err != nil {
			return err
		}
		fmt.Fprintln(w, "  waited until", time.Since(start).Round(interval/2))
	}
	return nil
}
