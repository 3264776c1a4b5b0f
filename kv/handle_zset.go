package kv

import (
	"cmp"
	"context"
	"iter"

	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/zset"
)

// A ZSet is a handle on a sorted set of Ms. A missing key is an empty set. Members with equal
// scores are ordered by M in memory, and by their text otherwise.
type ZSet[M cmp.Ordered] struct{ handle }

// ZSetOf returns a handle on key, which need not exist.
func ZSetOf[M cmp.Ordered](c Commands, key string) ZSet[M] { return ZSet[M]{handle{c, key}} }

// In returns the same handle on a transaction or another back end.
func (z ZSet[M]) In(c Commands) ZSet[M] { return ZSetOf[M](c, z.key) }

func (z ZSet[M]) members(command string) memberCodec[M] { return membersOf[M](z.handle, command) }
func (z ZSet[M]) entries(command string) entryCodec[M]  { return entryCodec[M]{z.members(command)} }

// Add gives member a score and reports whether the member is new. O(log n).
func (z ZSet[M]) Add(score float64, member M) (added bool, err error) {
	if s := z.native(); s != nil {
		return zadd(s, z.key, score, member)
	}
	text, err := z.members("ZADD").encode(member)
	if err != nil {
		return false, err
	}
	return z.c.ZAdd(z.key, score, text)
}

// AddIf is like [ZSet.Add] under a condition, as [Store.ZAddIf] is. O(log n).
func (z ZSet[M]) AddIf(cond Cond, score float64, member M) (changed bool, err error) {
	if s := z.native(); s != nil {
		return zaddIf(s, z.key, cond, score, member)
	}
	text, err := z.members("ZADD").encode(member)
	if err != nil {
		return false, err
	}
	return z.c.ZAddIf(z.key, cond, score, text)
}

// AddMany is [ZSet.Add] for each entry in turn, and returns how many members are new.
// O(log n) an entry.
func (z ZSet[M]) AddMany(entries ...zset.Entry[M]) (added int, err error) {
	if s := z.native(); s != nil {
		return zaddMany(s, z.key, entries)
	}
	return sendAll(z.handle, Commands.ZAddMany, z.entries("ZADD").encode, entries)
}

// IncrBy adds delta to the score of member, which starts at 0 if it is missing, and returns
// the sum. O(log n).
func (z ZSet[M]) IncrBy(delta float64, member M) (float64, error) {
	if s := z.native(); s != nil {
		return zincrBy(s, z.key, delta, member)
	}
	text, err := z.members("ZINCRBY").encode(member)
	if err != nil {
		return 0, err
	}
	return z.c.ZIncrBy(z.key, delta, text)
}

// Rem removes members and returns how many there were. O(log n) a member.
func (z ZSet[M]) Rem(members ...M) (int, error) {
	if s := z.native(); s != nil {
		return zrem(s, z.key, members)
	}
	return sendAll(z.handle, Commands.ZRem, z.members("ZREM").encode, members)
}

// Score returns the score of member, or [ErrNotFound]. O(1).
func (z ZSet[M]) Score(member M) (float64, error) {
	if s := z.native(); s != nil {
		return zscore(s, z.key, member)
	}
	return send(z.handle, Commands.ZScore, z.members("ZSCORE").encode, member)
}

// Rank returns how many members come before member, or [ErrNotFound]. O(log n).
func (z ZSet[M]) Rank(member M) (int, error) {
	if s := z.native(); s != nil {
		return zrank(s, z.key, member)
	}
	return send(z.handle, Commands.ZRank, z.members("ZRANK").encode, member)
}

// RevRank is like [ZSet.Rank], with 0 for the highest.
func (z ZSet[M]) RevRank(member M) (int, error) {
	if s := z.native(); s != nil {
		return zrevRank(s, z.key, member)
	}
	return send(z.handle, Commands.ZRevRank, z.members("ZREVRANK").encode, member)
}

// Count returns the number of scores from min to max, both included. O(log n).
func (z ZSet[M]) Count(min, max float64) (int, error) {
	if s := z.native(); s != nil {
		return zcount[M](s, z.key, min, max)
	}
	return z.c.ZCount(z.key, min, max)
}

// Range returns the entries from rank start to rank stop, as [Store.ZRange] does.
// O(log n + k) for k entries.
func (z ZSet[M]) Range(start, stop int) ([]zset.Entry[M], error) {
	if s := z.native(); s != nil {
		return zrange[M](s, z.key, start, stop)
	}
	return z.entries("ZRANGE").all(z.c.ZRange(z.key, start, stop))
}

