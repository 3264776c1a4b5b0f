// Slidingwindow allows 8 requests in any one second, wherever that second starts. A fixed
// window does not: it lets 8 through just before its edge, and 8 more just after.
//
// A sorted set fits, because with times as scores, one call forgets the requests that are over
// a second old and another counts the rest. Package kv/limit has this ready to use.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"sync"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

const perSecond = 8

func allowFixed(c kv.Commands, key string) (bool, error) {
	n, err := c.Incr(fmt.Sprint(key, ":", time.Now().Unix()), expire.After(2*time.Second))
	return err == nil && n <= perSecond, err
}

// allowSliding counts and adds in one transaction, or two callers could both take the last place.
func allowSliding(s *kv.Store, key string) (allowed bool, err error) {
	err = s.Atomic([]string{key}, func(tx kv.Commands) error {
		now := float64(time.Now().UnixMicro()) // a float64 is too short for nanoseconds
		if _, err := tx.ZRemRangeByScore(key, math.Inf(-1), now-1e6); err != nil {
			return err
		}
		if n, err := tx.ZCard(key); err != nil || n >= perSecond {
			return err
		}
		// The member is random, so that two requests at the same instant count as two.
		if _, err := tx.ZAdd(key, now, rand.Text()); err != nil {
			return err
		}
		_, err := tx.Expire(key, time.Second) // an idle key goes away
		allowed = err == nil
		return err
	})
	return allowed, err
}

// burst makes n requests at once, and counts those allowed.
func burst(n int, allow func() (bool, error)) (count int, err error) {
	oks, errs := make([]bool, n), make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { oks[i], errs[i] = allow() })
	}
	wg.Wait()
	for _, ok := range oks {
		if ok {
			count++
		}
	}
	return count, errors.Join(errs...)
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	limiter, err := limit.New(s, "api", limit.SlidingWindow(perSecond, time.Second))
	if err != nil {
		return err
	}
	ways := []struct {
		name   string
		allow  func() (bool, error)
		passed [2]int
	}{
		{name: "fixed", allow: func() (bool, error) { return allowFixed(s, "fixed:ada") }},
		{name: "sliding", allow: func() (bool, error) { return allowSliding(s, "sliding:ada") }},
		{name: "kv/limit", allow: func() (bool, error) {
			res, err := limiter.Allow(context.Background(), "ada")
			return res.Allowed, err
		}},
	}

	const requests, gap = 20, 200 * time.Millisecond
	edge := time.Now().Add(gap).Truncate(time.Second).Add(time.Second)
	fmt.Fprintf(w, "%d requests %v before a second ends, and %[1]d more %[2]v after\n", requests, gap)
	for round, at := range []time.Time{edge.Add(-gap), edge.Add(gap)} {
		time.Sleep(time.Until(at))
		for i, way := range ways {
			if ways[i].passed[round], err = burst(requests, way.allow); err != nil {
				return err
			}
		}
	}
	for _, way := range ways {
		before, after := way.passed[0], way.passed[1]
		fmt.Fprintf(w, "%-9s %d + %d = %2d pass\n", way.name, before, after, before+after)
	}
	return nil
}
