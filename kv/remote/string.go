package remote

import (
	"errors"
	"maps"
	"slices"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/str"
)

// Get is [kv.Store.Get].
func (c *Client) Get(key string) (string, error) { return c.read("GET", key).text() }

// Set is [kv.Store.Set].
func (c *Client) Set(key, value string, exp ...expire.Rule) error {
	return c.set("SET", key, value, exp).done()
}

// SetNX is [kv.Store.SetNX].
func (c *Client) SetNX(key, value string, exp ...expire.Rule) (bool, error) {
	return c.set("SETNX", key, value, exp).arg("NX").bool()
}

// SetXX is [kv.Store.SetXX].
func (c *Client) SetXX(key, value string, exp ...expire.Rule) (bool, error) {
	return c.set("SETXX", key, value, exp).arg("XX").bool()
}

// GetSet is [kv.Store.GetSet].
func (c *Client) GetSet(key, value string, exp ...expire.Rule) (old string, found bool, err error) {
	if old, err = c.set("GETSET", key, value, exp).arg("GET").text(); errors.Is(err, kv.ErrNotFound) {
		return "", false, nil
	}
	return old, err == nil, err
}

func (c *Client) set(name, key, value string, exp []expire.Rule) *request {
	return c.write("SET", key).as(name).arg(value).rule(exp, expire.Never)
}

// GetDel is [kv.Store.GetDel].
func (c *Client) GetDel(key string) (string, error) { return c.write("GETDEL", key).text() }

// GetEx is [kv.Store.GetEx].
func (c *Client) GetEx(key string, exp expire.Rule) (string, error) {
	switch exp {
	case expire.Keep:
		return c.read("GET", key).as("GETEX").text()
	case expire.Never:
		return c.write("GETEX", key).arg("PERSIST").text()
	}
	return c.write("GETEX", key).rule([]expire.Rule{exp}, exp).text()
}

// MGet is [kv.Store.MGet].
func (c *Client) MGet(keys ...string) (map[string]string, error) {
	return byName(c.read("MGET", keys...).someKeys(keys), keys, textOf)
}

// MSet is [kv.Store.MSet].
func (c *Client) MSet(values map[string]string, exp ...expire.Rule) error {
	return c.mset("MSET", values, exp).done()
}

// MSetNX is [kv.Store.MSetNX].
func (c *Client) MSetNX(values map[string]string, exp ...expire.Rule) (bool, error) {
	return c.mset("MSETNX", values, exp).bool()
}

func (c *Client) mset(command string, values map[string]string, exp []expire.Rule) *request {
	keys := slices.Collect(maps.Keys(values))
	if len(exp) == 0 {
		r := c.write(command).someKeys(keys)
		for _, key := range keys {
			r.key(key).arg(values[key])
		}
		return r
	}
	r := c.run(command, msetScript, keys...).arg(command == "MSETNX")
	for _, key := range keys {
		r.arg(values[key])
	}
	return r.rule(exp, expire.Never)
}

// Append is [kv.Store.Append].
func (c *Client) Append(key, value string) (int, error) {
	return c.write("APPEND", key).arg(value).int()
}

// StrLen is [kv.Store.StrLen].
func (c *Client) StrLen(key string) (int, error) { return c.read("STRLEN", key).int() }

// GetRange is [kv.Store.GetRange].
func (c *Client) GetRange(key string, start, end int) (string, error) {
	return c.read("GETRANGE", key).arg(start, end).text()
}

// SetRange is [kv.Store.SetRange].
func (c *Client) SetRange(key string, offset int, value string) (int, error) {
	return c.write("SETRANGE", key).unless(str.CheckWrite(offset, 0)).arg(offset, value).int()
}

// CompareAndSwap is [kv.Store.CompareAndSwap].
func (c *Client) CompareAndSwap(key, old, value string, exp ...expire.Rule) (bool, error) {
	return c.run("CAS", swapScript, key).arg(old, value).rule(exp, expire.Keep).bool()
}

// CompareAndDelete is [kv.Store.CompareAndDelete].
func (c *Client) CompareAndDelete(key, old string) (bool, error) {
	return c.run("CAD", deleteScript, key).arg(old).bool()
}

// Incr is [kv.Store.Incr].
func (c *Client) Incr(key string, exp ...expire.Rule) (int64, error) {
	return c.incr("INCRBY", key, 1, exp).as("INCR").int64()
}

// Decr is [kv.Store.Decr].
func (c *Client) Decr(key string, exp ...expire.Rule) (int64, error) {
	return c.incr("INCRBY", key, -1, exp).as("DECR").int64()
}

// IncrBy is [kv.Store.IncrBy].
func (c *Client) IncrBy(key string, delta int64, exp ...expire.Rule) (int64, error) {
	return c.incr("INCRBY", key, delta, exp).int64()
}

// DecrBy is [kv.Store.DecrBy].
func (c *Client) DecrBy(key string, delta int64, exp ...expire.Rule) (int64, error) {
	return c.incr("DECRBY", key, delta, exp, check.Decrement(delta)).int64()
}

// IncrByFloat is [kv.Store.IncrByFloat].
func (c *Client) IncrByFloat(key string, delta float64, exp ...expire.Rule) (float64, error) {
	return c.incr("INCRBYFLOAT", key, number(delta), exp, check.Increment(delta)).sum()
}

// incr reports a bad delta before a bad rule, as a store does.
func (c *Client) incr(command, key string, delta any, exp []expire.Rule, badDelta ...error) *request {
	if !setsDeadline(exp) {
		return c.write(command, key).unless(badDelta...).arg(delta)
	}
	return c.run(command, incrScript, key).unless(badDelta...).arg(command, delta).rule(exp, expire.Keep)
}

// Take is [kv.Store.Take].
func (c *Client) Take(key string, n int64) (left int64, ok bool, err error) {
	reply, err := c.run("TAKE", takeScript, key).unless(check.Amount(n)).arg(n).integers()
	if err != nil {
		return 0, false, err
	}
	return reply[0], reply[1] == 1, nil
}
