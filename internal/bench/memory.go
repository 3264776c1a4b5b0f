package main

import (
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "memory",
		about: "Bytes of live heap an entry, its strings included: a 20-byte key with a 16-byte value, a 14-byte " +
			"member, or a 20-byte key with four fields of up to 5 bytes and values of up to 7. The goal is what Redis uses.",
		run: func(b *bench) {
			b.weigh("string", keyWidth, budget{120, 78}, stringCaches(0))
			b.weigh("string/ttl", keyWidth, budget{138, 108}, stringCaches(longTTL))
			b.weigh("zset", memberWidth, budget{100, 67}, leaderboards())
			b.weigh("set", memberWidth, budget{55, 30}, []contender{{quintet, quintetSetCalls}, {"maps", mapSetCalls}})
			b.weigh("hash", keyWidth, budget{320, 101}, []contender{{quintet, quintetRecords}, {"maps", mapRecords}})
		},
	})
}

// weigh adds a row of the bytes that each contender keeps for an entry. One sample is enough.
func (b *bench) weigh(name string, width int, limit budget, contenders []contender) {
	entries := keyspace{min(million, b.maxSize), width}
	r := b.newResult(name, sizeLabel(entries.size))
	if r == nil {
		return
	}
	r.budget = &limit
	for _, c := range b.selected(contenders) {
		bytes, err := b.retained(c, entries)
		if err != nil {
			b.fail(r.name, c.name, err)
			return
		}
		r.add(c.name, bytes/float64(entries.size))
	}
}

// retained returns the growth of the live heap as c stores the entries. Each key is an allocation of its own, which
// counts if the store keeps it and is collected if the store makes a copy.
func (b *bench) retained(c contender, entries keyspace) (float64, error) {
	liveHeap := func() float64 {
		b.collect() // what a sync.Pool holds survives one collection
		return float64(b.collect())
	}
	before := liveHeap()
	s := c.open()
	defer call(s.close)
	r := entries.once()
	for range entries.size {
		key, id := r.next()
		if err := s.fill(ring{keys: strings.Clone(key), ids: []int{id}, width: len(key)}, 1); err != nil {
			return 0, err
		}
	}
	call(s.settle)
	after := liveHeap()
	runtime.KeepAlive(s)
	return after - before, s.holds(entries.size)
}

// stringCaches keep a value of its own under each key.
func stringCaches(ttl time.Duration) []contender {
	enter := func(name string, newCache cacheMaker[string]) contender {
		return contender{name, func() store {
			c := newCache(ttl)
			c.fill = each(func(key string, id int) bool { return c.set(key, text(id, valueWidth)) })
			return c.store
		}}
	}
	return []contender{enter(quintet, quintetStrings), enter("otter", otterCache[string]), enter("go-cache", goCache[string])}
}

// records fills a hash of four short fields under each key. The names are copied, as if read from a request.
func records(put func(key, field, value string) bool) loop {
	return each(func(key string, id int) bool {
		for i, field := range [...]string{"name", "city", "plan", "score"} {
			if !put(key, strings.Clone(field), strconv.Itoa(million+id+i)) {
				return false
			}
		}
		return true
	})
}

func quintetRecords() store {
	s := kv.New()
	st := storeOfKeys(s)
	st.fill = records(func(key, field, value string) bool { return is(true)(s.HSet(key, field, value)) })
	return st
}

func mapRecords() store { return store{fill: records(newNestedMaps[string]().put)} }
