package set

import (
	"cmp"
	"slices"
)

// Inter returns the members that are in every one of sets.
// O(k·n), for k sets of which the smallest has n members.
func Inter[T comparable](sets ...*Set[T]) []T {
	if len(sets) == 0 {
		return nil
	}
	smallest := slices.MinFunc(sets, byLen)
	return smallest.appendAt(nil, smallest.sift(sets, true))
}

// InterLen returns len(Inter(sets...)) without building the result. O(k·n).
func InterLen[T comparable](sets ...*Set[T]) int {
	if len(sets) == 0 {
		return 0
	}
	return len(slices.MinFunc(sets, byLen).sift(sets, true))
}

// Union returns the members that are in any of sets. O(n) in their total size.
func Union[T comparable](sets ...*Set[T]) []T {
	if len(sets) == 0 {
		return nil
	}
	largest := slices.MaxFunc(sets, byLen)
	others := merged(slices.DeleteFunc(slices.Clone(sets), func(s *Set[T]) bool { return s == largest }))
	missing := others.sift([]*Set[T]{largest}, false)
	return others.appendAt(largest.members.AppendKeys(make([]T, 0, largest.Len()+len(missing))), missing)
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
		others = []*Set[T]{merged(others)} // cheaper than asking each in turn
	}
	return first.appendAt(nil, first.sift(others, false))
}

// sift returns the positions of the members that all of others have, or that none has.
func (s *Set[T]) sift(others []*Set[T], present bool) []uint32 {
	positions := make([]uint32, s.Len())
	for pos := range positions {
		positions[pos] = uint32(pos)
	}
	for _, other := range others {
		positions = s.members.Sift(positions, &other.members, present)
	}
	return positions
}

func (s *Set[T]) appendAt(dst []T, positions []uint32) []T {
	dst = slices.Grow(dst, len(positions))
	for _, pos := range positions {
		dst = append(dst, s.At(int(pos)))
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
