// Package hash provides Hash, a map of fields to values that can also pick
// fields at random, be walked in instalments, and shrink.
//
// Every field has a position from 0 to Len-1. A new field takes the last one,
// and deleting a field moves the last into its place.
//
// A Hash takes no lock. Package kv shares one between goroutines.
package hash

import (
	"iter"
	"maps"

	"github.com/quintet/quintet/internal/table"
)

// An Entry is a field and its value.
type Entry[F comparable, V any] struct {
	Field F
	Value V
}

// A Hash maps fields to values. The zero value is empty and ready to use.
// Do not copy one after first use; call [Hash.Clone].
type Hash[F comparable, V any] struct {
	fields table.Map[F, V]
}

// Len returns the number of fields. O(1).
func (h *Hash[F, V]) Len() int { return h.fields.Len() }

// Bytes returns about how much memory the storage takes, without what the elements
// point to. O(1).
func (h *Hash[F, V]) Bytes() int64 { return h.fields.Bytes() }

// Get returns the value of field, or zero and false if it is missing. O(1).
func (h *Hash[F, V]) Get(field F) (value V, ok bool) {
	if p, _ := h.fields.Find(field); p != nil {
		return p.Value, true
	}
	return value, false
}

// Has reports whether field is present. O(1).
func (h *Hash[F, V]) Has(field F) bool {
	p, _ := h.fields.Find(field)
	return p != nil
}

// Set gives field a value. It returns the value before, or zero and true if the
// field is new. It panics if field holds a NaN. O(1).
func (h *Hash[F, V]) Set(field F, value V) (old V, added bool) {
	p, added := h.fields.Put(field)
	old, p.Value = p.Value, value
	return old, added
}

// Delete removes field and returns its value, or zero and false if it is
// missing. O(1).
func (h *Hash[F, V]) Delete(field F) (old V, ok bool) {
	old, pos := h.fields.Delete(field)
	return old, pos >= 0
}

// Index returns the position of field, or -1 if it is missing. O(1).
func (h *Hash[F, V]) Index(field F) int {
	_, pos := h.fields.Find(field)
	return pos
}

// At returns the entry at a position. It panics if there is none. O(1).
func (h *Hash[F, V]) At(pos int) Entry[F, V] {
	p := h.fields.At(pos)
	return Entry[F, V]{p.Key, p.Value}
}

// Swap exchanges the entries at two positions. O(1).
func (h *Hash[F, V]) Swap(i, j int) { h.fields.Swap(i, j) }

// Sample returns up to count distinct fields, picked uniformly. If count is
// negative it returns -count fields that may repeat. An empty hash gives none.
// O(count).
func (h *Hash[F, V]) Sample(count int) []F {
	return table.Sample(h.Len(), count, func(pos int) F { return h.fields.At(pos).Key })
}

// All yields the fields and values from the last position to the first. The loop
// body may set and delete: a field that stays throughout is seen at least once. O(n).
func (h *Hash[F, V]) All() iter.Seq2[F, V] { return h.fields.All() }

// Fields returns the fields in order of position. O(n).
func (h *Hash[F, V]) Fields() []F { return h.fields.AppendKeys(nil) }

// Values returns the values in order of position. O(n).
func (h *Hash[F, V]) Values() []V {
	values := make([]V, h.Len())
	for pos := range values {
		values[pos] = h.fields.At(pos).Value
	}
	return values
}

// Map returns the fields and values as a Go map. O(n).
func (h *Hash[F, V]) Map() map[F]V {
	m := make(map[F]V, h.Len())
	maps.Insert(m, h.All())
	return m
}

// Clone returns a copy of h. Values are copied by assignment. O(n).
func (h *Hash[F, V]) Clone() *Hash[F, V] { return &Hash[F, V]{h.fields.Clone()} }
