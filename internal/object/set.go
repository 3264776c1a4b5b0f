package object

import (
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
	"github.com/quintet/quintet/set"
)

// A Set is a set under a key.
type Set[T comparable] struct {
	set.Set[T]
	weight weight
}

// Kind implements [keyspace.Object].
func (*Set[T]) Kind() keyspace.Kind { return keyspace.Set }

// String implements [keyspace.Object].
func (*Set[T]) String() string { return "set of " + nameOf[T]() }

// Copy implements [keyspace.Object].
func (s *Set[T]) Copy() keyspace.Object { return &Set[T]{*s.Clone(), s.weight.clone()} }

// Size implements [keyspace.Object].
func (s *Set[T]) Size() int64 { return raw.Sizeof[Set[T]](1) + s.Bytes() + s.weight.bytes() }

// Export implements [keyspace.Object].
func (s *Set[T]) Export() any { return &s.Set }

// Dump implements [keyspace.Object].
func (s *Set[T]) Dump(add func(journal.Change)) {
	for pos := range s.Len() {
		add(journal.Change{Op: journal.SetPut, A: textOf(s.At(pos))})
	}
}

// SetOf returns a set of distinct members, which no key holds yet.
func SetOf(members []string) *Set[string] {
	s := &Set[string]{Set: *set.Of(members...)}
	for _, member := range members {
		s.weight.held += size.Alloc(len(member))
	}
	return s
}

// Need returns about what s grows by with a Put of each of members.
func (s *Set[T]) Need(c *keyspace.Call, members []T) (n int64) {
	for _, member := range members {
		if !s.Has(member) {
			n += growth(c, member) + size.Indexed
		}
	}
	return n
}

// Put adds member and reports whether it is new.
func (s *Set[T]) Put(c *keyspace.Call, member T) bool {
	if c.Undoable() {
		s.weight.onUndo(c, s.restore(member))
	}
	was := s.Bytes()
	if !s.Add(member) {
		return false
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.SetPut, A: textOf(member)})
	}
	count(c, &s.weight, member, 1)
	c.Resized(s.Bytes() - was)
	c.Grew(true)
	return true
}

// Remove removes member and reports whether it was there.
func (s *Set[T]) Remove(c *keyspace.Call, member T) bool {
	if c.Undoable() {
		s.weight.onUndo(c, s.restore(member))
	}
	was := s.Bytes()
	if !s.Delete(member) {
		return false
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.SetRemove, A: textOf(member)})
	}
	count(c, &s.weight, member, -1)
	c.Resized(s.Bytes() - was)
	c.Shrank(s.Len())
	return true
}

// Pop removes and returns a member picked uniformly.
func (s *Set[T]) Pop(c *keyspace.Call) T {
	member, _ := s.Random()
	s.Remove(c, member)
	return member
}

// restore returns a function that puts member back as it is now, position and all.
func (s *Set[T]) restore(member T) func() {
	pos := s.Index(member)
	if pos < 0 {
		return func() { s.Delete(member) }
	}
	old := s.At(pos)
	return func() {
		if s.Add(old) {
			s.Swap(pos, s.Len()-1)
		}
	}
}

// Sets returns the sets at keys, which are locked, with an empty one for each missing key.
func Sets[T comparable](c *keyspace.Call, keys []string) ([]*set.Set[T], error) {
	sets := make([]*set.Set[T], len(keys))
	for i, key := range keys {
		s, err := Here[Set[T]](c.Seek(key))
		if err != nil {
			return nil, err
		}
		if s == nil {
			s = new(Set[T])
		}
		sets[i] = &s.Set
	}
	return sets, nil
}
