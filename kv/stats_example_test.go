package kv_test

import (
	"expvar"
	"fmt"

	"github.com/quintet/quintet/kv"
)

// Package expvar serves this at /debug/vars.
var published = expvar.NewMap("stores")

func ExampleStore_Stats() {
	s := kv.New()
	defer s.Close()
	published.Set("cache", expvar.Func(func() any { return s.Stats() }))

	_, _ = s.Get("missing")
	fmt.Println(expvar.Get("stores"))
	// Output: {"cache": {"Keys":0,"Expiring":0,"Waiters":0,"Bytes":0,"Hits":0,"Misses":1,"Expired":0,"Evicted":0}}
}
