package zset

import (
	"cmp"
	"math"
	"slices"

	"github.com/quintet/quintet/internal/table"
)

// An Aggregate says how the scores of a member in several sources combine.
type Aggregate uint8

// The aggregates.
const (
	Sum Aggregate = iota
	Min
	Max
)

// A Source is scored members by position. A [*ZSet] is one.
type Source[M cmp.Ordered] interface {
	Len() int
	At(pos int) Entry[M]
	Score(member M) (score float64, ok bool)
}

// Weighted is a source whose scores are multiplied by Weight.
type Weighted[M cmp.Ordered] struct {
	Source[M]
	Weight float64
}

// Union returns the members that are in any source, with their scores combined.
// A score that would be NaN is 0. O(n log n) in the total size.
func Union[M cmp.Ordered](how Aggregate, sources ...Weighted[M]) *ZSet[M] {
	z := new(ZSet[M])
	for _, s := range smallestFirst(sources) {
		for pos := range s.Len() {
			e := s.At(pos)
			score := orZero(s.weigh(e.Score))
			p, added := z.scores.Put(e.Member)
			if !added {
				score = how.combine(p.Value.float(), score)
			}
			p.Value = sortableOf(score)
		}
	}
	return z.ordered()
}

// Inter returns the members that are in every source, with their scores combined.
// A score that would be NaN is 0. O(k·n + n log n), for k sources of which the
// smallest has n members.
func Inter[M cmp.Ordered](how Aggregate, sources ...Weighted[M]) *ZSet[M] {
	z := new(ZSet[M])
	if len(sources) == 0 {
		return z
	}
	sources = smallestFirst(sources)
members:
	for pos := range sources[0].Len() {
		e := sources[0].At(pos)
		total := orZero(sources[0].weigh(e.Score))
		for _, s := range sources[1:] {
			score, ok := s.Score(e.Member)
			if !ok {
				continue members
			}
			total = how.combine(total, s.weigh(score))
		}
		z.enter(total, e.Member)
	}
	return z.ordered()
}

// Diff returns the entries of first whose members are in none of the others.
// O(k·n + n log n), for k others and n entries in first.
func Diff[M cmp.Ordered](first Source[M], others ...Source[M]) *ZSet[M] {
	z := new(ZSet[M])
	for pos := range first.Len() {
		e := first.At(pos)
		has := func(s Source[M]) bool { _, ok := s.Score(e.Member); return ok }
		if !slices.ContainsFunc(others, has) {
			z.enter(e.Score, e.Member)
		}
	}
	return z.ordered()
}

// enter adds a member to the table alone.
func (z *ZSet[M]) enter(score float64, member M) {
	p, _ := z.scores.Put(member)
	p.Value = sortableOf(score)
}

// ordered builds the tree from the table. In rising order, each insertion finds its way in the cache.
func (z *ZSet[M]) ordered() *ZSet[M] {
	pairs := make([]table.Pair[M, sortable], z.Len())
	for pos := range pairs {
		pairs[pos] = *z.scores.At(pos)
	}
	slices.SortFunc(pairs, func(a, b table.Pair[M, sortable]) int {
		if a.Value != b.Value {
			return cmp.Compare(a.Value, b.Value)
		}
		return cmp.Compare(a.Key, b.Key)
	})
	for _, p := range pairs {
		z.link(p.Value, p.Key)
	}
	return z
}

// smallestFirst gives the order in which Redis adds up, and so its rounding.
func smallestFirst[M cmp.Ordered](sources []Weighted[M]) []Weighted[M] {
	return slices.SortedStableFunc(slices.Values(sources), func(a, b Weighted[M]) int {
		return cmp.Compare(a.Len(), b.Len())
	})
}

// weigh rounds the product, so that no compiler fuses it into the sum.
func (w Weighted[M]) weigh(score float64) float64 { return float64(w.Weight * score) }

// combine folds score into total. Min and Max pass over a NaN score.
func (how Aggregate) combine(total, score float64) float64 {
	switch {
	case how == Sum:
		return orZero(total + score)
	case how == Min && score < total, how == Max && score > total:
		return score
	}
	return total
}

func orZero(score float64) float64 {
	if math.IsNaN(score) {
		return 0
	}
	return score
}
