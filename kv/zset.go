package kv

import (
	"cmp"
	"context"
	"iter"
	"math"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/zset"
)

type textZSet = object.ZSet[string]

// ZAdd gives member a score in the sorted set at key, which is made if it is missing,
// and reports whether the member is new. O(log n).
func (s *Store) ZAdd(key string, score float64, member string) (added bool, err error) {
	return zadd(s, key, score, member)
}

func zadd[M cmp.Ordered](s *Store, key string, score float64, member M) (_ bool, err error) {
	c := s.space.Write("ZADD", key)
	defer c.End(&err)
	z, err := object.Make(c, func(z *object.ZSet[M]) int64 { return z.Need(c, member) }, check.Entry(score, member))
	return err == nil && z.Put(c, score, member), err
}

// ZAddIf is like [Store.ZAdd] under a condition, and reports whether the member was added
// or its score changed. [GT] and [LT] do not keep a new member out; [XX] does.
func (s *Store) ZAddIf(key string, cond Cond, score float64, member string) (changed bool, err error) {
	return zaddIf(s, key, cond, score, member)
}

func zaddIf[M cmp.Ordered](s *Store, key string, cond Cond, score float64, member M) (_ bool, err error) {
	c := s.space.Write("ZADD", key)
	defer c.End(&err)
	_, err = check.Cond(cond)
	z, err := object.Grow(c, func(z *object.ZSet[M]) int64 { return z.Need(c, member) * int64(one(cond&XX == 0)) }, err, check.Entry(score, member))
	if err != nil {
		return false, err
	}
	old, exists := z.Lookup(member)
	if !exists {
		cond &= XX
	}
	if !cond.allows(exists, cmp.Compare(score, old)) || exists && score == old {
		return false, nil
	}
	object.Ensure(c, z).Put(c, score, member)
	return true, nil
}

// ZAddMany is [Store.ZAdd] for each entry in turn, and returns how many members are new.
// O(log n) an entry.
//
//go:noinline
func (s *Store) ZAddMany(key string, entries ...Z) (added int, err error) {
	return zaddMany(s, key, entries)
}

func zaddMany[M cmp.Ordered](s *Store, key string, entries []zset.Entry[M]) (added int, err error) {
	c := s.space.Write("ZADD", key)
	defer c.End(&err)
	z, err := object.Make(c, func(z *object.ZSet[M]) (n int64) {
		for _, e := range entries {
			n += z.Need(c, e.Member)
		}
		return n
	}, check.Entries(entries))
	if err != nil {
		return 0, err
	}
	for _, e := range entries {
		added += one(z.Put(c, e.Score, e.Member))
	}
	return added, nil
}

// ZIncrBy adds delta to the score of member, which starts at 0 if it or the key is
// missing, and returns the sum. Infinities of both signs are [ErrNotNumber]. O(log n).
func (s *Store) ZIncrBy(key string, delta float64, member string) (float64, error) {
	return zincrBy(s, key, delta, member)
}

func zincrBy[M cmp.Ordered](s *Store, key string, delta float64, member M) (_ float64, err error) {
	c := s.space.Write("ZINCRBY", key)
	defer c.End(&err)
	z, err := object.Make(c, func(z *object.ZSet[M]) int64 { return z.Need(c, member) }, check.Entry(delta, member))
	if err != nil {
		return 0, err
	}
	old, _ := z.Score(member)
	if math.IsNaN(old + delta) {
		return 0, errs.Because(ErrNotNumber, "the sum of %v and %v", old, delta)
	}
	z.Put(c, old+delta, member)
	return old + delta, nil
}

// ZRem removes members and returns how many there were, which is 0 if the key is
// missing. O(log n) a member.
//
//go:noinline
func (s *Store) ZRem(key string, members ...string) (int, error) { return zrem(s, key, members) }

func zrem[M cmp.Ordered](s *Store, key string, members []M) (n int, err error) {
	c := s.space.Write("ZREM", key)
	defer c.End(&err)
	z, err := object.Open[object.ZSet[M]](c, check.Members(members))
	if z == nil {
		return 0, err
	}
	for _, m := range members {
		n += one(z.Remove(c, m))
	}
	return n, nil
}

// ZScore returns the score of member, or [ErrNotFound] if it or the key is missing. O(1).
func (s *Store) ZScore(key, member string) (float64, error) { return zscore(s, key, member) }

func zscore[M cmp.Ordered](s *Store, key string, member M) (float64, error) {
	return find(s, "ZSCORE", key, func(z *object.ZSet[M]) (float64, bool) { return z.Score(member) }, check.Entry(0, member))
}

// ZMScore returns the scores of members. Those that are missing are left out. O(1) a member.
//
//go:noinline
func (s *Store) ZMScore(key string, members ...string) (map[string]float64, error) {
	return gather(s, "ZMSCORE", key, members, (*textZSet).Score)
}

// ZCard returns the number of members, or 0 if the key is missing. O(1).
func (s *Store) ZCard(key string) (int, error) { return zcard[string](s, key) }

func zcard[M cmp.Ordered](s *Store, key string) (int, error) {
	return view(s, "ZCARD", key, func(z *object.ZSet[M]) int { return z.Len() }, nil)
}

// ZRank returns how many members come before member, by score and then by their bytes,
// or [ErrNotFound] if it or the key is missing. O(log n).
func (s *Store) ZRank(key, member string) (int, error) { return zrank(s, key, member) }

