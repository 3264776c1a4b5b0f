// Package set provides Set, a set that can also pick members at random, be
// walked in instalments, and shrink; and intersection, union and difference.
//
// Every member has a position from 0 to Len-1. A new member takes the last one,
// and deleting a member moves the last into its place.
//
// A Set takes no lock. Package kv shares one between goroutines.
package set

import (
	"iter"
	"math/rand/v2"

	"github.com/quintet/quintet/internal/table"
)

// A Set holds distinct members. The zero value is empty and ready to use.
// Do not copy one after first use; call [Set.Clone].
type Set[T comparable] struct {
	members table.Map[T, struct{}]
}

// Of returns a set of the given members. O(n).
func Of[T comparable](members ...T) *Set[T] {
	s := new(Set[T])
	for _, m := range members {
		s.Add(m)
	}
	return s
}

// Len returns the number of members. O(1).
func (s *Set[T]) Len() int { return s.members.Len() }

// Bytes returns about how much memory the storage takes, without what the elements
// point to. O(1).
func (s *Set[T]) Bytes() int64 { return s.members.Bytes() }

// Has reports whether member is in the set. O(1).
func (s *Set[T]) Has(member T) bool { return s.Index(member) >= 0 }

// Add adds member and reports whether it is new. It panics if member holds a
// NaN. O(1).
func (s *Set[T]) Add(member T) bool {
	_, added := s.members.Put(member)
	return added
}

// Delete removes member and reports whether it was there. O(1).
func (s *Set[T]) Delete(member T) bool {
	_, pos := s.members.Delete(member)
	return pos >= 0
}

// Index returns the position of member, or -1 if it is missing. O(1).
func (s *Set[T]) Index(member T) int {
	_, pos := s.members.Find(member)
	return pos
}

// At returns the member at a position. It panics if there is none. O(1).
func (s *Set[T]) At(pos int) T { return s.members.At(pos).Key }

// Swap exchanges the members at two positions. O(1).
func (s *Set[T]) Swap(i, j int) { s.members.Swap(i, j) }

// Random returns a member picked uniformly, or false if the set is empty. O(1).
func (s *Set[T]) Random() (member T, ok bool) {
	if s.Len() == 0 {
		return member, false
	}
	return s.At(rand.IntN(s.Len())), true
}

// Sample returns up to count distinct members, picked uniformly. If count is
// negative it returns -count members that may repeat. An empty set gives none.
// O(count).
func (s *Set[T]) Sample(count int) []T { return table.Sample(s.Len(), count, s.At) }

// All yields the members from the last position to the first. The loop body may
// add and delete: a member that stays throughout is seen at least once. O(n).
func (s *Set[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for member := range s.members.All() {
			if !yield(member) {
				return
			}
		}
	}
}

// Members returns the members in order of position. O(n).
func (s *Set[T]) Members() []T { return s.members.AppendKeys(nil) }

// Clone returns a copy of s. O(n).
func (s *Set[T]) Clone() *Set[T] { return &Set[T]{s.members.Clone()} }
