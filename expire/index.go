package expire

import (
	"cmp"
	"iter"

	"github.com/google/btree"

	"github.com/quintet/quintet/internal/table"
)

// An Index holds one deadline for each of its keys, and finds the earliest.
// D is whatever counts time for the caller, such as Unix nanoseconds or a
// time.Duration since some start; it must not be NaN. Keys with equal deadlines
// stay in the order in which they got them. The zero value is empty and ready
// to use.
type Index[K comparable, D cmp.Ordered] struct {
	byKey      table.Map[K, stamp[D]]
	byDeadline *btree.BTreeG[item[K, D]]
	serial     uint64
}

// A stamp is a deadline made unique.
type stamp[D cmp.Ordered] struct {
	deadline D
	serial   uint64
}

type item[K comparable, D cmp.Ordered] struct {
	stamp[D]
	key K
}

func (a item[K, D]) before(b item[K, D]) bool {
	return a.deadline < b.deadline || a.deadline == b.deadline && a.serial < b.serial
}

// Len returns the number of keys. O(1).
func (x *Index[K, D]) Len() int { return x.byKey.Len() }

// Get returns the deadline of key, or false if it is missing. O(1).
func (x *Index[K, D]) Get(key K) (deadline D, ok bool) {
	if p, _ := x.byKey.Find(key); p != nil {
		return p.Value.deadline, true
	}
	return deadline, false
}

// Set gives key a deadline in place of any that it had. O(log n).
func (x *Index[K, D]) Set(key K, deadline D) {
	if x.byDeadline == nil {
		const degree = 16
		spare := btree.NewFreeListG[item[K, D]](0) // so that memory returns
		x.byDeadline = btree.NewWithFreeListG(degree, item[K, D].before, spare)
	}
	p, added := x.byKey.Put(key)
	if !added {
		x.byDeadline.Delete(item[K, D]{stamp: p.Value})
	}
	x.serial++
	p.Value = stamp[D]{deadline, x.serial}
	x.byDeadline.ReplaceOrInsert(item[K, D]{p.Value, key})
}

// Delete removes key and reports whether it was there. O(log n).
func (x *Index[K, D]) Delete(key K) bool {
	old, pos := x.byKey.Delete(key)
	if pos >= 0 {
		x.byDeadline.Delete(item[K, D]{stamp: old})
	}
	return pos >= 0
}

// Next returns the key with the earliest deadline, or false if the index is
// empty. O(log n).
func (x *Index[K, D]) Next() (key K, deadline D, ok bool) {
	if x.Len() == 0 {
		return key, deadline, false
	}
	first, _ := x.byDeadline.Min()
	return first.key, first.deadline, true
}

// Pop removes and returns the earliest key whose deadline is at or before now,
// or false if there is none. O(log n).
func (x *Index[K, D]) Pop(now D) (key K, ok bool) {
	if first, deadline, ok := x.Next(); ok && deadline <= now {
		return first, x.Delete(first)
	}
	return key, false
}

// All yields the keys and deadlines, earliest first. The loop body must not
// change the index. O(1) a key.
func (x *Index[K, D]) All() iter.Seq2[K, D] {
	return func(yield func(K, D) bool) {
		if x.Len() > 0 {
			x.byDeadline.Ascend(func(it item[K, D]) bool { return yield(it.key, it.deadline) })
		}
	}
}
