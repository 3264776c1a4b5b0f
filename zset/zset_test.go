package zset

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
)

type (
	member = modeltest.Key
	entry  = Entry[member]
)

var (
	inf          = math.Inf(1)
	negativeZero = math.Copysign(0, -1)

	// edgeScores are in rising order.
	edgeScores = []float64{
		-inf, -math.MaxFloat64, -1, -math.SmallestNonzeroFloat64, negativeZero,
		0, math.SmallestNonzeroFloat64, 1, 1 + 0x1p-52, math.MaxFloat64, inf,
	}
)

// subject presents a ZSet as a [modeltest.Table].
type subject struct {
	*ZSet[member]
	r *rand.Rand // chooses the ranges to verify
}

func suite(score func(*rand.Rand) float64) modeltest.Suite[float64] {
	return modeltest.Suite[float64]{
		New:   func() modeltest.Table[float64] { return subject{new(ZSet[member]), modeltest.Rand()} },
		Value: score,
	}
}

func (s subject) Get(m member) (float64, bool)                { return s.Score(m) }
func (s subject) Set(m member, score float64) (float64, bool) { return s.Add(score, m) }
func (s subject) Clone() modeltest.Table[float64]             { return subject{s.ZSet.Clone(), s.r} }

func (s subject) At(pos int) (member, float64) {
	e := s.ZSet.At(pos)
	return e.Member, e.Score
}

func (s subject) Sample(count int) (members []member) {
	for _, e := range s.ZSet.Sample(count) {
		members = append(members, e.Member)
	}
	return members
}

func (s subject) Verify(t *testing.T, members []member, scores []float64) {
	want := inOrder(zip(members, scores))
	verifyEntries(t, want, s.ZSet)
	s.verifyRanks(t, want)
	s.verifyScoreRange(t, want)
	if len(want) == 0 || want[0].Score == want[len(want)-1].Score {
		s.verifyLexRange(t, want)
	}
}

func zip(members []member, scores []float64) []entry {
	entries := make([]entry, len(members))
	for i := range entries {
		entries[i] = entry{members[i], scores[i]}
	}
	return entries
}

func compare(a, b entry) int {
	if a.Score != b.Score {
		return cmp.Compare(a.Score, b.Score)
	}
	return cmp.Compare(a.Member, b.Member)
}

func inOrder(entries []entry) []entry {
	slices.SortFunc(entries, compare)
	return entries
}

// verifyEntries requires z to be sound and to hold exactly the sorted entries.
func verifyEntries(t *testing.T, want []entry, z *ZSet[member]) {
	require.NoError(t, z.scores.Check())
	require.NoError(t, checkTree(z))
	modeltest.EqualSlices(t, want, z.Range(0, -1), "the entries")
}

func (s subject) verifyRanks(t *testing.T, want []entry) {
	n, reversed := len(want), modeltest.Reversed(want)
	for i := s.r.IntN(8); i < n; i += 8 {
		rank, ok := s.Rank(want[i].Member)
		revRank, revOK := s.RevRank(want[i].Member)
		modeltest.Equal(t, [2]int{i, n - 1 - i}, [2]int{rank, revRank}, "Rank and RevRank")
		modeltest.Equal(t, true, ok && revOK, "Rank and RevRank")
	}

	start, stop := modeltest.Index(s.r, n), modeltest.Index(s.r, n)
	modeltest.EqualSlices(t, modeltest.Range(want, start, stop), s.Range(start, stop), "Range")
	modeltest.EqualSlices(t, modeltest.Range(reversed, start, stop), s.RevRange(start, stop), "RevRange")

	n = modeltest.Pick(s.r, []int{n, n / 2})
	modeltest.EqualSlices(t, want[:n], zip(modeltest.Take(s.All(), n)), "All")
	modeltest.EqualSlices(t, reversed[:n], zip(modeltest.Take(s.Backward(), n)), "Backward")
}

// near returns an entry at or right next to one of entries, or a far one.
func (s subject) near(entries []entry) entry {
	if len(entries) == 0 || s.r.IntN(4) == 0 {
		far := modeltest.Pick(s.r, edgeScores)
		return entry{far, far}
	}
	e := modeltest.Pick(s.r, entries)
	nudge := modeltest.Pick(s.r, []func(float64) float64{Below, Above, func(x float64) float64 { return x }})
	return entry{nudge(e.Member), nudge(e.Score)}
}

func (s subject) verifyScoreRange(t *testing.T, all []entry) {
	lo, hi := s.near(all).Score, s.near(all).Score
	want := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return e.Score < lo || e.Score > hi })
	modeltest.Equal(t, len(want), s.Count(lo, hi), "Count")
	for offset, count := range s.pages(len(want)) {
		modeltest.EqualSlices(t, modeltest.Page(want, offset, count),
			s.RangeByScore(lo, hi, offset, count), "RangeByScore")
		modeltest.EqualSlices(t, modeltest.Page(modeltest.Reversed(want), offset, count),
			s.RevRangeByScore(hi, lo, offset, count), "RevRangeByScore")
	}
}