func zrank[M cmp.Ordered](s *Store, key string, member M) (int, error) {
	return find(s, "ZRANK", key, func(z *object.ZSet[M]) (int, bool) { return z.Rank(member) }, check.Entry(0, member))
}

// ZRevRank is like [Store.ZRank], with 0 for the highest.
func (s *Store) ZRevRank(key, member string) (int, error) { return zrevRank(s, key, member) }

func zrevRank[M cmp.Ordered](s *Store, key string, member M) (int, error) {
	return find(s, "ZREVRANK", key, func(z *object.ZSet[M]) (int, bool) { return z.RevRank(member) }, check.Entry(0, member))
}

// ZPopMin removes and returns up to count of the lowest entries, or none if the key is
// missing. O(log n) an entry.
func (s *Store) ZPopMin(key string, count int) ([]Z, error) {
	return zpop[string](s, "ZPOPMIN", key, object.Front, count)
}

// ZPopMax is like [Store.ZPopMin], from the highest down.
func (s *Store) ZPopMax(key string, count int) ([]Z, error) {
	return zpop[string](s, "ZPOPMAX", key, object.Back, count)
}

func zpop[M cmp.Ordered](s *Store, command, key string, end object.End, count int) (_ []zset.Entry[M], err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	z, err := object.Open[object.ZSet[M]](c, check.Count(count))
	if z == nil || count == 0 {
		return nil, err
	}
	return z.Pop(c, end, count), nil
}

// BZPopMin pops the lowest entry of the first of keys that has one. If all are missing it
// waits as [Store.BLPop] does. O(k + log n) for k keys.
//
//go:noinline
func (s *Store) BZPopMin(ctx context.Context, keys ...string) (key string, z Z, err error) {
	return bzpop[string](ctx, s, "BZPOPMIN", keys, object.Front)
}

// BZPopMax is like [Store.BZPopMin] for the highest entry.
//
//go:noinline
func (s *Store) BZPopMax(ctx context.Context, keys ...string) (key string, z Z, err error) {
	return bzpop[string](ctx, s, "BZPOPMAX", keys, object.Back)
}

func bzpop[M cmp.Ordered](ctx context.Context, s *Store, command string, keys []string, end object.End) (_ string, e zset.Entry[M], err error) {
	c := s.space.Write(command, "")
	defer c.End(&err)
	if err := c.Await(ctx, keyspace.ZSet, keys, len(keys)); err != nil {
		return "", e, err
	}
	z, err := object.Here[object.ZSet[M]](c)
	if err != nil {
		return "", e, err
	}
	return c.Key(), z.Pop(c, end, 1)[0], nil
}

// ZRandMember returns up to count distinct entries, picked uniformly, or none if the key
// is missing. A negative count gives -count entries that may repeat; more than 2²⁴ of
// those is [ErrTooLarge]. O(count).
func (s *Store) ZRandMember(key string, count int) ([]Z, error) {
	return view(s, "ZRANDMEMBER", key, func(z *textZSet) []Z { return z.Sample(count) }, check.Sample(count))
}

// ZUnionStore puts the members that any source has, with their scores combined, in place
// of whatever is at dst, and returns how many. A missing key is an empty source, and a
// score that would be NaN is 0. O(n log n) in the sources' total size.
func (s *Store) ZUnionStore(dst string, c Combine) (int, error) {
	return storeZSet(s, "ZUNIONSTORE", dst, c, func(sources []zset.Source[string]) *zset.ZSet[string] {
		return zset.Union(c.Aggregate, object.Weigh(sources, c.Weights)...)
	})
}

// ZInterStore is like [Store.ZUnionStore] for the members that every source has.
// O(k·n + n log n), for k sources of which the smallest has n members.
func (s *Store) ZInterStore(dst string, c Combine) (int, error) {
	return storeZSet(s, "ZINTERSTORE", dst, c, func(sources []zset.Source[string]) *zset.ZSet[string] {
		return zset.Inter(c.Aggregate, object.Weigh(sources, c.Weights)...)
	})
}

// ZDiffStore is like [Store.ZUnionStore] for the entries of the first source whose members
// no other has. O(k·n + n log n), for k sources of which the first has n members.
func (s *Store) ZDiffStore(dst string, keys ...string) (int, error) {
	return storeZSet(s, "ZDIFFSTORE", dst, Combine{Keys: keys}, func(sources []zset.Source[string]) *zset.ZSet[string] {
		return zset.Diff(sources[0], sources[1:]...)
	})
}

func storeZSet(s *Store, command, dst string, from Combine, op func([]zset.Source[string]) *zset.ZSet[string]) (_ int, err error) {
	c := s.space.Write(command, dst)
	defer c.End(&err)
	if err := check.Combine(from.Keys, from.Weights, from.Aggregate); err != nil {
		return 0, err
	}
	return object.Replace(c, dst, from.Keys, func() (object.Collection, error) {
		sources, err := object.Sources(c, from.Keys)
		if err != nil {
			return nil, err
		}
		return object.ZSetOf(op(sources)), nil
	})
}

// ZScan yields the entries in no order, or none if the key is missing. A member that is
// there throughout is seen at least once, and the loop body may call the store. O(n), in
// short steps.
func (s *Store) ZScan(key string) iter.Seq2[Z, error] { return zscan[string](s, key) }

func zscan[M cmp.Ordered](s *Store, key string) iter.Seq2[zset.Entry[M], error] {
	return object.Scan[object.ZSet[M], zset.Entry[M]](s.space, "ZSCAN", key)
}
