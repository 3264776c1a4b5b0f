package main

import (
	"strings"
	"sync"
)

func init() {
	register(suite{
		name: "maps",
		about: "Point calls on one hash or set of 14-byte fields or members, against a sync.RWMutex around nested Go " +
			"maps. HSet and SAdd find their entry there already, and a row with a plus times the pair.",
		must: target{row: 0.8},
		goal: target{row: 1.2},
		run: func(b *bench) {
			for _, size := range b.sizes(thousand, million) {
				w := workload{label: sizeLabel(size), entries: keyspace{size, memberWidth}}

				w.rows = shuffledRows("HGet", "HSet", "HDel+HSet")
				w.contenders = []contender{{quintet, quintetHashCalls}, {"maps", mapHashCalls}}
				b.compare(w)

				w.rows = shuffledRows("SIsMember", "SAdd", "SRem+SAdd")
				w.contenders = []contender{{quintet, quintetSetCalls}, {"maps", mapSetCalls}}
				b.compare(w)
			}
		},
	})
}

func mapHashCalls() store {
	m := newNestedMaps[string]()
	return store{
		fill: each(func(field string, _ int) bool { return m.put(collection, field, numeral) }),
		loops: map[string]loop{
			"HGet": each(func(field string, _ int) bool {
				value, _ := m.get(collection, field)
				return value == numeral
			}),
			"HSet": each(func(field string, _ int) bool { return !m.put(collection, field, numeral) }),
			"HDel+HSet": each(func(field string, _ int) bool {
				return m.remove(collection, field) && m.put(collection, field, numeral)
			}),
		},
	}
}

func mapSetCalls() store {
	m := newNestedMaps[struct{}]()
	return store{
		fill: each(func(member string, _ int) bool { return m.put(collection, member, struct{}{}) }),
		loops: map[string]loop{
			"SIsMember": each(func(member string, _ int) bool {
				_, found := m.get(collection, member)
				return found
			}),
			"SAdd": each(func(member string, _ int) bool { return !m.put(collection, member, struct{}{}) }),
			"SRem+SAdd": each(func(member string, _ int) bool {
				return m.remove(collection, member) && m.put(collection, member, struct{}{})
			}),
		},
	}
}

// nestedMaps is the store of hashes or sets that a program would write for itself. A write learns what it did from
// the length, which spares it a second lookup.
type nestedMaps[V any] struct {
	mu   sync.RWMutex
	keys map[string]map[string]V
}

func newNestedMaps[V any]() *nestedMaps[V] { return &nestedMaps[V]{keys: map[string]map[string]V{}} }

func (m *nestedMaps[V]) get(key, field string) (value V, found bool) {
	m.mu.RLock()
	value, found = m.keys[key][field]
	m.mu.RUnlock()
	return value, found
}

func (m *nestedMaps[V]) put(key, field string, value V) (added bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	fields := m.keys[key]
	if fields == nil {
		fields = map[string]V{}
		m.keys[strings.Clone(key)] = fields // a copy, so that lookups have to compare the bytes
	}
	before := len(fields)
	fields[field] = value
	return len(fields) > before
}

func (m *nestedMaps[V]) remove(key, field string) (removed bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	fields := m.keys[key]
	before := len(fields)
	delete(fields, field)
	if len(fields) == 0 {
		delete(m.keys, key)
	}
	return len(fields) < before
}
