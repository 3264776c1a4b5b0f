package remote

import (
	"context"
	"iter"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// scores adds scores, bounds or weights. Like a store, it takes -0 for 0.
func (r *request) scores(scores ...float64) *request {
	for _, score := range scores {
		r.arg(number(score + 0))
	}
	return r.unless(check.Scores(scores...))
}

// ZAdd is [kv.Store.ZAdd].
func (c *Client) ZAdd(key string, score float64, member string) (added bool, err error) {
	return c.write("ZADD", key).scores(score).arg(member).bool()
}

// ZAddIf is [kv.Store.ZAddIf].
func (c *Client) ZAddIf(key string, cond kv.Cond, score float64, member string) (changed bool, err error) {
	return c.write("ZADD", key).conds(cond).arg("CH").scores(score).arg(member).bool()
}

// ZAddMany is [kv.Store.ZAddMany].
func (c *Client) ZAddMany(key string, entries ...kv.Z) (added int, err error) {
	r := c.write("ZADD", key).unless(check.Entries(entries))
	for _, e := range entries {
		r.scores(e.Score).arg(e.Member)
	}
	return r.int()
}

// ZIncrBy is [kv.Store.ZIncrBy].
func (c *Client) ZIncrBy(key string, delta float64, member string) (float64, error) {
	return c.write("ZINCRBY", key).scores(delta).arg(member).score()
}

// ZRem is [kv.Store.ZRem].
func (c *Client) ZRem(key string, members ...string) (int, error) {
	return c.write("ZREM", key).members(members).int()
}

// ZScore is [kv.Store.ZScore].
func (c *Client) ZScore(key, member string) (float64, error) {
	return c.read("ZSCORE", key).arg(member).score()
}

// ZMScore is [kv.Store.ZMScore].
func (c *Client) ZMScore(key string, members ...string) (map[string]float64, error) {
	return byName(c.read("ZMSCORE", key).members(members), members, scoreOf)
}

// ZCard is [kv.Store.ZCard].
func (c *Client) ZCard(key string) (int, error) { return c.read("ZCARD", key).int() }

// ZRank is [kv.Store.ZRank].
func (c *Client) ZRank(key, member string) (int, error) {
	return c.read("ZRANK", key).arg(member).int()
}

// ZRevRank is [kv.Store.ZRevRank].
func (c *Client) ZRevRank(key, member string) (int, error) {
	return c.read("ZREVRANK", key).arg(member).int()
}

// ZPopMin is [kv.Store.ZPopMin].
func (c *Client) ZPopMin(key string, count int) ([]kv.Z, error) {
	return c.write("ZPOPMIN", key).count(count).entries()
}

// ZPopMax is [kv.Store.ZPopMax].
func (c *Client) ZPopMax(key string, count int) ([]kv.Z, error) {
	return c.write("ZPOPMAX", key).count(count).entries()
}

// BZPopMin is [kv.Store.BZPopMin], and ends as [Client.BLPop] does.
func (c *Client) BZPopMin(ctx context.Context, keys ...string) (key string, z kv.Z, err error) {
	return c.bzpop(ctx, "MIN", keys)
}

// BZPopMax is [kv.Store.BZPopMax], and ends as [Client.BLPop] does.
func (c *Client) BZPopMax(ctx context.Context, keys ...string) (key string, z kv.Z, err error) {
	return c.bzpop(ctx, "MAX", keys)
}

func (c *Client) bzpop(ctx context.Context, end string, keys []string) (key string, z kv.Z, err error) {
	pop := func(r *request) error {
		p, err := send(r.as("BZPOP"+end).counted(keys).arg(end), newPopped(redis.NewZSliceWithKeyCmd))
		key, z = p.key, entryOf(p.element)
		return err
	}
	err = c.await(ctx, "BZPOP"+end, keys,
		func(c *Client) error { return pop(c.write("ZMPOP")) },
		func(c *Client) error { return pop(c.write("BZMPOP").arg(blockSeconds)) })
	return key, z, err
}

// ZRandMember is [kv.Store.ZRandMember].
func (c *Client) ZRandMember(key string, count int) ([]kv.Z, error) {
	return c.read("ZRANDMEMBER", key).sample(count).arg("WITHSCORES").entries()
}

// ZUnionStore is [kv.Store.ZUnionStore].
func (c *Client) ZUnionStore(dst string, from kv.Combine) (int, error) {
	return c.storeZSet("ZUNIONSTORE", dst, from)
}

// ZInterStore is [kv.Store.ZInterStore].
func (c *Client) ZInterStore(dst string, from kv.Combine) (int, error) {
	return c.storeZSet("ZINTERSTORE", dst, from)
}

// ZDiffStore is [kv.Store.ZDiffStore].
func (c *Client) ZDiffStore(dst string, keys ...string) (int, error) {
	return c.storeZSet("ZDIFFSTORE", dst, kv.Combine{Keys: keys})
}

func (c *Client) storeZSet(command, dst string, from kv.Combine) (int, error) {
	r := c.write(command, dst).unless(check.Combine(from.Keys, from.Weights, from.Aggregate)).counted(from.Keys)
	if len(from.Weights) > 0 {
		r.arg("WEIGHTS").scores(from.Weights...)
	}
	switch from.Aggregate {
	case zset.Min:
		r.arg("AGGREGATE", "MIN")
	case zset.Max:
		r.arg("AGGREGATE", "MAX")
	}
	return r.int()
}

// ZScan is [kv.Store.ZScan].
func (c *Client) ZScan(key string) iter.Seq2[kv.Z, error] {
	return scan(c.read("ZSCAN", key), nil, 2, func(pair []string) kv.Z { return kv.Z{Member: pair[0], Score: scoreOf(pair[1])} })
}
