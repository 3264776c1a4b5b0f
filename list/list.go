// Package list provides List, a double-ended queue that is O(1) at both ends
// and by index, and gives memory back as it drains.
//
// As in Redis, a negative index counts from the back: -1 is the last element.
//
// A List takes no lock. Package kv shares one between goroutines, and lets them
// wait for an element.
package list

import (
	"iter"
	"slices"

	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/span"
)

// A List is a sequence of elements. The zero value is empty and ready to use.
// Do not copy one after first use; call [List.Clone].
type List[T any] struct {
	blocks [][]T // the ring; see ring.go
	size   int   // places in the ring
	head   int   // the place of the first element
	n      int
	spare  []T // the block last vacated, so that a steady queue allocates nothing
}

// Len returns the number of elements. O(1).
func (l *List[T]) Len() int { return l.n }

// Bytes returns about how much memory the storage takes, without what the elements
// point to. O(1).
func (l *List[T]) Bytes() int64 {
	places := l.size
	if places > blockLen {
		places = l.n + 2*blockLen // the two ends half full, and a spare
	}
	return raw.Sizeof[T](places) + raw.Sizeof[[]T](len(l.blocks))
}

// PushFront puts v before the first element. O(1).
func (l *List[T]) PushFront(v T) {
	*l.open(-1) = v
	l.head = l.place(-1)
	l.n++
}

// PushBack puts v after the last element. O(1).
func (l *List[T]) PushBack(v T) {
	*l.open(l.n) = v
	l.n++
}

// PopFront removes and returns the first element, or false if there is none. O(1).
func (l *List[T]) PopFront() (v T, ok bool) {
	if l.n == 0 {
		return v, false
	}
	l.head = l.place(1)
	l.n--
	return l.vacate(-1, +1), true
}

// PopBack removes and returns the last element, or false if there is none. O(1).
func (l *List[T]) PopBack() (v T, ok bool) {
	if l.n == 0 {
		return v, false
	}
	l.n--
	return l.vacate(l.n, -1), true
}

// resolve turns an index that may be negative into one that is not.
func (l *List[T]) resolve(index int) (i int, ok bool) {
	if index < 0 {
		index += l.n
	}
	return index, 0 <= index && index < l.n
}

// Get returns the element at index, or false if there is none. O(1).
func (l *List[T]) Get(index int) (v T, ok bool) {
	i, ok := l.resolve(index)
	if !ok {
		return v, false
	}
	return *l.at(i), true
}

// Set replaces the element at index and returns the old one. It returns false
// and does nothing if there is none. O(1).
func (l *List[T]) Set(index int, v T) (old T, ok bool) {
	i, ok := l.resolve(index)
	if ok {
		old, *l.at(i) = *l.at(i), v
	}
	return old, ok
}

// Range returns a copy of the elements from start to stop, both included.
// Indexes beyond the ends are clamped. O(k) for k elements.
func (l *List[T]) Range(start, stop int) []T {
	from, to := span.Of(start, stop, l.n)
	return l.appendTo(make([]T, 0, to-from), from, to)
}

// Trim keeps only what [List.Range] would return. O(k) for k elements removed.
func (l *List[T]) Trim(start, stop int) {
	from, to := span.Of(start, stop, l.n)
	if from == to {
		*l = List[T]{}
	}
	for l.n > to {
		l.PopBack()
	}
	for range from {
		l.PopFront()
	}
}

// Insert puts v at index i, from 0 to Len, and panics for any other i.
// O(k) in the distance to the nearer end.
func (l *List[T]) Insert(i int, v T) {
	if i < 0 || i > l.n {
		panic("list: Insert index out of range")
	}
	if i < l.n/2 {
		l.PushFront(v)
		for j := range i {
			*l.at(j) = *l.at(j + 1)
		}
	} else {
		l.PushBack(v)
		for j := l.n - 1; j > i; j-- {
			*l.at(j) = *l.at(j - 1)
		}
	}
	*l.at(i) = v
}

// Delete removes the elements at the given indexes, which must rise strictly
// from 0 to at most Len-1; it panics otherwise. O(k) in the distance from the
// nearer end to the farthest of them.
func (l *List[T]) Delete(indexes ...int) {
	for k, i := range indexes {
		if i < 0 || i >= l.n || k > 0 && i <= indexes[k-1] {
			panic("list: Delete indexes out of range or out of order")
		}
	}
	gaps := len(indexes)
	if gaps == 0 {
		return
	}
	first, last := indexes[0], indexes[gaps-1]
	if last < l.n-first {
		for i, passed := last, 0; i >= 0; i-- {
			if passed < gaps && i == indexes[gaps-1-passed] {
				passed++
			} else {
				*l.at(i + passed) = *l.at(i)
			}
		}
		l.Trim(gaps, -1)
		return
	}
	for i, passed := first, 0; i < l.n; i++ {
		if passed < gaps && i == indexes[passed] {
			passed++
		} else {
			*l.at(i - passed) = *l.at(i)
		}
	}
	l.Trim(0, -gaps-1)
}

// Find returns, in rising order, the indexes of the first count elements that
// match: of the last -count if count is negative, and of all if it is zero. O(n).
func (l *List[T]) Find(count int, match func(T) bool) []int {
	var found []int
	i, step := 0, 1
	if count < 0 {
		i, step = l.n-1, -1
	}
	for ; 0 <= i && i < l.n && (count == 0 || len(found)*step != count); i += step {
		if match(*l.at(i)) {
			found = append(found, i)
		}
	}
	if count < 0 {
		slices.Reverse(found)
	}
	return found
}

// IndexFunc returns the index of the first element that matches, or -1. O(n).
func (l *List[T]) IndexFunc(match func(T) bool) int {
	for i := range l.n {
		if match(*l.at(i)) {
			return i
		}
	}
	return -1
}

// All yields the indexes and elements from front to back. O(n).
func (l *List[T]) All() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := 0; i < l.n; i++ {
			if !yield(i, *l.at(i)) {
				return
			}
		}
	}
}

// Backward yields the indexes and elements from back to front. O(n).
func (l *List[T]) Backward() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := l.n - 1; i >= 0; i = min(i, l.n) - 1 {
			if !yield(i, *l.at(i)) {
				return
			}
		}
	}
}

// Clone returns a copy of l. Elements are copied by assignment. O(n).
func (l *List[T]) Clone() *List[T] {
	c := &List[T]{blocks: make([][]T, len(l.blocks)), size: l.size, head: l.head, n: l.n}
	for i, block := range l.blocks {
		c.blocks[i] = slices.Clone(block)
	}
	return c
}
