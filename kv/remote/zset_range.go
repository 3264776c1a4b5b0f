package remote

import (
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// ZRange is [kv.Store.ZRange].
func (c *Client) ZRange(key string, start, stop int) ([]kv.Z, error) {
	return c.read("ZRANGE", key).arg(start, stop, "WITHSCORES").entries()
}

// ZRevRange is [kv.Store.ZRevRange].
func (c *Client) ZRevRange(key string, start, stop int) ([]kv.Z, error) {
	return c.read("ZREVRANGE", key).arg(start, stop, "WITHSCORES").entries()
}

// ZRangeByScore is [kv.Store.ZRangeByScore].
func (c *Client) ZRangeByScore(key string, min, max float64, offset, count int) ([]kv.Z, error) {
	return c.read("ZRANGEBYSCORE", key).scores(min, max).arg("WITHSCORES").limit(offset, count).entries()
}

// ZRevRangeByScore is [kv.Store.ZRevRangeByScore].
func (c *Client) ZRevRangeByScore(key string, max, min float64, offset, count int) ([]kv.Z, error) {
	return c.read("ZREVRANGEBYSCORE", key).scores(max, min).arg("WITHSCORES").limit(offset, count).entries()
}

// limit adds a page of a range. A negative offset gives nothing, which Valkey must be told.
func (r *request) limit(offset, count int) *request {
	if offset < 0 {
		offset, count = 0, 0
	}
	return r.arg("LIMIT", offset, count)
}

// ZCount is [kv.Store.ZCount].
func (c *Client) ZCount(key string, min, max float64) (int, error) {
	return c.read("ZCOUNT", key).scores(min, max).int()
}

// ZRangeByLex is [kv.Store.ZRangeByLex].
func (c *Client) ZRangeByLex(key string, min, max zset.Bound[string], offset, count int) ([]kv.Z, error) {
	return c.byLex("ZRANGEBYLEX", key, bound(min, "-"), bound(max, "+"), offset, count)
}

// ZRevRangeByLex is [kv.Store.ZRevRangeByLex].
func (c *Client) ZRevRangeByLex(key string, max, min zset.Bound[string], offset, count int) ([]kv.Z, error) {
	return c.byLex("ZREVRANGEBYLEX", key, bound(max, "+"), bound(min, "-"), offset, count)
}

func (c *Client) byLex(command, key, from, to string, offset, count int) ([]kv.Z, error) {
	r := c.run(command, scoredScript, key).arg(command, from, to).limit(offset, count)
	r.writes = false
	return r.entries()
}

func bound(b zset.Bound[string], none string) string {
	switch member, ok := b.Member(); {
	case !ok:
		return none
	case b.Exclusive():
		return "(" + member
	default:
		return "[" + member
	}
}

// ZLexCount is [kv.Store.ZLexCount].
func (c *Client) ZLexCount(key string, min, max zset.Bound[string]) (int, error) {
	return c.read("ZLEXCOUNT", key).arg(bound(min, "-"), bound(max, "+")).int()
}

// ZRemRangeByRank is [kv.Store.ZRemRangeByRank].
func (c *Client) ZRemRangeByRank(key string, start, stop int) (int, error) {
	return c.write("ZREMRANGEBYRANK", key).arg(start, stop).int()
}

// ZRemRangeByScore is [kv.Store.ZRemRangeByScore].
func (c *Client) ZRemRangeByScore(key string, min, max float64) (int, error) {
	return c.write("ZREMRANGEBYSCORE", key).scores(min, max).int()
}

// ZRemRangeByLex is [kv.Store.ZRemRangeByLex].
func (c *Client) ZRemRangeByLex(key string, min, max zset.Bound[string]) (int, error) {
	return c.write("ZREMRANGEBYLEX", key).arg(bound(min, "-"), bound(max, "+")).int()
}
