package remote

import (
	"math"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/kv"
)

// millis rounds the positive d up to what a server counts.
func millis(d time.Duration) int64 { return int64((d-1)/time.Millisecond) + 1 }

// unixMillis rounds t down, to no earlier than a server accepts and no later than a store can hold.
func unixMillis(t time.Time) int64 {
	const last = math.MaxInt64 / 1_000_000
	return max(time.Unix(min(max(t.Unix(), 0), last), int64(t.Nanosecond())).UnixMilli(), 1)
}

// rule adds the one rule in exp, or else otherwise, as SET spells it.
func (r *request) rule(exp []expire.Rule, otherwise expire.Rule) *request {
	rule, err := check.Rule(exp, otherwise)
	if d, ok := rule.Duration(); ok {
		r.arg("PX", millis(d))
	} else if t, ok := rule.Time(); ok {
		r.arg("PXAT", unixMillis(t))
	} else if rule == expire.Keep {
		r.arg("KEEPTTL")
	}
	return r.unless(err)
}

// setsDeadline reports whether exp is more than no rule, Keep or Never.
func setsDeadline(exp []expire.Rule) bool {
	return len(exp) > 1 || len(exp) == 1 && exp[0] != expire.Keep && exp[0] != expire.Never
}

func (r *request) conds(conds ...kv.Cond) *request {
	all, err := check.Cond(conds...)
	for bit, word := range [...]string{kv.NX: "NX", kv.XX: "XX", kv.GT: "GT", kv.LT: "LT"} {
		if word != "" && all&kv.Cond(bit) != 0 {
			r.arg(word)
		}
	}
	return r.unless(err)
}

// Expire is [kv.Store.Expire], with ttl rounded up to a millisecond.
func (c *Client) Expire(key string, ttl time.Duration, cond ...kv.Cond) (bool, error) {
	return c.write("PEXPIRE", key).as("EXPIRE").unless(check.TTL(ttl)).arg(millis(ttl)).conds(cond...).bool()
}

// ExpireAt is [kv.Store.ExpireAt], by the server's clock and with t rounded down to a millisecond.
func (c *Client) ExpireAt(key string, t time.Time, cond ...kv.Cond) (bool, error) {
	return c.write("PEXPIREAT", key).as("EXPIREAT").arg(unixMillis(t)).conds(cond...).bool()
}

// Persist is [kv.Store.Persist].
func (c *Client) Persist(key string) (bool, error) { return c.write("PERSIST", key).bool() }

// TTL is [kv.Store.TTL], to a millisecond.
func (c *Client) TTL(key string) (time.Duration, error) {
	ms, ok, err := c.read("PTTL", key).as("TTL").deadline()
	switch {
	case !ok:
		return 0, err
	case ms > int64(math.MaxInt64/time.Millisecond):
		return math.MaxInt64, nil
	}
	return max(time.Duration(ms)*time.Millisecond, 1), nil
}

// ExpireTime is [kv.Store.ExpireTime], to a millisecond.
func (c *Client) ExpireTime(key string) (time.Time, error) {
	ms, ok, err := c.read("PEXPIRETIME", key).as("EXPIRETIME").deadline()
	if !ok {
		return time.Time{}, err
	}
	return time.UnixMilli(ms), nil
}

// deadline reads a reply that is -1 for no deadline and -2 for no key.
func (r *request) deadline() (ms int64, ok bool, err error) {
	if ms, err = r.int64(); ms == -2 {
		err = kv.ErrNotFound
	}
	return ms, err == nil && ms >= 0, err
}
