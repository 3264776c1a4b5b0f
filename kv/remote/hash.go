package remote

import (
	"iter"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/internal/check"
)

// HSet is [kv.Store.HSet].
func (c *Client) HSet(key, field, value string) (added bool, err error) {
	return c.write("HSET", key).arg(field, value).bool()
}

// HSetNX is [kv.Store.HSetNX].
func (c *Client) HSetNX(key, field, value string) (bool, error) {
	return c.write("HSETNX", key).arg(field, value).bool()
}

// HMSet is [kv.Store.HMSet].
func (c *Client) HMSet(key string, values map[string]string) (added int, err error) {
	r := c.write("HSET", key).unless(check.Fields(values))
	for field, value := range values {
		r.arg(field, value)
	}
	return r.int()
}

// HGet is [kv.Store.HGet].
func (c *Client) HGet(key, field string) (string, error) {
	return c.read("HGET", key).arg(field).text()
}

// HMGet is [kv.Store.HMGet].
func (c *Client) HMGet(key string, fields ...string) (map[string]string, error) {
	return byName(c.read("HMGET", key).members(fields), fields, textOf)
}

// HGetAll is [kv.Store.HGetAll].
func (c *Client) HGetAll(key string) (map[string]string, error) {
	return send(c.read("HGETALL", key), redis.NewMapStringStringCmd)
}

// HDel is [kv.Store.HDel].
func (c *Client) HDel(key string, fields ...string) (int, error) {
	return c.write("HDEL", key).members(fields).int()
}

// HExists is [kv.Store.HExists].
func (c *Client) HExists(key, field string) (bool, error) {
	return c.read("HEXISTS", key).arg(field).bool()
}

// HLen is [kv.Store.HLen].
func (c *Client) HLen(key string) (int, error) { return c.read("HLEN", key).int() }

// HStrLen is [kv.Store.HStrLen].
func (c *Client) HStrLen(key, field string) (int, error) {
	return c.read("HSTRLEN", key).arg(field).int()
}

// HKeys is [kv.Store.HKeys].
func (c *Client) HKeys(key string) ([]string, error) { return c.read("HKEYS", key).texts() }

// HVals is [kv.Store.HVals].
func (c *Client) HVals(key string) ([]string, error) { return c.read("HVALS", key).texts() }

// HIncrBy is [kv.Store.HIncrBy].
func (c *Client) HIncrBy(key, field string, delta int64) (int64, error) {
	return c.write("HINCRBY", key).arg(field, delta).int64()
}

// HIncrByFloat is [kv.Store.HIncrByFloat].
func (c *Client) HIncrByFloat(key, field string, delta float64) (float64, error) {
	return c.write("HINCRBYFLOAT", key).unless(check.Increment(delta)).arg(field, number(delta)).sum()
}

// HRandField is [kv.Store.HRandField].
func (c *Client) HRandField(key string, count int) ([]string, error) {
	return c.read("HRANDFIELD", key).sample(count).texts()
}

// HScan is [kv.Store.HScan].
func (c *Client) HScan(key string) iter.Seq2[hash.Entry[string, string], error] {
	return scan(c.read("HSCAN", key), nil, 2, func(pair []string) hash.Entry[string, string] {
		return hash.Entry[string, string]{Field: pair[0], Value: pair[1]}
	})
}
