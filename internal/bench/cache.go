package main

import (
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "cache",
		about: "20-byte keys and 16-byte values. Fill starts from empty and set overwrites. In 90-10 and 50-50 two " +
			"goroutines read and write Zipf keys in that proportion, and the time is wall time over the calls of both.",
		must: cacheMust,
		goal: cacheGoal,
		run: func(b *bench) {
			for _, size := range b.sizes(thousand, million) {
				for _, ttl := range []time.Duration{0, longTTL} {
					b.compare(cacheWorkload("string", size, ttl, quintetStrings, text(1, valueWidth)))
					b.compare(cacheWorkload("struct", size, ttl, quintetValues[account], account{ID: 7, Balance: 1200}))
				}
			}
		},
	})
}

var cacheMust, cacheGoal = target{mean: 1.4, row: 0.8}, target{mean: 2, row: 1}

// longTTL outlasts any turn.
const longTTL = time.Hour

type account struct{ ID, Balance int64 }

// A cache is what the contenders have in common. Its functions report success.
type cache[V comparable] struct {
	get func(key string) (V, bool)
	set func(key string, value V) bool
	del func(key string)

	store // the optional functions only
}

// A cacheMaker makes a cache whose writes last for ttl, or for ever if ttl is 0.
type cacheMaker[V comparable] func(ttl time.Duration) cache[V]

func cacheWorkload[V comparable](kind string, size int, ttl time.Duration, ours cacheMaker[V], value V) workload {
	enter := func(name string, newCache cacheMaker[V]) contender {
		return contender{name, func() store { return newCache(ttl).storing(value) }}
	}
	contenders := []contender{
		enter(quintet, ours),
		enter("otter", otterCache[V]),
		enter("ristretto", ristrettoCache[V]),
		enter("go-cache", goCache[V]),
		enter("ttlcache", ttlCache[V]),
	}
	expiry := "ttl"
	if ttl == 0 {
		expiry = "plain"
		contenders = append(contenders, enter(floor, xsyncMap[V]))
	}
	return workload{
		label:      kind + "/" + expiry + "/" + sizeLabel(size),
		entries:    keyspace{size, keyWidth},
		fillRow:    "fill",
		rows:       append(shuffledRows("get", "set"), row{"90-10", keyspace.zipf}, row{"50-50", keyspace.zipf}),
		contenders: contenders,
	}
}

// storing returns c as a store that keeps value under every key.
func (c cache[V]) storing(value V) store {
	c.fill = c.mix(value, 10)
	c.loops = map[string]loop{
		"get":      c.mix(value, 0),
		"set":      c.mix(value, 10),
		"90-10":    spread(2, c.mix(value, 1)),
		"50-50":    spread(2, c.mix(value, 5)),
		"hot":      spread(2, c.mix(value, 0)),
		"70-20-10": c.churn(value),
	}
	return c.store
}

// mix returns a loop in which so many of every ten calls write, and the others read.
func (c cache[V]) mix(value V, writes int) loop {
	return func(r ring, n int) error {
		credit := 0
		for range n {
			key, _ := r.next()
			if credit += writes; credit >= 10 {
				credit -= 10
				if !c.set(key, value) {
					return wrongAnswer(key)
				}
			} else if got, ok := c.get(key); !ok || got != value {
				return wrongAnswer(key)
			}
		}
		return nil
	}
}

func quintetStrings(ttl time.Duration) cache[string] {
	s := kv.New()
	return cache[string]{
		get: func(key string) (string, bool) {
			value, err := s.Get(key)
			return value, err == nil
		},
		set: func(key, value string) bool {
			if ttl == 0 {
				return s.Set(key, value) == nil
			}
			return s.Set(key, value, expire.After(ttl)) == nil
		},
		del:   func(key string) { orPanic(s.Del(key)) },
		store: storeOfKeys(s),
	}
}

// quintetValues makes a handle for each call, as a program with many keys does.
func quintetValues[V comparable](ttl time.Duration) cache[V] {
	s := kv.New()
	return cache[V]{
		get: func(key string) (V, bool) {
			value, err := kv.ValueOf[V](s, key).Get()
			return value, err == nil
		},
		set: func(key string, value V) bool {
			if ttl == 0 {
				return kv.ValueOf[V](s, key).Set(value) == nil
			}
			return kv.ValueOf[V](s, key).Set(value, expire.After(ttl)) == nil
		},
		del:   func(key string) { orPanic(kv.ValueOf[V](s, key).Del()) },
		store: storeOfKeys(s),
	}
}

func storeOfKeys(s *kv.Store) store {
	return store{count: func() int { return orPanic(s.DBSize()) }, close: func() { s.Close() }}
}
