package main

import (
	"math"
	"slices"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// A scorer chooses the scores of one shape: each member's number, all zero, or each higher than any before.
type scorer struct {
	shape
	top float64
}

// of returns a score that some member has, or had.
func (sc *scorer) of(e item) float64 {
	switch {
	case sc.rising:
		return sc.top - float64(e.id)
	case sc.tied:
		return 0
	}
	return float64(e.id)
}

// next returns the score with which to add e.
func (sc *scorer) next(e item) float64 { return sc.again(sc.of(e)) }

// again returns the score with which to put back a member that had old.
func (sc *scorer) again(old float64) float64 {
	if !sc.rising {
		return old
	}
	sc.top++
	return sc.top
}

// zsetCommands combine the collection with a batch of its members. They go by member only where scores are tied.
func zsetCommands(f fixture) []command {
	s, h, d := f.s, kv.ZSetOf[word](f.s, collection), new(zset.ZSet[string])
	d2, sc, inf := new(zset.ZSet[string]), &scorer{shape: f.shape}, math.Inf(1)
	both := kv.Combine{Keys: []string{collection, operand}}
	weighted := []zset.Weighted[string]{{Source: d, Weight: 1}, {Source: d2, Weight: 1}}

	add := func(score float64, member string) bool { return is(true)(s.ZAdd(collection, score, member)) }
	back := func(z kv.Z) bool { return add(sc.again(z.Score), z.Member) }
	hBack := func(z zset.Entry[word]) bool { return is(true)(h.Add(sc.again(z.Score), z.Member)) }
	dBack := func(z kv.Z) bool { return found(d.Delete(z.Member)) && found(d.Add(sc.again(z.Score), z.Member)) }
	waited := func(_ string, z kv.Z, err error) bool { return err == nil && back(z) }
	between := func(e item) float64 { return sc.of(e) + 0.5 } // a score that no member has

	scored := []command{
		{"fill", logarithmic,
			func(e item) bool { return add(sc.next(e), e.name) && (e.id >= batch || ok(s.ZAdd(operand, 0, e.name))) },
			func(e item) bool { return is(true)(h.Add(sc.next(e), e.word())) },
			func(e item) bool {
				return found(d.Add(sc.next(e), e.name)) && (e.id >= batch || found(d2.Add(0, e.name)))
			}},
		{"ZScore", constant,
			func(e item) bool { return ok(s.ZScore(collection, e.name)) },
			func(e item) bool { return ok(h.Score(e.word())) },
			func(e item) bool { return found(d.Score(e.name)) }},
		{"ZMScore", constant, func(item) bool { return whole(s.ZMScore(collection, f.few...)) }, nil, nil},
		{"ZRandMember", constant,
			func(item) bool { return some(s.ZRandMember(collection, batch)) }, nil,
			func(item) bool { return len(d.Sample(batch)) == batch }},
		{"ZRank", logarithmic,
			func(e item) bool { return ok(s.ZRank(collection, e.name)) },
			func(e item) bool { return ok(h.Rank(e.word())) },
			func(e item) bool { return found(d.Rank(e.name)) }},
		{"ZRevRank", logarithmic,
			func(e item) bool { return ok(s.ZRevRank(collection, e.name)) },
			func(e item) bool { return ok(h.RevRank(e.word())) },
			func(e item) bool { return found(d.RevRank(e.name)) }},
		{"ZCount", logarithmic,
			func(e item) bool { return positive(s.ZCount(collection, sc.of(e), inf)) },
			func(e item) bool { return positive(h.Count(sc.of(e), inf)) },
			func(e item) bool { return d.Count(sc.of(e), inf) > 0 }},
		{"ZRange", logarithmic,
			func(e item) bool { return some(s.ZRange(collection, e.id, e.id+batch-1)) },
			func(e item) bool { return some(h.Range(e.id, e.id+batch-1)) },
			func(e item) bool { return len(d.Range(e.id, e.id+batch-1)) > 0 }},
		{"ZRevRange", logarithmic,
			func(e item) bool { return some(s.ZRevRange(collection, e.id, e.id+batch-1)) },
			func(e item) bool { return some(h.RevRange(e.id, e.id+batch-1)) },
			func(e item) bool { return len(d.RevRange(e.id, e.id+batch-1)) > 0 }},
		{"ZRangeByScore", logarithmic,
			func(e item) bool { return some(s.ZRangeByScore(collection, sc.of(e), inf, 0, batch)) },
			func(e item) bool { return some(h.RangeByScore(sc.of(e), inf, 0, batch)) },
			func(e item) bool { return len(d.RangeByScore(sc.of(e), inf, 0, batch)) > 0 }},
		{"ZRevRangeByScore", logarithmic,
			func(e item) bool { return some(s.ZRevRangeByScore(collection, sc.of(e), -inf, 0, batch)) },
			func(e item) bool { return some(h.RevRangeByScore(sc.of(e), -inf, 0, batch)) },
			func(e item) bool { return len(d.RevRangeByScore(sc.of(e), -inf, 0, batch)) > 0 }},
		{"ZRem+ZAdd", logarithmic,
			func(e item) bool { return is(1)(s.ZRem(collection, e.name)) && add(sc.next(e), e.name) },
			func(e item) bool { return is(1)(h.Rem(e.word())) && is(true)(h.Add(sc.next(e), e.word())) },
			func(e item) bool { return found(d.Delete(e.name)) && found(d.Add(sc.next(e), e.name)) }},
		{"ZAddIf+ZAdd", logarithmic,
			func(e item) bool {
				return is(true)(s.ZAddIf(collection, kv.XX, between(e), e.name)) && is(false)(s.ZAdd(collection, sc.next(e), e.name))
			},
			func(e item) bool {
				return is(true)(h.AddIf(kv.XX, between(e), e.word())) && is(false)(h.Add(sc.next(e), e.word()))
			},
			func(e item) bool { return !found(d.Add(between(e), e.name)) && !found(d.Add(sc.next(e), e.name)) }},
		{"ZIncrBy+ZIncrBy", logarithmic,
			func(e item) bool {
				return ok(s.ZIncrBy(collection, 50, e.name)) && ok(s.ZIncrBy(collection, -50, e.name))
			},
			func(e item) bool { return ok(h.IncrBy(50, e.word())) && ok(h.IncrBy(-50, e.word())) }, nil},
		{"ZAdd+ZRemRangeByRank", logarithmic,
			func(item) bool { return add(-1, spare) && is(1)(s.ZRemRangeByRank(collection, 0, 0)) },
			func(item) bool { return ok(h.Add(-1, spare)) && is(1)(h.RemRangeByRank(0, 0)) }, nil},
		{"ZAdd+ZRemRangeByScore", logarithmic,
			func(e item) bool {
				at := between(e)
				return add(at, spare) && is(1)(s.ZRemRangeByScore(collection, at, at))
			},
			func(e item) bool { at := between(e); return ok(h.Add(at, spare)) && is(1)(h.RemRangeByScore(at, at)) }, nil},
		{"ZPopMin+ZAdd", logarithmic,
			func(item) bool { return back(orPanic(s.ZPopMin(collection, 1))[0]) },
			func(item) bool { return hBack(orPanic(h.PopMin(1))[0]) },
			func(item) bool { return dBack(d.Range(0, 0)[0]) }},
		{"ZPopMax+ZAdd", logarithmic,
			func(item) bool { return back(orPanic(s.ZPopMax(collection, 1))[0]) },
			func(item) bool { return hBack(orPanic(h.PopMax(1))[0]) },
			func(item) bool { return dBack(d.RevRange(0, 0)[0]) }},
		{"BZPopMin+ZAdd", logarithmic,
			func(item) bool { return waited(s.BZPopMin(background, collection)) },
			func(item) bool { return hBack(orPanic(h.BPopMin(background))) }, nil},
		{"BZPopMax+ZAdd", logarithmic,
			func(item) bool { return waited(s.BZPopMax(background, collection)) },
			func(item) bool { return hBack(orPanic(h.BPopMax(background))) }, nil},
		{"ZPopMax+ZAddMany", logarithmic,
			func(item) bool { return is(batch)(s.ZAddMany(collection, orPanic(s.ZPopMax(collection, batch))...)) },
			func(item) bool { return is(batch)(h.AddMany(orPanic(h.PopMax(batch))...)) }, nil},
	}

	var none zset.Bound[string]
	lexical := []command{
		{"ZLexCount", logarithmic,
			func(e item) bool { return positive(s.ZLexCount(collection, zset.Incl(e.name), none)) }, nil,
			func(e item) bool { return d.LexCount(zset.Incl(e.name), none) > 0 }},
		{"ZRangeByLex", logarithmic,
			func(e item) bool { return some(s.ZRangeByLex(collection, zset.Incl(e.name), none, 0, batch)) }, nil,
			func(e item) bool { return len(d.RangeByLex(zset.Incl(e.name), none, 0, batch)) > 0 }},
		{"ZRevRangeByLex", logarithmic,
			func(e item) bool { return some(s.ZRevRangeByLex(collection, zset.Incl(e.name), none, 0, batch)) }, nil,
			func(e item) bool { return len(d.RevRangeByLex(zset.Incl(e.name), none, 0, batch)) > 0 }},
		{"ZRemRangeByLex+ZAdd", logarithmic,
			func(e item) bool {
				at := zset.Incl(e.name)
				return is(1)(s.ZRemRangeByLex(collection, at, at)) && add(0, e.name)
			}, nil, nil},
	}
	// Over tied scores these two take seconds, and Store spends them in the same code.
	var union, diff op
	if !f.tied {
		lexical = nil
		union = func(item) bool { return zset.Union(zset.Sum, weighted...).Len() == f.size }
		diff = func(item) bool { return zset.Diff[string](d, d2).Len() == f.size-batch }
	}

	return slices.Concat(scored, lexical, []command{
		{"ZCard", constant,
			func(item) bool { return is(f.size)(s.ZCard(collection)) },
			func(item) bool { return is(f.size)(h.Len()) },
			func(item) bool { return d.Len() == f.size }},
		{"ZInterStore+Del", constant,
			func(item) bool { return is(batch)(s.ZInterStore(spare, both)) && f.dropSpare() }, nil,
			func(item) bool { return zset.Inter(zset.Sum, weighted...).Len() == batch }},
		{"ZUnionStore+Del", sorting,
			func(item) bool { return is(f.size)(s.ZUnionStore(spare, both)) && f.dropSpare() }, nil, union},
		{"ZDiffStore+Del", sorting,
			func(item) bool { return is(f.size-batch)(s.ZDiffStore(spare, both.Keys...)) && ok(s.Del(spare)) }, nil, diff},
		{"ZScan", linear,
			func(item) bool { return scanned(s.ZScan(collection)) == f.size },
			func(item) bool { return scanned(h.Scan()) == f.size },
			func(item) bool { return yielded(d.All()) == f.size }},
		f.copying(func(item) bool { return d.Clone().Len() == f.size }),
		f.deleting(h.Del),
	})
}
