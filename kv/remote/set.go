package remote

import (
	"iter"
	"math"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/check"
)

// SAdd is [kv.Store.SAdd].
func (c *Client) SAdd(key string, members ...string) (int, error) {
	return c.write("SADD", key).members(members).int()
}

// SRem is [kv.Store.SRem].
func (c *Client) SRem(key string, members ...string) (int, error) {
	return c.write("SREM", key).members(members).int()
}

// SIsMember is [kv.Store.SIsMember].
func (c *Client) SIsMember(key, member string) (bool, error) {
	return c.read("SISMEMBER", key).arg(member).bool()
}

// SMIsMember is [kv.Store.SMIsMember].
func (c *Client) SMIsMember(key string, members ...string) ([]bool, error) {
	return send(c.read("SMISMEMBER", key).members(members), redis.NewBoolSliceCmd)
}

// SCard is [kv.Store.SCard].
func (c *Client) SCard(key string) (int, error) { return c.read("SCARD", key).int() }

// SMembers is [kv.Store.SMembers].
func (c *Client) SMembers(key string) ([]string, error) { return c.read("SMEMBERS", key).texts() }

// SRandMember is [kv.Store.SRandMember].
func (c *Client) SRandMember(key string) (string, error) { return c.read("SRANDMEMBER", key).text() }

// SRandMemberN is [kv.Store.SRandMemberN].
func (c *Client) SRandMemberN(key string, count int) ([]string, error) {
	return c.read("SRANDMEMBER", key).sample(count).texts()
}

// SPop is [kv.Store.SPop].
func (c *Client) SPop(key string) (string, error) { return c.write("SPOP", key).text() }

// SPopN is [kv.Store.SPopN].
func (c *Client) SPopN(key string, count int) ([]string, error) {
	return c.write("SPOP", key).count(count).texts()
}

// count adds a number of elements to pop.
func (r *request) count(count int) *request { return r.unless(check.Count(count)).arg(clamp(count)) }

// sample adds a number of elements to pick.
func (r *request) sample(count int) *request { return r.unless(check.Sample(count)).arg(clamp(count)) }

// clamp keeps a count within what a server accepts, which is more than any collection holds.
func clamp(count int) int64 { return min(max(int64(count), -math.MaxInt64/4), math.MaxInt64/4) }

// SMove is [kv.Store.SMove].
func (c *Client) SMove(key, to, member string) (bool, error) {
	return c.write("SMOVE", key, to).arg(member).bool()
}

// SInter is [kv.Store.SInter].
func (c *Client) SInter(keys ...string) ([]string, error) {
	return c.read("SINTER", keys...).someKeys(keys).texts()
}

// SUnion is [kv.Store.SUnion].
func (c *Client) SUnion(keys ...string) ([]string, error) {
	return c.read("SUNION", keys...).someKeys(keys).texts()
}

// SDiff is [kv.Store.SDiff].
func (c *Client) SDiff(keys ...string) ([]string, error) {
	return c.read("SDIFF", keys...).someKeys(keys).texts()
}

// SInterCard is [kv.Store.SInterCard].
func (c *Client) SInterCard(keys ...string) (int, error) {
	return c.read("SINTERCARD").counted(keys).int()
}

// SInterStore is [kv.Store.SInterStore].
func (c *Client) SInterStore(dst string, keys ...string) (int, error) {
	return c.storeSet("SINTERSTORE", dst, keys)
}

// SUnionStore is [kv.Store.SUnionStore].
func (c *Client) SUnionStore(dst string, keys ...string) (int, error) {
	return c.storeSet("SUNIONSTORE", dst, keys)
}

// SDiffStore is [kv.Store.SDiffStore].
func (c *Client) SDiffStore(dst string, keys ...string) (int, error) {
	return c.storeSet("SDIFFSTORE", dst, keys)
}

func (c *Client) storeSet(command, dst string, keys []string) (int, error) {
	return c.write(command, dst).someKeys(keys).key(keys...).int()
}

// SScan is [kv.Store.SScan].
func (c *Client) SScan(key string) iter.Seq2[string, error] {
	return scan(c.read("SSCAN", key), nil, 1, func(member []string) string { return member[0] })
}
