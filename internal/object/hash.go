package object

import (
	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
)

// A Hash is a hash under a key.
type Hash[F comparable, V any] struct {
	hash.Hash[F, V]
	weight weight
}

// Kind implements [keyspace.Object].
func (*Hash[F, V]) Kind() keyspace.Kind { return keyspace.Hash }

// String implements [keyspace.Object].
func (*Hash[F, V]) String() string { return "hash from " + nameOf[F]() + " to " + nameOf[V]() }

// Copy implements [keyspace.Object].
func (h *Hash[F, V]) Copy() keyspace.Object { return &Hash[F, V]{*h.Clone(), h.weight.clone()} }

// Size implements [keyspace.Object].
func (h *Hash[F, V]) Size() int64 { return raw.Sizeof[Hash[F, V]](1) + h.Bytes() + h.weight.bytes() }

// Export implements [keyspace.Object].
func (h *Hash[F, V]) Export() any { return &h.Hash }

// Dump implements [keyspace.Object].
func (h *Hash[F, V]) Dump(add func(journal.Change)) {
	for pos := range h.Len() {
		e := h.At(pos)
		add(journal.Change{Op: journal.HashPut, A: textOf(e.Field), B: textOf(e.Value)})
	}
}

// Need returns about what h grows by with a Put.
func (h *Hash[F, V]) Need(c *keyspace.Call, field F, value V) int64 {
	if old, ok := h.Get(field); ok {
		return excess(c, &h.weight, value, old)
	}
	return growth(c, field) + growth(c, value) + size.Indexed
}

// Put gives field a value and reports whether the field is new.
func (h *Hash[F, V]) Put(c *keyspace.Call, field F, value V) bool {
	if c.Undoable() {
		h.weight.onUndo(c, h.restore(field))
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.HashPut, A: textOf(field), B: textOf(value)})
	}
	was := h.Bytes()
	old, added := h.Set(field, value)
	if count(c, &h.weight, value, 1); added {
		count(c, &h.weight, field, 1)
	} else {
		count(c, &h.weight, old, -1)
	}
	c.Resized(h.Bytes() - was)
	c.Grew(added)
	return added
}

// Remove removes field and reports whether it was there.
func (h *Hash[F, V]) Remove(c *keyspace.Call, field F) bool {
	if c.Undoable() {
		h.weight.onUndo(c, h.restore(field))
	}
	was := h.Bytes()
	old, removed := h.Delete(field)
	if !removed {
		return false
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.HashRemove, A: textOf(field)})
	}
	count(c, &h.weight, field, -1)
	count(c, &h.weight, old, -1)
	c.Resized(h.Bytes() - was)
	c.Shrank(h.Len())
	return true
}

// restore returns a function that puts field back as it is now, position and all.
func (h *Hash[F, V]) restore(field F) func() {
	pos := h.Index(field)
	if pos < 0 {
		return func() { h.Delete(field) }
	}
	old := h.At(pos)
	return func() {
		if _, added := h.Set(old.Field, old.Value); added {
			h.Swap(pos, h.Len()-1)
		}
	}
}
