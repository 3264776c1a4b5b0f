package object

import (
	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/internal/keyspace"
)

// A Hash is a hash under a key.
type Hash[F comparable, V any] struct{ hash.Hash[F, V] }

// Kind implements [keyspace.Object].
func (*Hash[F, V]) Kind() keyspace.Kind { return keyspace.Hash }

// String implements [keyspace.Object].
func (*Hash[F, V]) String() string { return "hash from " + nameOf[F]() + " to " + nameOf[V]() }

// Copy implements [keyspace.Object].
func (h *Hash[F, V]) Copy() keyspace.Object { return &Hash[F, V]{*h.Clone()} }

// Put gives field a value and reports whether the field is new.
func (h *Hash[F, V]) Put(c *keyspace.Call, field F, value V) bool {
	if c.Undoable() {
		c.OnUndo(h.restore(field))
	}
	_, added := h.Set(field, value)
	c.Grew(added)
	return added
}

// Remove removes field and reports whether it was there.
func (h *Hash[F, V]) Remove(c *keyspace.Call, field F) bool {
	if c.Undoable() {
		c.OnUndo(h.restore(field))
	}
	_, removed := h.Delete(field)
	if removed {
		c.Shrank(h.Len())
	}
	return removed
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
