package main

import (
	"math"
	"time"

	"github.com/dgraph-io/ristretto/v2"
	"github.com/jellydator/ttlcache/v3"
	"github.com/maypok86/otter/v2"
	gocache "github.com/patrickmn/go-cache"
	"github.com/puzpuzpuz/xsync/v4"
)

// otterCache is unbounded and records no statistics, so it runs no eviction policy. Without a TTL it has no expiry
// either, and reads no clock; with one, reads leave the deadline alone.
func otterCache[V comparable](ttl time.Duration) cache[V] {
	var opts otter.Options[string, V]
	if ttl > 0 {
		opts.ExpiryCalculator = otter.ExpiryWriting[string, V](ttl)
	}
	c := otter.Must(&opts)
	return cache[V]{
		get:   func(key string) (V, bool) { return c.GetIfPresent(key) },
		set:   func(key string, value V) bool { c.Set(key, value); return true },
		del:   func(key string) { c.Invalidate(key) },
		store: store{settle: c.CleanUp, count: c.EstimatedSize, close: func() { c.StopAllGoroutines() }},
	}
}

// ristrettoCache has no metrics and room for everything, so it admits every key and its frequency sketch can be
// small enough to stay in the processor's cache. It keeps two hashes of a key rather than the key.
//
// Ristretto overwrites at once, but queues a new key, and drops it if the queue is full. A dropped set is repeated
// once the queue has drained, and a fill lasts until the queue is empty.
func ristrettoCache[V comparable](ttl time.Duration) cache[V] {
	c := orPanic(ristretto.NewCache(&ristretto.Config[string, V]{
		NumCounters:        1 << 14,
		MaxCost:            math.MaxInt64,
		BufferItems:        64,
		IgnoreInternalCost: true,
	}))
	count := func() (n int) {
		c.IterValues(func(V) (stop bool) { n++; return false })
		return n
	}
	return cache[V]{
		get: func(key string) (V, bool) { return c.Get(key) },
		set: func(key string, value V) bool {
			for !c.SetWithTTL(key, value, 1, ttl) {
				c.Wait()
			}
			return true
		},
		del:   c.Del,
		store: store{settle: c.Wait, count: count, close: c.Close},
	}
}

// goCache runs no janitor, which would scan every entry under the lock.
func goCache[V comparable](ttl time.Duration) cache[V] {
	c := gocache.New(ttl, 0)
	return cache[V]{
		get: func(key string) (V, bool) {
			boxed, _ := c.Get(key)
			value, ok := boxed.(V)
			return value, ok
		},
		set:   func(key string, value V) bool { c.SetDefault(key, value); return true },
		del:   c.Delete,
		store: store{count: c.ItemCount},
	}
}

// ttlCache is unbounded, does not extend a deadline on a hit, and runs no cleaner.
func ttlCache[V comparable](ttl time.Duration) cache[V] {
	c := ttlcache.New(ttlcache.WithDisableTouchOnHit[string, V]())
	return cache[V]{
		get: func(key string) (value V, ok bool) {
			if item := c.Get(key); item != nil {
				return item.Value(), true
			}
			return value, false
		},
		set:   func(key string, value V) bool { return c.Set(key, value, ttl) != nil },
		del:   c.Delete,
		store: store{count: c.Len},
	}
}

func xsyncMap[V comparable](time.Duration) cache[V] {
	m := xsync.NewMap[string, V]()
	return cache[V]{
		get:   func(key string) (V, bool) { return m.Load(key) },
		set:   func(key string, value V) bool { m.Store(key, value); return true },
		del:   m.Delete,
		store: store{count: m.Size},
	}
}
