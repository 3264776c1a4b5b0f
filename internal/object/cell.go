package object

import (
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
)

// A Cell is a short string that is overwritten whole and in place, as a limiter's state is. Unlike
// a buffer it is one small allocation, and so one cache miss.
type Cell [16]byte

// Kind implements [keyspace.Object].
func (*Cell) Kind() keyspace.Kind { return keyspace.String }

// String implements [keyspace.Object].
func (*Cell) String() string { return "string" }

// Copy implements [keyspace.Object].
func (b *Cell) Copy() keyspace.Object { return new(*b) }

// Size implements [keyspace.Object].
func (*Cell) Size() int64 { return int64(len(Cell{})) }

// Export implements [keyspace.Object].
func (b *Cell) Export() any { return string(b[:]) }

// Dump implements [keyspace.Object].
func (b *Cell) Dump(add func(journal.Change)) {
	add(journal.Change{Op: journal.Set, A: raw.View(b[:])})
}

// Bytes returns the string at the call's key, or nil if it is missing. The result is only for
// reading, until the call writes or ends.
func Bytes(c *keyspace.Call) ([]byte, error) {
	if b, ok := c.Value().Held().(*Cell); ok {
		return b[:], nil
	}
	b, err := edit(c)
	if b == nil {
		return nil, err
	}
	return b.Bytes(), nil
}

// Shift drops the first n bytes of old, which [Bytes] has returned, adds a tail as long as a
// Cell, and sets a deadline that is yet to come. It is not for transactions.
func Shift(c *keyspace.Call, old []byte, n int, tail []byte, d keyspace.Deadline) error {
	cell, isCell := c.Value().Held().(*Cell)
	switch {
	case n == len(old) && isCell:
		*cell = Cell(tail)
	case n == len(old):
		c.Put(keyspace.Of(new(Cell(tail))), d)
		return nil
	case n == 0:
		_, err := Write(c, len(old), raw.View(tail))
		if err == nil {
			c.SetDeadline(d)
		}
		return err
	default:
		b, _ := edit(c) // it has been read as a string
		was := b.Size()
		b.Truncate(copy(b.Bytes(), old[n:]))
		_ = b.Append(raw.View(tail)) // it is no longer than it was
		c.Resized(b.Size() - was)
	}
	c.Rewrote(d)
	return nil
}
