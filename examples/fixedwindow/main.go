// Fixedwindow lets 200 requests a second through, and makes the rest wait for the next second.
//
// A string counter fits, because Incr gives each request its place in line in one atomic
// step. Each second has its own key, made with a deadline, so nothing has to be reset or
// cleaned up. Package kv/limit has this ready to use.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

const (
	perSecond = 200
	// A key outlives its second a little, for a request that read the clock just before the end.
	keyLife = 1250 * time.Millisecond
)

// admit waits for the first second, from arrival on, that has room for one more request.
// It reports whether that was the second of arrival.
func admit(c kv.Commands, arrival time.Time) (atOnce bool, err error) {
	for second := arrival.Truncate(time.Second); ; second = second.Add(time.Second) {
		time.Sleep(time.Until(second))
		n, err := c.Incr(fmt.Sprint("hits:", second.Unix()), expire.At(second.Add(keyLife)))
		if err != nil {
			return false, err
		}
		if n <= perSecond {
			return !second.After(arrival), nil
		}
	}
}

// burst makes n requests at once, and counts those that answer true.
func burst(n int, request func() (bool, error)) (count int, err error) {
	oks, errs := make([]bool, n), make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { oks[i], errs[i] = request() })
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
	const requests = 250

	now := time.Now()
	passed, err := burst(requests, func() (bool, error) { return admit(s, now) })
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "Incr      of %d requests, %d pass and %d wait for the next second\n", requests, passed, requests-passed)

	before, err := s.Keys("hits:*")
	if err != nil {
		return err
	}
	time.Sleep(time.Until(now.Truncate(time.Second).Add(1500 * time.Millisecond)))
	after, err := s.Keys("hits:*")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "          that took %d keys; half a second later %d is left\n", len(before), len(after))

	// The recipe's window opens with a key's first request. Its Wait would queue as admit does.
	limiter, err := limit.New(s, "api", limit.FixedWindow(perSecond, time.Second))
	if err != nil {
		return err
	}
	passed, err = burst(requests, func() (bool, error) {
		res, err := limiter.Allow(context.Background(), "everyone")
		return res.Allowed, err
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "kv/limit  of %d requests, %d pass and %d are told when to retry\n", requests, passed, requests-passed)
	return nil
}
