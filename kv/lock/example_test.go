package lock_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/lock"
)

func ExampleLock_Do() {
	s := kv.New()
	defer s.Close()

	l := lock.New(s, "lock:report", time.Minute)
	for range 2 {
		err := l.Do(context.Background(), func(_ context.Context, fence int64) error {
			fmt.Println("writing with fence", fence)
			return nil
		})
		if err != nil {
			log.Panic(err)
		}
	}
	// Output:
	// writing with fence 1
	// writing with fence 2
}

func ExampleLock_TryAcquire() {
	s, ctx := kv.New(), context.Background()
	defer s.Close()

	l := lock.New(s, "lock:report", time.Minute)
	lease, err := l.TryAcquire(ctx)
	if err != nil {
		log.Panic(err)
	}
	_, err = l.TryAcquire(ctx)
	fmt.Println(err)
	fmt.Println(lease.Release(ctx))
	fmt.Println(lease.Release(ctx))
	// Output:
	// lock: held by another
	// <nil>
	// lock: lease lost
}
