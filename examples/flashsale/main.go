// Flashsale sells 10 items to 1,000 buyers who all come at once, and never an eleventh.
//
// A string fits as a lock, because SetNX lets in one caller, a deadline frees the lock if that
// caller dies, and a secret value stops anyone else from freeing it. Package kv/lock adds
// renewal and waiting in turn. Where only a number needs guarding, Take does it with no lock.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/lock"
)

const (
	buyers, items     = 1000, 10
	stockKey, lockKey = "sale:stock", "sale:lock"
	lockTTL           = 500 * time.Millisecond // far longer than a checkout
)

// acquire waits for the lock and returns the secret that frees it.
func acquire(c kv.Commands) (secret string, err error) {
	secret = rand.Text()
	for {
		// One call sets the deadline too: a crash before a separate Expire would lock for ever.
		if ok, err := c.SetNX(lockKey, secret, expire.After(lockTTL)); ok || err != nil {
			return secret, err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// release frees the lock only if it is still the caller's. Del would free anybody's.
func release(c kv.Commands, secret string) (freed bool, err error) {
	return c.CompareAndDelete(lockKey, secret)
}

// checkout reads the stock and later writes it, so it is safe only under a lock.
func checkout(c kv.Commands) (bought bool, err error) {
	stock := kv.CounterOf(c, stockKey)
	left, err := stock.Get()
	if err != nil || left == 0 {
		return false, err
	}
	time.Sleep(time.Millisecond) // the payment
	return true, stock.Set(left - 1)
}

func buyWithSetNX(c kv.Commands) (bought bool, err error) {
	secret, err := acquire(c)
	if err != nil {
		return false, err
	}
	bought, err = checkout(c)
	freed, releaseErr := release(c, secret)
	if releaseErr == nil && !freed {
		releaseErr = errors.New("the lock lapsed during checkout")
	}
	return bought, errors.Join(err, releaseErr)
}

func buyWithLock(c kv.Commands, l *lock.Lock) (bought bool, err error) {
	err = l.Do(context.Background(), func(context.Context, int64) (err error) {
		bought, err = checkout(c)
		return err
	})
	return bought, err
}

func buyWithTake(c kv.Commands) (bought bool, err error) {
	_, bought, err = c.Take(stockKey, 1)
	return bought, err
}

// sale fills the stock, lets every buyer in at once, and returns how many got an item.
func sale(c kv.Commands, buy func(kv.Commands) (bool, error)) (int64, error) {
	if err := kv.CounterOf(c, stockKey).Set(items); err != nil {
		return 0, err
	}
	var sold atomic.Int64
	errs := make([]error, buyers)
	var wg sync.WaitGroup
	for i := range buyers {
		wg.Go(func() {
			var bought bool
			if bought, errs[i] = buy(c); bought {
				sold.Add(1)
			}
		})
	}
	wg.Wait()
	return sold.Load(), errors.Join(errs...)
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	l := lock.New(s, lockKey, lockTTL)
	for _, way := range []struct {
		name string
		buy  func(kv.Commands) (bool, error)
	}{
		{"SetNX", buyWithSetNX},
		{"kv/lock", func(c kv.Commands) (bool, error) { return buyWithLock(c, l) }},
		{"Take", buyWithTake},
	} {
		sold, err := sale(s, way.buy)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%-8s %d buyers, %d items, %d sold\n", way.name, buyers, items, sold)
	}

	ada, err := acquire(s)
	if err != nil {
		return err
	}
	if _, err := acquire(s); err != nil { // bob waits until ada's deadline
		return err
	}
	freed, err := release(s, ada)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "ada hangs while she holds the lock; it lapses, and bob takes it\nada wakes up and frees bob's lock: %t\n", freed)
	return nil
}
