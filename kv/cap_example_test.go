package kv_test

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func ExampleWithMaxMemory() {
	s := kv.New(kv.WithMaxMemory(1<<20, kv.EvictExpiring))
	defer s.Close()

	_ = s.Set("settings", "dark") // with no deadline, it is never evicted
	for i := range 1000 {
		_ = s.Set(fmt.Sprint("page:", i), strings.Repeat("x", 10_000), expire.After(time.Hour))
	}
	fmt.Println(s.Get("settings"))
	fmt.Println(s.Stats().Bytes <= 1<<20)

	err := s.Set("film", strings.Repeat("x", 2<<20))
	fmt.Println(errors.Is(err, kv.ErrFull))
	// Output:
	// dark <nil>
	// true
	// true
}

func ExampleWithOnRemove() {
	removed := make(chan kv.Removal)
	s := kv.New(kv.WithOnRemove(func(r kv.Removal) { removed <- r }))
	defer s.Close()

	_ = s.Set("order:17", "unpaid", expire.After(time.Millisecond))
	r := <-removed
	fmt.Println(r.Key, r.Cause, r.Value)
	// Output: order:17 expired unpaid
}
