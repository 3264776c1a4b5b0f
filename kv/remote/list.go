package remote

import (
	"context"
	"math"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/kv"
)

// LPush is [kv.Store.LPush].
func (c *Client) LPush(key string, values ...string) (int, error) {
	return c.push("LPUSH", key, values)
}

// RPush is [kv.Store.RPush].
func (c *Client) RPush(key string, values ...string) (int, error) {
	return c.push("RPUSH", key, values)
}

// LPushX is [kv.Store.LPushX].
func (c *Client) LPushX(key string, values ...string) (int, error) {
	return c.push("LPUSHX", key, values)
}

// RPushX is [kv.Store.RPushX].
func (c *Client) RPushX(key string, values ...string) (int, error) {
	return c.push("RPUSHX", key, values)
}

func (c *Client) push(command, key string, values []string) (int, error) {
	return c.write(command, key).unless(check.Some(len(values), "values")).each(values).int()
}

// LPop is [kv.Store.LPop].
func (c *Client) LPop(key string) (string, error) { return c.write("LPOP", key).text() }

// RPop is [kv.Store.RPop].
func (c *Client) RPop(key string) (string, error) { return c.write("RPOP", key).text() }

// LPopN is [kv.Store.LPopN].
func (c *Client) LPopN(key string, count int) ([]string, error) {
	return c.write("LPOP", key).count(count).texts()
}

// RPopN is [kv.Store.RPopN].
func (c *Client) RPopN(key string, count int) ([]string, error) {
	return c.write("RPOP", key).count(count).texts()
}

// LLen is [kv.Store.LLen].
func (c *Client) LLen(key string) (int, error) { return c.read("LLEN", key).int() }

// LIndex is [kv.Store.LIndex].
func (c *Client) LIndex(key string, index int) (string, error) {
	return c.read("LINDEX", key).arg(index).text()
}

// LSet is [kv.Store.LSet].
func (c *Client) LSet(key string, index int, value string) error {
	// Redis 8 and Valkey heed only the low 32 bits, and would overwrite some other element.
	index = min(max(index, math.MinInt32), math.MaxInt32)
	return c.write("LSET", key).arg(index, value).done()
}

// LRange is [kv.Store.LRange].
func (c *Client) LRange(key string, start, stop int) ([]string, error) {
	return c.read("LRANGE", key).arg(start, stop).texts()
}

// LTrim is [kv.Store.LTrim].
func (c *Client) LTrim(key string, start, stop int) error {
	return c.write("LTRIM", key).arg(start, stop).done()
}

// LInsertBefore is [kv.Store.LInsertBefore].
func (c *Client) LInsertBefore(key, pivot, value string) (int, error) {
	return c.linsert(key, "BEFORE", pivot, value)
}

// LInsertAfter is [kv.Store.LInsertAfter].
func (c *Client) LInsertAfter(key, pivot, value string) (int, error) {
	return c.linsert(key, "AFTER", pivot, value)
}

func (c *Client) linsert(key, side, pivot, value string) (int, error) {
	n, err := c.write("LINSERT", key).arg(side, pivot, value).int()
	if err == nil && n <= 0 {
		return 0, kv.ErrNotFound
	}
	return n, err
}

// LRem is [kv.Store.LRem].
func (c *Client) LRem(key string, count int, value string) (int, error) {
	return c.write("LREM", key).arg(clamp(count), value).int()
}

// LPos is [kv.Store.LPos].
func (c *Client) LPos(key, value string) (int, error) { return c.read("LPOS", key).arg(value).int() }

// LMove is [kv.Store.LMove].
func (c *Client) LMove(key, to string, from, onto kv.End) (string, error) {
	return c.write("LMOVE", key, to).ends(from, onto).text()
}

func (r *request) ends(from, onto kv.End) *request {
	return r.unless(check.Ends(from, onto)).arg(endWords[from&1], endWords[onto&1])
}

var endWords = [...]string{kv.Left: "LEFT", kv.Right: "RIGHT"}

// BLPop is [kv.Store.BLPop]. It may go on for 0.2 s after ctx has ended, and returns an element
// that comes meanwhile.
func (c *Client) BLPop(ctx context.Context, keys ...string) (key, value string, err error) {
	return c.bpop(ctx, "BLPOP", keys, kv.Left)
}

// BRPop is like [Client.BLPop], from the right.
func (c *Client) BRPop(ctx context.Context, keys ...string) (key, value string, err error) {
	return c.bpop(ctx, "BRPOP", keys, kv.Right)
}

func (c *Client) bpop(ctx context.Context, name string, keys []string, end kv.End) (key, value string, err error) {
	pop := func(r *request) error {
		p, err := send(r.as(name).counted(keys).arg(endWords[end]), newPopped(redis.NewKeyValuesCmd))
		key, value = p.key, p.element
		return err
	}
	err = c.await(ctx, name, keys,
		func(c *Client) error { return pop(c.write("LMPOP")) },
		func(c *Client) error { return pop(c.write("BLMPOP").arg(blockSeconds)) })
	return key, value, err
}

// BLMove is [kv.Store.BLMove], and ends as [Client.BLPop] does.
func (c *Client) BLMove(ctx context.Context, key, to string, from, onto kv.End) (value string, err error) {
	move := func(r *request) (err error) {
		value, err = r.as("BLMOVE").text()
		return err
	}
	err = c.await(ctx, "BLMOVE", []string{key},
		func(c *Client) error { return move(c.write("LMOVE", key, to).ends(from, onto)) },
		func(c *Client) error { return move(c.write("BLMOVE", key, to).ends(from, onto).arg(blockSeconds)) })
	return value, err
}
