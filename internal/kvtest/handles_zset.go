package kvtest

import (
	"cmp"
	"math"
	"testing"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

var inf = math.Inf(1)

func testZSetScores[M cmp.Ordered](t *testing.T, c kv.Commands, s samples[M]) {
	w, x, y, z := s.all()
	set := kv.ZSetOf[M](c, mainKey)
	fails(t, kv.ErrNotFound)(set.Score(w))
	gives(t, 0)(set.Len())
	gives(t, 0)(set.Rem(w))
	gives(t, false)(set.AddIf(kv.XX, 1, w))
	gives(t, 0)(c.Exists(mainKey))

	gives(t, true)(set.Add(1, w))
	gives(t, false)(set.Add(2, w))
	gives(t, false)(set.AddIf(kv.NX, 3, w))
	gives(t, false)(set.AddIf(kv.GT, 1, w))
	gives(t, 2.0)(set.Score(w))
	gives(t, true)(set.AddIf(kv.XX|kv.LT, 0.1, w))
	gives(t, true)(set.AddIf(kv.NX, 5, x))
	fails(t, kv.ErrInvalid)(set.AddIf(kv.NX|kv.XX, 1, z))
	gives(t, 1)(set.AddMany(entry(x, 6), entry(y, 7), entry(y, inf)))
	fails(t, kv.ErrNotFound)(set.Score(z))

	gives(t, 6.5)(set.IncrBy(0.5, x))
	gives(t, -1.0)(set.IncrBy(-1, z))
	fails(t, kv.ErrNotNumber)(set.IncrBy(-inf, y))
	gives(t, 4)(set.Len())
	givesAnyOrder(t, entry(w, 0.1), entry(x, 6.5), entry(y, inf), entry(z, -1))(collect(set.Scan()))
	gives(t, kv.KindZSet)(c.Type(mainKey))

	gives(t, 1)(set.Rem(w, w))
	gives(t, 3)(set.Rem(w, x, y, z))
	gives(t, 0)(c.Exists(mainKey))
}

// ranked returns entries in order of rank. The middle two tie.
func ranked[M cmp.Ordered](s samples[M]) (first, second, third, fourth zset.Entry[M]) {
	return entry(s[3], 1), entry(s[1], 2), entry(s[2], 2), entry(s[0], 3)
}

func testZSetRanges[M cmp.Ordered](t *testing.T, c kv.Commands, s samples[M]) {
	w, x, y, z := ranked(s)
	set := kv.ZSetOf[M](c, mainKey)
	fails(t, kv.ErrNotFound)(set.Rank(w.Member))
	fails(t, kv.ErrNotFound)(set.RevRank(w.Member))
	gives(t, 0)(set.Count(-inf, inf))
	givesNothing(t)(set.Range(0, -1))
	givesNothing(t)(set.RevRangeByScore(inf, -inf, 0, -1))
	givesNothing(t)(collect(set.Scan()))

	gives(t, 4)(set.AddMany(z, y, x, w))
	gives(t, 1)(set.Rank(x.Member))
	gives(t, 2)(set.RevRank(x.Member))
	gives(t, 3)(set.Count(2, inf))
	gives(t, 2)(set.Count(zset.Above(1), zset.Below(3)))
	givesInOrder(t, w, x, y, z)(set.Range(0, -1))
	givesInOrder(t, y, z)(set.Range(-2, 9))
	givesInOrder(t, y, x, w)(set.RevRange(1, -1))
	givesInOrder(t, w, x, y)(set.RangeByScore(1, 2, 0, -1))
	givesInOrder(t, y)(set.RangeByScore(2, inf, 1, 1))
	givesNothing(t)(set.RangeByScore(-inf, inf, 0, 0))
	givesInOrder(t, z, y, x)(set.RevRangeByScore(3, 2, 0, -1))
	givesInOrder(t, x, w)(set.RevRangeByScore(2, -inf, 1, 2))
}

func testZSetRemovals[M cmp.Ordered](t *testing.T, c kv.Commands, s samples[M]) {
	w, x, y, z := ranked(s)
	set := kv.ZSetOf[M](c, mainKey)
	givesNothing(t)(set.PopMin(1))
	givesNothing(t)(set.PopMax(1))
	gives(t, 0)(set.RemRangeByRank(0, -1))
	gives(t, 0)(set.RemRangeByScore(-inf, inf))

	gives(t, 4)(set.AddMany(w, x, y, z))
	fails(t, kv.ErrOutOfRange)(set.PopMin(-1))
	givesInOrder(t, w, x)(set.PopMin(2))
	givesInOrder(t, z, y)(set.PopMax(math.MaxInt))

	gives(t, 4)(set.AddMany(w, x, y, z))
	gives(t, w)(set.BPopMin(patient(t)))
	gives(t, z)(set.BPopMax(patient(t)))

	gives(t, 2)(set.AddMany(w, z))
	gives(t, 2)(set.RemRangeByRank(-2, -1))
	gives(t, 1)(set.RemRangeByScore(zset.Above(1), 2))
	givesInOrder(t, w)(set.Range(0, -1))
	gives(t, 1)(set.RemRangeByScore(1, 1))
	gives(t, 0)(c.Exists(mainKey))
}
