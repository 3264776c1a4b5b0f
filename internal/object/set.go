package object

import (
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/set"
)

// A Set is a set under a key.
type Set[T comparable] struct{ set.Set[T] }

// Kind implements [keyspace.Object].
func (*Set[T]) Kind() keyspace.Kind { return keyspace.Set }

// String implements [keyspace.Object].
func (*Set[T]) String() string { return "set of " + nameOf[T]() }

// Copy implements [keyspace.Object].
func (s *Set[T]) Copy() keyspace.Object { return &Set[T]{*s.Clone()} }

// Put adds member and reports whether it is new.
func (s *Set[T]) Put(c *keyspace.Call, member T) bool {
	if c.Undoable() {
		c.OnUndo(s.restore(member))
	}
	added := s.Add(member)
	if added {
		c.Grew(true)
	}
	return added
}

// Remove removes member and reports whether it was there.
func (s *Set[T]) Remove(c *keyspace.Call, member T) bool {
	if c.Undoable() {
		c.OnUndo(s.restore(member))
	}
	removed := s.Delete(member)
	if removed {
		c.Shrank(s.Len())
	}
	return removed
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

// Sets locks and returns the sets at keys, with an empty one for each missing
// key. It locks a destination too, if there is one.
func Sets[T comparable](c *keyspace.Call, keys []string, dst ...string) ([]*set.Set[T], error) {
	if err := lockSources(c, keys, dst); err != nil {
		return nil, err
	}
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