func (s subject) verifyLexRange(t *testing.T, all []entry) {
	a, b := s.near(all).Member, s.near(all).Member
	lo := modeltest.Pick(s.r, []Bound[member]{{}, Incl(a), Excl(a)})
	hi := modeltest.Pick(s.r, []Bound[member]{{}, Incl(b), Excl(b)})
	want := slices.DeleteFunc(slices.Clone(all), func(e entry) bool {
		return lo == Incl(a) && e.Member < a || lo == Excl(a) && e.Member <= a ||
			hi == Incl(b) && e.Member > b || hi == Excl(b) && e.Member >= b
	})
	modeltest.Equal(t, len(want), s.LexCount(lo, hi), "LexCount")
	for offset, count := range s.pages(len(want)) {
		modeltest.EqualSlices(t, modeltest.Page(want, offset, count),
			s.RangeByLex(lo, hi, offset, count), "RangeByLex")
		modeltest.EqualSlices(t, modeltest.Page(modeltest.Reversed(want), offset, count),
			s.RevRangeByLex(hi, lo, offset, count), "RevRangeByLex")
	}
}

// pages yields an offset and a count for a page of n entries, and then a pair
// that may be out of range.
func (s subject) pages(n int) iter.Seq2[int, int] {
	return func(yield func(offset, count int) bool) {
		_ = yield(s.r.IntN(n/2+1), s.r.IntN(n+1)) && yield(modeltest.Index(s.r, n), modeltest.Index(s.r, n))
	}
}

// line returns a set whose members, from 0 to n-1, are their own scores.
func line(n int) (*ZSet[member], []entry) {
	z, entries := new(ZSet[member]), make([]entry, n)
	for i := range entries {
		entries[i] = entry{member(i), float64(i)}
		z.Add(float64(i), member(i))
	}
	return z, entries
}

func TestZSet(t *testing.T) { suite((*rand.Rand).NormFloat64).Run(t) }

func TestRankOfMissingMember(t *testing.T) {
	z, _ := line(3)
	for _, rankOf := range []func(member) (int, bool){z.Rank, z.RevRank} {
		rank, ok := rankOf(-1)
		assert.Zero(t, rank)
		assert.False(t, ok)
	}
}

func TestNaN(t *testing.T) {
	nan := math.NaN()
	for _, n := range []int{0, 3, maxWidth, 200} {
		z, want := line(n)
		assert.Panics(t, func() { z.Add(nan, 1) })
		assert.Panics(t, func() { z.Add(nan, -1) })
		verifyEntries(t, want, z)

		for _, b := range [][2]float64{{nan, inf}, {-inf, nan}, {nan, nan}} {
			assert.Zero(t, z.Count(b[0], b[1]))
			assert.Empty(t, z.RangeByScore(b[0], b[1], 0, -1))
			assert.Empty(t, z.RevRangeByScore(b[1], b[0], 0, -1))
		}
	}
}

func TestNegativeZeroIsStoredAsZero(t *testing.T) {
	var z ZSet[string]
	z.Add(negativeZero, "b")
	z.Add(0, "a")
	require.Equal(t, []Entry[string]{{"a", 0}, {"b", 0}}, z.Range(0, -1))

	score, _ := z.Score("b")
	assert.False(t, math.Signbit(score))
	assert.False(t, math.Signbit(z.Range(1, 1)[0].Score))
}

func TestAboveAndBelow(t *testing.T) {
	for _, c := range []struct{ low, high float64 }{
		{-inf, -math.MaxFloat64},
		{-math.SmallestNonzeroFloat64, 0},
		{negativeZero, math.SmallestNonzeroFloat64},
		{1, 1 + 0x1p-52},
		{math.MaxFloat64, inf},
	} {
		assert.Equal(t, c.high, Above(c.low))
		assert.Equal(t, c.low, Below(c.high))
	}
	assert.Equal(t, inf, Above(inf))
	assert.Equal(t, -inf, Below(-inf))
}

func TestBound(t *testing.T) {
	for _, c := range []struct {
		bound         Bound[string]
		member        string
		ok, exclusive bool
	}{
		{Bound[string]{}, "", false, false},
		{Incl(""), "", true, false},
		{Incl("a"), "a", true, false},
		{Excl("a"), "a", true, true},
	} {
		member, ok := c.bound.Member()
		assert.Equal(t, c.member, member)
		assert.Equal(t, c.ok, ok)
		assert.Equal(t, c.exclusive, c.bound.Exclusive())
	}
}

// Deleting what has been yielded shifts the ranks, so entries may be skipped,
// but those that come are present and in order.
func TestIterationWhileDeleting(t *testing.T) {
	for direction, all := range map[int]func(*ZSet[member]) iter.Seq2[member, float64]{
		+1: (*ZSet[member]).All,
		-1: (*ZSet[member]).Backward,
	} {
		z, want := line(1000)
		var seen []entry
		for m, score := range all(z) {
			_, ok := z.Delete(m)
			require.True(t, ok)
			seen = append(seen, entry{m, score})
		}
		require.NotEmpty(t, seen)
		assert.True(t, slices.IsSortedFunc(seen, func(a, b entry) int { return direction * compare(a, b) }))
		verifyEntries(t, slices.DeleteFunc(want, func(e entry) bool { return slices.Contains(seen, e) }), z)
	}
}