// RevRange is like [ZSet.Range], with rank 0 for the highest entry.
func (z ZSet[M]) RevRange(start, stop int) ([]zset.Entry[M], error) {
	if s := z.native(); s != nil {
		return zrevRange[M](s, z.key, start, stop)
	}
	return z.entries("ZREVRANGE").all(z.c.ZRevRange(z.key, start, stop))
}

// RangeByScore returns the entries with scores from min to max, as [Store.ZRangeByScore]
// does. O(log n + k) for k entries.
func (z ZSet[M]) RangeByScore(min, max float64, offset, count int) ([]zset.Entry[M], error) {
	if s := z.native(); s != nil {
		return zrangeByScore[M](s, z.key, min, max, offset, count)
	}
	return z.entries("ZRANGEBYSCORE").all(z.c.ZRangeByScore(z.key, min, max, offset, count))
}

// RevRangeByScore is like [ZSet.RangeByScore], from the highest down.
func (z ZSet[M]) RevRangeByScore(max, min float64, offset, count int) ([]zset.Entry[M], error) {
	if s := z.native(); s != nil {
		return zrevRangeByScore[M](s, z.key, max, min, offset, count)
	}
	return z.entries("ZREVRANGEBYSCORE").all(z.c.ZRevRangeByScore(z.key, max, min, offset, count))
}

// RemRangeByRank removes what [ZSet.Range] would return, and returns how many entries that
// is. O(log n) an entry.
func (z ZSet[M]) RemRangeByRank(start, stop int) (int, error) {
	if s := z.native(); s != nil {
		return zremRangeByRank[M](s, z.key, start, stop)
	}
	return z.c.ZRemRangeByRank(z.key, start, stop)
}

// RemRangeByScore is like [ZSet.RemRangeByRank] for the scores from min to max.
func (z ZSet[M]) RemRangeByScore(min, max float64) (int, error) {
	if s := z.native(); s != nil {
		return zremRangeByScore[M](s, z.key, min, max)
	}
	return z.c.ZRemRangeByScore(z.key, min, max)
}

// PopMin removes and returns up to count of the lowest entries. O(log n) an entry.
func (z ZSet[M]) PopMin(count int) ([]zset.Entry[M], error) {
	return z.pop("ZPOPMIN", object.Front, count, Commands.ZPopMin)
}

// PopMax is like [ZSet.PopMin], from the highest down.
func (z ZSet[M]) PopMax(count int) ([]zset.Entry[M], error) {
	return z.pop("ZPOPMAX", object.Back, count, Commands.ZPopMax)
}

func (z ZSet[M]) pop(command string, end object.End, count int, popText func(Commands, string, int) ([]Z, error)) ([]zset.Entry[M], error) {
	if s := z.native(); s != nil {
		return zpop[M](s, command, z.key, end, count)
	}
	return take[M](z.handle,
		func() ([]Z, error) { return popText(z.c, z.key, count) },
		z.entries(command).decodeAll,
		func(c Commands, zs []Z) error { return errOf(c.ZAddMany(z.key, zs...)) })
}

// BPopMin pops the lowest entry, and waits as [Store.BLPop] does while there is none. O(log n).
func (z ZSet[M]) BPopMin(ctx context.Context) (zset.Entry[M], error) {
	return z.bpop(ctx, "BZPOPMIN", object.Front, Commands.BZPopMin)
}

// BPopMax is like [ZSet.BPopMin] for the highest entry.
func (z ZSet[M]) BPopMax(ctx context.Context) (zset.Entry[M], error) {
	return z.bpop(ctx, "BZPOPMAX", object.Back, Commands.BZPopMax)
}

func (z ZSet[M]) bpop(ctx context.Context, command string, end object.End, popText func(Commands, context.Context, ...string) (string, Z, error)) (zset.Entry[M], error) {
	if s := z.native(); s != nil {
		return unkeyed(bzpop[M](ctx, s, command, []string{z.key}, end))
	}
	return take[M](z.handle,
		func() (Z, error) { return unkeyed(popText(z.c, ctx, z.key)) },
		z.entries(command).decode,
		func(c Commands, e Z) error { return errOf(c.ZAddMany(z.key, e)) })
}

// Len returns the number of members. O(1).
func (z ZSet[M]) Len() (int, error) {
	if s := z.native(); s != nil {
		return zcard[M](s, z.key)
	}
	return z.c.ZCard(z.key)
}

// Scan yields the entries in no order, as [Store.ZScan] does. O(n), in short steps.
func (z ZSet[M]) Scan() iter.Seq2[zset.Entry[M], error] {
	if s := z.native(); s != nil {
		return zscan[M](s, z.key)
	}
	return convertSeq(z.c.ZScan(z.key), z.entries("ZSCAN").decode)
}
