package zset

import (
	"cmp"
	"slices"
	"sort"

	"github.com/quintet/quintet/internal/span"
)

// A Bound is one end of a range of members. The zero Bound is no bound.
type Bound[M cmp.Ordered] struct {
	member    M
	set, open bool
}

// Incl returns a bound that includes m.
func Incl[M cmp.Ordered](m M) Bound[M] { return Bound[M]{member: m, set: true} }

// Excl returns a bound that leaves m out.
func Excl[M cmp.Ordered](m M) Bound[M] { return Bound[M]{member: m, set: true, open: true} }

// Member returns the member at the bound, or false for the zero Bound.
func (b Bound[M]) Member() (m M, ok bool) { return b.member, b.set }

// Exclusive reports whether the bound leaves its member out.
func (b Bound[M]) Exclusive() bool { return b.open }

// Range returns the entries from rank start to rank stop, both included.
// Negative ranks count from the end, and ranks beyond the ends are clamped.
// O(log n + k) for k entries, like every range call.
func (z *ZSet[M]) Range(start, stop int) []Entry[M] {
	return z.ranks(start, stop).page(0, -1)
}

// RevRange is like [ZSet.Range], with rank 0 for the highest entry.
func (z *ZSet[M]) RevRange(start, stop int) []Entry[M] {
	w := z.ranks(start, stop)
	return window[M]{z, z.Len() - w.to, z.Len() - w.from}.revPage(0, -1)
}

// RangeByScore returns the entries with scores from min to max, both included.
// It skips offset of them and returns at most count, or all if count is negative.
// A negative offset or a NaN bound gives none. O(log n + k) for k entries.
func (z *ZSet[M]) RangeByScore(min, max float64, offset, count int) []Entry[M] {
	return z.byScore(min, max).page(offset, count)
}

// RevRangeByScore is like [ZSet.RangeByScore], from the highest down.
func (z *ZSet[M]) RevRangeByScore(max, min float64, offset, count int) []Entry[M] {
	return z.byScore(min, max).revPage(offset, count)
}

// Count returns the number of scores from min to max, both included. O(log n).
func (z *ZSet[M]) Count(min, max float64) int { return z.byScore(min, max).len() }

// RangeByLex is like [ZSet.RangeByScore] for a range of members. As in Redis,
// the result is unspecified unless all scores are equal.
func (z *ZSet[M]) RangeByLex(min, max Bound[M], offset, count int) []Entry[M] {
	return z.byLex(min, max).page(offset, count)
}

// RevRangeByLex is like [ZSet.RangeByLex], from the highest down.
func (z *ZSet[M]) RevRangeByLex(max, min Bound[M], offset, count int) []Entry[M] {
	return z.byLex(min, max).revPage(offset, count)
}

// LexCount returns the number of members that [ZSet.RangeByLex] covers. O(log n).
func (z *ZSet[M]) LexCount(min, max Bound[M]) int { return z.byLex(min, max).len() }

// A window is the entries with ranks from from up to, not including, to.
type window[M cmp.Ordered] struct {
	z        *ZSet[M]
	from, to int
}

func (z *ZSet[M]) ranks(start, stop int) window[M] {
	from, to := span.Of(start, stop, z.Len())
	return window[M]{z, from, to}
}

func (z *ZSet[M]) byScore(min, max float64) window[M] {
	rank := func(limit sortable) int {
		return z.root.cut(func(n *node[M]) int { return countBelow(n.scores, limit) })
	}
	if min <= max {
		return window[M]{z, rank(sortableOf(min)), rank(sortableOf(max) + 1)}
	}
	return window[M]{z: z}
}

func (z *ZSet[M]) byLex(min, max Bound[M]) window[M] {
	rank := func(limit M, orEqual bool) int {
		return z.root.cut(func(n *node[M]) int {
			return sort.Search(len(n.members), func(i int) bool {
				return n.members[i] > limit || n.members[i] == limit && !orEqual
			})
		})
	}
	w := window[M]{z, 0, z.Len()}
	if min.set {
		w.from = rank(min.member, min.open)
	}
	if max.set {
		w.to = rank(max.member, !max.open)
	}
	return w
}

func (w window[M]) len() int { return max(w.to-w.from, 0) }

func (w window[M]) page(offset, count int) []Entry[M] {
	return w.z.read(w.from+offset, span.Page(w.len(), offset, count))
}

func (w window[M]) revPage(offset, count int) []Entry[M] {
	n := span.Page(w.len(), offset, count)
	entries := w.z.read(w.to-offset-n, n)
	slices.Reverse(entries)
	return entries
}

// read returns n entries from the given rank up.
func (z *ZSet[M]) read(rank, n int) []Entry[M] {
	entries := make([]Entry[M], n)
	for done := 0; done < n; {
		leaf, i := z.root.seek(rank + done)
		for ; i < len(leaf.scores) && done < n; i, done = i+1, done+1 {
			entries[done] = leaf.entry(i)
		}
	}
	return entries
}
