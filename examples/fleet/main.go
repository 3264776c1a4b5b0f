// Fleet runs one function, with IDs, a typed queue, a limiter and a lock, in one process or many.
//
// The function takes a kv.Commands, so only the line that makes the back end differs:
//
//	go run ./examples/fleet                                  # three goroutines share a store
//	go run ./examples/fleet -redis redis://localhost:6379 &  # as many processes as you start
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"sync"
	"time"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
	"github.com/quintet/quintet/kv/lock"
	"github.com/quintet/quintet/kv/remote"
	"github.com/quintet/quintet/kv/seq"
)

// An Order has exported fields, because on Redis it is stored as JSON.
type Order struct {
	ID    int64
	Cents int64
}

const ordersEach = 4

// serve is one instance of a shop. It takes some orders, and then charges as many, whoever took them.
func serve(ctx context.Context, c kv.Commands, out *log.Logger) error {
	ids, err := seq.New(c, "fleet:order-id")
	if err != nil {
		return err
	}
	bank, err := limit.New(c, "fleet:bank", limit.TokenBucket(20, time.Second, 2))
	if err != nil {
		return err
	}
	orders := kv.ListOf[Order](c, "fleet:orders")
	takings := kv.CounterOf(c, "fleet:takings")
	books := lock.New(c, "fleet:books", 5*time.Second)

	for range ordersEach {
		id, err := ids.Next(ctx)
		if err != nil {
			return err
		}
		if _, err := orders.LPush(Order{ID: id, Cents: 250}); err != nil {
			return err
		}
	}
	for range ordersEach {
		order, err := orders.BRPop(ctx)
		if err != nil {
			return err
		}
		if err := bank.Wait(ctx, "charges"); err != nil { // 20 a second, among all instances
			return err
		}
		err = books.Do(ctx, func(context.Context, int64) error {
			total, err := takings.Get() // a read and then a write, which is safe only under the lock
			if err != nil {
				return err
			}
			out.Printf("charged order %d; takings are %d", order.ID, total+order.Cents)
			return takings.Set(total + order.Cents)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func main() {
	url := flag.String("redis", "", "share the work through the Redis or Valkey server at this `URL`")
	flag.Parse()
	if err := run(*url, log.New(os.Stdout, "", 0)); err != nil {
		log.Fatal(err)
	}
}

func run(url string, out *log.Logger) error {
	ctx := context.Background()
	if url != "" {
		c, err := remote.Dial(url)
		if err != nil {
			return err
		}
		defer c.Close()
		return serve(ctx, c, out)
	}

	s := kv.New()
	defer s.Close()
	errs := make([]error, 3)
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() { errs[i] = serve(ctx, s, out) })
	}
	wg.Wait()
	return errors.Join(errs...)
}
