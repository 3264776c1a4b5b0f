package kv

import (
	"cmp"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/zset"
)

// ZRange returns the entries from rank start to rank stop, both included, or none if the
// key is missing. Negative ranks count from the highest, and ranks beyond the ends are
// clamped. O(log n + k) for k entries.
func (s *Store) ZRange(key string, start, stop int) ([]Z, error) {
	return zrange[string](s, key, start, stop)
}

func zrange[M cmp.Ordered](s *Store, key string, start, stop int) ([]zset.Entry[M], error) {
	return view(s, "ZRANGE", key, func(z *object.ZSet[M]) []zset.Entry[M] { return z.Range(start, stop) }, nil)
}

// ZRevRange is like [Store.ZRange], with rank 0 for the highest entry.
func (s *Store) ZRevRange(key string, start, stop int) ([]Z, error) {
	return zrevRange[string](s, key, start, stop)
}

func zrevRange[M cmp.Ordered](s *Store, key string, start, stop int) ([]zset.Entry[M], error) {
	return view(s, "ZREVRANGE", key, func(z *object.ZSet[M]) []zset.Entry[M] { return z.RevRange(start, stop) }, nil)
}

// ZRangeByScore returns the entries with scores from min to max, or none if the key is
// missing. It skips offset of them and returns at most count, or all if count is negative.
// Both bounds are included: [zset.Above] and [zset.Below] leave one out, and [math.Inf]
// gives none. O(log n + k) for k entries, whatever the offset.
func (s *Store) ZRangeByScore(key string, min, max float64, offset, count int) ([]Z, error) {
	return zrangeByScore[string](s, key, min, max, offset, count)
}

func zrangeByScore[M cmp.Ordered](s *Store, key string, min, max float64, offset, count int) ([]zset.Entry[M], error) {
	return view(s, "ZRANGEBYSCORE", key, func(z *object.ZSet[M]) []zset.Entry[M] {
		return z.RangeByScore(min, max, offset, count)
	}, check.Scores(min, max))
}

// ZRevRangeByScore is like [Store.ZRangeByScore], from the highest down.
func (s *Store) ZRevRangeByScore(key string, max, min float64, offset, count int) ([]Z, error) {
	return zrevRangeByScore[string](s, key, max, min, offset, count)
}

func zrevRangeByScore[M cmp.Ordered](s *Store, key string, max, min float64, offset, count int) ([]zset.Entry[M], error) {
	return view(s, "ZREVRANGEBYSCORE", key, func(z *object.ZSet[M]) []zset.Entry[M] {
		return z.RevRangeByScore(max, min, offset, count)
	}, check.Scores(min, max))
}

// ZCount returns the number of scores from min to max, both included, or 0 if the key is
// missing. O(log n).
func (s *Store) ZCount(key string, min, max float64) (int, error) {
	return zcount[string](s, key, min, max)
}

func zcount[M cmp.Ordered](s *Store, key string, min, max float64) (int, error) {
	return view(s, "ZCOUNT", key, func(z *object.ZSet[M]) int { return z.Count(min, max) }, check.Scores(min, max))
}

// ZRangeByLex is like [Store.ZRangeByScore] for a range of members, in a set whose scores
// are all equal. The zero Bound is no bound.
func (s *Store) ZRangeByLex(key string, min, max zset.Bound[string], offset, count int) ([]Z, error) {
	return view(s, "ZRANGEBYLEX", key, func(z *textZSet) []Z { return z.RangeByLex(min, max, offset, count) }, nil)
}

// ZRevRangeByLex is like [Store.ZRangeByLex], from the highest down.
func (s *Store) ZRevRangeByLex(key string, max, min zset.Bound[string], offset, count int) ([]Z, error) {
	return view(s, "ZREVRANGEBYLEX", key, func(z *textZSet) []Z { return z.RevRangeByLex(max, min, offset, count) }, nil)
}

// ZLexCount returns the number of members that [Store.ZRangeByLex] covers, or 0 if the key
// is missing. O(log n).
func (s *Store) ZLexCount(key string, min, max zset.Bound[string]) (int, error) {
	return view(s, "ZLEXCOUNT", key, func(z *textZSet) int { return z.LexCount(min, max) }, nil)
}

// ZRemRangeByRank removes what [Store.ZRange] would return, and returns how many entries
// that is. O(log n) an entry.
func (s *Store) ZRemRangeByRank(key string, start, stop int) (int, error) {
	return zremRangeByRank[string](s, key, start, stop)
}

func zremRangeByRank[M cmp.Ordered](s *Store, key string, start, stop int) (int, error) {
	return zremRange(s, "ZREMRANGEBYRANK", key, func(z *object.ZSet[M]) []zset.Entry[M] { return z.Range(start, stop) })
}

// ZRemRangeByScore is like [Store.ZRemRangeByRank] for [Store.ZRangeByScore].
func (s *Store) ZRemRangeByScore(key string, min, max float64) (int, error) {
	return zremRangeByScore[string](s, key, min, max)
}

func zremRangeByScore[M cmp.Ordered](s *Store, key string, min, max float64) (int, error) {
	return zremRange(s, "ZREMRANGEBYSCORE", key, func(z *object.ZSet[M]) []zset.Entry[M] {
		return z.RangeByScore(min, max, 0, -1)
	}, check.Scores(min, max))
}

// ZRemRangeByLex is like [Store.ZRemRangeByRank] for [Store.ZRangeByLex].
func (s *Store) ZRemRangeByLex(key string, min, max zset.Bound[string]) (int, error) {
	return zremRange(s, "ZREMRANGEBYLEX", key, func(z *textZSet) []Z { return z.RangeByLex(min, max, 0, -1) })
}

func zremRange[M cmp.Ordered](s *Store, command, key string, pick func(*object.ZSet[M]) []zset.Entry[M], checks ...error) (_ int, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	z, err := object.Open[object.ZSet[M]](c, checks...)
	if z == nil {
		return 0, err
	}
	entries := pick(z)
	z.RemoveAll(c, entries)
	return len(entries), nil
}
