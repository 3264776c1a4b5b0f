package zset

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/internal/modeltest"
)

func of(entries ...entry) *ZSet[member] {
	z := new(ZSet[member])
	for _, e := range entries {
		z.Add(e.Score, e.Member)
	}
	return z
}

// smallInt returns a number whose sums and products are exact in any order.
func smallInt(r *rand.Rand) float64 { return float64(r.IntN(11) - 5) }

func TestAlgebra(t *testing.T) {
	const universe = 100
	folds := []func(a, b float64) float64{Sum: func(a, b float64) float64 { return a + b }, Min: math.Min, Max: math.Max}

	modeltest.EachHash(t, func(t *testing.T) {
		r := modeltest.Rand()
		for range 60 {
			var (
				how      = Aggregate(r.IntN(len(folds)))
				weighted []Weighted[member]
				plain    []Source[member]
				models   [][]entry
				totals   [universe]float64
				holders  [universe]int
			)
			for range 1 + r.IntN(4) {
				weight := smallInt(r)
				var model []entry
				for _, m := range r.Perm(universe)[:modeltest.Pick(r, []int{0, 5, 50, 90, universe})] {
					score := smallInt(r)
					model = append(model, entry{member(m), score})
					if holders[m]++; holders[m] == 1 {
						totals[m] = weight * score
					} else {
						totals[m] = folds[how](totals[m], weight*score)
					}
				}
				z := of(model...)
				weighted, plain = append(weighted, Weighted[member]{z, weight}), append(plain, z)
				models = append(models, inOrder(model))
			}

			var union, inter, diff []entry
			for m, total := range totals {
				if holders[m] > 0 {
					union = append(union, entry{member(m), total})
				}
				if holders[m] == len(models) {
					inter = append(inter, entry{member(m), total})
				}
			}
			for _, e := range models[0] {
				if holders[int(e.Member)] == 1 {
					diff = append(diff, e)
				}
			}

			verifyEntries(t, inOrder(union), Union(how, weighted...))
			verifyEntries(t, inOrder(inter), Inter(how, weighted...))
			verifyEntries(t, diff, Diff(plain[0], plain[1:]...))
			for i, model := range models {
				verifyEntries(t, model, weighted[i].Source.(*ZSet[member]))
			}
		}
	})
}

func TestAlgebraWithFewSources(t *testing.T) {
	verifyEntries(t, nil, Union[member](Sum))
	verifyEntries(t, nil, Inter[member](Sum))

	z, want := line(3)
	verifyEntries(t, nil, Diff[member](z, z))
	alone := Weighted[member]{z, 1}
	for _, result := range []*ZSet[member]{Union(Sum, alone), Inter(Sum, alone), Diff[member](z)} {
		verifyEntries(t, want, result)
		result.Delete(0)
		verifyEntries(t, want, z)
	}
}

// Redis's union turns each weighted NaN into 0. Its intersection does so for the
// first only, and leaves the others to the aggregate.
func TestAlgebraNeverStoresNaN(t *testing.T) {
	type term struct{ score, weight float64 }
	for name, c := range map[string]struct {
		how          Aggregate
		terms        []term
		union, inter float64
	}{
		"zero times infinity": {Sum, []term{{inf, 0}}, 0, 0},
		"infinity times zero": {Max, []term{{0, -inf}}, 0, 0},
		"opposite infinities": {Sum, []term{{inf, 1}, {-inf, 1}}, 0, 0},
		"the sum goes on":     {Sum, []term{{inf, 1}, {inf, -1}, {5, 1}}, 5, 5},
		"NaN first in a sum":  {Sum, []term{{inf, 0}, {5, 1}}, 5, 5},
		"NaN later in a sum":  {Sum, []term{{5, 1}, {inf, 0}}, 5, 0},
		"NaN later in a min":  {Min, []term{{5, 1}, {inf, 0}}, 0, 5},
		"NaN later in a max":  {Max, []term{{-5, 1}, {inf, 0}}, 0, -5},
	} {
		t.Run(name, func(t *testing.T) {
			var sources []Weighted[member]
			for _, term := range c.terms {
				sources = append(sources, Weighted[member]{of(entry{1, term.score}), term.weight})
			}
			verifyEntries(t, []entry{{1, c.union}}, Union(c.how, sources...))
			verifyEntries(t, []entry{{1, c.inter}}, Inter(c.how, sources...))
		})
	}
}

func TestSumStartsFromTheSmallestSource(t *testing.T) {
	sources := []Weighted[member]{
		{of(entry{1, 1}, entry{2, 0}, entry{3, 0}), 1}, // lost in rounding unless it is added last
		{of(entry{1, 1e100}), 1},
		{of(entry{1, -1e100}, entry{2, 0}), 1},
	}
	for _, result := range []*ZSet[member]{Union(Sum, sources...), Inter(Sum, sources...)} {
		score, _ := result.Score(1)
		assert.Equal(t, 1.0, score)
	}
}
