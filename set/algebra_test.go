package set

import (
	"slices"
	"testing"

	"github.com/quintet/quintet/internal/modeltest"
)

func TestAlgebra(t *testing.T) {
	const universe = 40
	modeltest.EachHash(t, func(t *testing.T) {
		r := modeltest.Rand()
		for range 300 {
			// Drawing from a pool lets one set be several of the operands.
			pool, models := make([]*Set[int], 5), map[*Set[int]][]int{}
			for i := range pool {
				members := r.Perm(universe)[:modeltest.Pick(r, []int{0, 1, 3, 8, 20, 35, universe})]
				pool[i] = Of(members...)
				models[pool[i]] = members
			}
			sets := make([]*Set[int], r.IntN(6))
			for i := range sets {
				sets[i] = modeltest.Pick(r, pool)
			}
			operands := slices.Clone(sets)

			var inter, union, diff []int
			for m := range universe {
				has := func(s *Set[int]) bool { return slices.Contains(models[s], m) }
				if !slices.ContainsFunc(sets, has) {
					continue
				}
				union = append(union, m)
				if !slices.ContainsFunc(sets, func(s *Set[int]) bool { return !has(s) }) {
					inter = append(inter, m)
				}
				if !slices.ContainsFunc(sets[1:], has) {
					diff = append(diff, m)
				}
			}

			modeltest.EqualSlices(t, inter, sorted(Inter(sets...)), "Inter")
			modeltest.Equal(t, len(inter), InterLen(sets...), "InterLen")
			modeltest.EqualSlices(t, union, sorted(Union(sets...)), "Union")
			modeltest.EqualSlices(t, diff, sorted(Diff(sets...)), "Diff")

			modeltest.EqualSlices(t, operands, sets, "the operands afterwards")
			for s, members := range models {
				modeltest.EqualSlices(t, members, s.Members(), "an operand afterwards")
			}
		}
	})
}

// sorted sorts in place, which would show in any set that shared the storage.
func sorted(members []int) []int {
	slices.Sort(members)
	return members
}

func TestAlgebraOfLargeSetsOfUnequalSize(t *testing.T) {
	const n = 120_000 // an index is in parts from 49,152
	multiples := func(of int, keep func(int) bool) (members []int) {
		for m := 0; m < n; m += of {
			if keep(m) {
				members = append(members, m)
			}
		}
		return members
	}
	all := func(int) bool { return true }
	twos, threes := Of(multiples(2, all)...), Of(multiples(3, all)...)
	modeltest.EqualSlices(t, multiples(6, all), sorted(Inter(twos, threes)), "Inter")
	modeltest.EqualSlices(t, multiples(2, func(m int) bool { return m%3 != 0 }), sorted(Diff(twos, threes)), "Diff")
	modeltest.EqualSlices(t, multiples(1, func(m int) bool { return m%2 == 0 || m%3 == 0 }), sorted(Union(twos, threes)), "Union")
}
