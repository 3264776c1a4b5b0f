package main

import (
	"container/list"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/maypok86/otter/v2"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "hitratio",
		about: "Percent of lookups that miss, which is 100 less the hit ratio, in caches that hold the same number of " +
			"entries and store each key that they miss. Zipf traffic draws from a hundred times as many keys. Scans of " +
			"new keys, each twice the size of the cache, make up a fifth of the second kind of traffic. In the third, other " +
			"keys become the popular ones four times. Quintet must beat LRU and come within three points of otter.",
		run: func(b *bench) {
			for _, entries := range b.sizes(thousand, 50*thousand) {
				b.countMisses("zipf", entries, func(_, drawn int) int { return drawn })
				b.countMisses("zipf+scans", entries, func(i, drawn int) int {
					if i/entries%10 < 8 {
						return drawn
					}
					return -i
				})
				b.countMisses("zipf/shifting", entries, func(i, drawn int) int {
					return drawn + i/(entries*lookupsPerEntry/5)*entries*keysPerEntry
				})
			}
		},
	})
}

const keysPerEntry, lookupsPerEntry = 100, 100

// A lookup reports whether a bounded cache has key, and stores it if not.
type lookup func(key string) (hit bool, err error)

// countMisses adds a row for the traffic whose ith key is id(i, a draw from Zipf's law).
func (b *bench) countMisses(name string, entries int, id func(i, drawn int) int) {
	r := b.newResult(name, sizeLabel(entries))
	if r == nil {
		return
	}
	for _, c := range []struct {
		name string
		open func(entries int) (_ lookup, stop func())
	}{{quintet, quintetBounded}, {"otter", otterBounded}, {"lru", lruBounded}} {
		if !b.contenders.MatchString(c.name) {
			continue
		}
		z := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.01, 1, uint64(entries*keysPerEntry-1))
		look, stop := c.open(entries)
		defer call(stop)
		misses := 0
		for i := range entries * lookupsPerEntry {
			hit, err := look(text(id(i, int(z.Uint64())), keyWidth))
			if err != nil {
				b.err = fmt.Errorf("%s/%s: %s: %w", b.suite, r.name, c.name, err)
				return
			}
			if !hit {
				misses++
			}
		}
		r.add(c.name, 100*float64(misses)/float64(entries*lookupsPerEntry))
	}
	if must := min(r.median("lru"), r.median("otter")+3); !math.IsNaN(must) {
		r.budget = &budget{math.Floor(10*must) / 10, math.Floor(10*min(must, r.median("otter"))) / 10}
	}
}

// quintetBounded has a cap of exactly what the entries take, which are all of one size.
func quintetBounded(entries int) (lookup, func()) {
	put := func(s *kv.Store, key string) error { return s.Set(key, "", expire.After(longTTL)) }
	one := kv.New()
	defer one.Close()
	orPanic(0, put(one, text(0, keyWidth)))

	s := kv.New(kv.WithMaxMemory(int64(entries)*one.Stats().Bytes, kv.EvictExpiring))
	return func(key string) (bool, error) {
		if _, err := s.Get(key); err == nil {
			return true, nil
		}
		return false, put(s, key)
	}, func() { s.Close() }
}

// otterBounded does its upkeep within each call, so it drops no record of a read and never holds extra entries.
func otterBounded(entries int) (lookup, func()) {
	c := otter.Must(&otter.Options[string, string]{MaximumSize: entries, Executor: func(fn func()) { fn() }})
	return func(key string) (bool, error) {
		_, hit := c.GetIfPresent(key)
		if !hit {
			c.Set(key, "")
		}
		return hit, nil
	}, func() { c.StopAllGoroutines() }
}

func lruBounded(entries int) (lookup, func()) {
	order, places := list.New(), map[string]*list.Element{}
	return func(key string) (bool, error) {
		if place, hit := places[key]; hit {
			order.MoveToFront(place)
			return true, nil
		}
		if places[key] = order.PushFront(key); order.Len() > entries {
			delete(places, order.Remove(order.Back()).(string))
		}
		return false, nil
	}, nil
}
