package set

import (
	"cmp"
	"iter"
	"slices"
)

// Inter returns the members that are in every one of sets.
// O(k·n), for k sets of which the smallest has n members.
func Inter[T comparable](sets ...*Set[T]) []T { return slices.Collect(common(sets)) }

// InterLen returns len(Inter(sets...)) without building the result.
func InterLen[T comparable](sets ...*Set[T]) int {
	n := 0
	for range common(sets) {
		n++
	}
	return n
}

func common[T comparable](sets []*Set[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		if len(sets) == 0 {
			return
		}
		smallest := slices.MinFunc(sets, byLen)
	members:
		for pos := range smallest.Len() {
			member := smallest.At(pos)
			for _, s := range sets {
				if s != smallest && !s.Has(member) {
					continue members
				}
			}
			if !yield(member) {
				return
			}
		}
	}
}

// Union returns the members that are in any of sets. O(n) in their total size.
func Union[T comparable](sets ...*Set[T]) []T {
	if len(sets) == 0 {
		return nil
	}
	largest := slices.MaxFunc(sets, byLen)
	others := merged(slices.DeleteFunc(slices.Clone(sets), func(s *Set[T]) bool { return s == largest }))
	union := largest.members.AppendKeys(make([]T, 0, largest.Len()+others.Len()))
	return appendMissing(union, others, largest)
}

// Diff returns the members of the first set that are in none of the others.
// O(n) in their total size, and less if the first is small.
func Diff[T comparable](sets ...*Set[T]) []T {
	if len(sets) == 0 {
		return nil
	}
	first, others := sets[0], sets[1:]
	total := 0
	for _, s := range others {
		total += s.Len()
	}
	if len(others) > 2 && first.Len() > 2*total/len(others) {
		return appendMissing(nil, first, merged(others)) // cheaper than asking each in turn
	}
	return appendMissing(nil, first, others...)
}

// appendMissing appends the members of s that none of others has.
func appendMissing[T comparable](dst []T, s *Set[T], others ...*Set[T]) []T {
members:
	for pos := range s.Len() {
		member := s.At(pos)
		for _, other := range others {
			if other.Has(member) {
				continue members
			}
		}
		dst = append(dst, member)
	}
	return dst
}

// merged returns the union of sets as a set, which may be one of them.
func merged[T comparable](sets []*Set[T]) *Set[T] {
	if len(sets) == 1 {
		return sets[0]
	}
	all := new(Set[T])
	for _, s := range sets {
		for member := range s.All() {
			all.Add(member)
		}
	}
	return all
}

func byLen[T comparable](a, b *Set[T]) int { return cmp.Compare(a.Len(), b.Len()) }
