package kv

import (
	"context"
	"iter"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/zset"
)

// Commands is what every back end does: a [*Store], a transaction, or a client of
// a server. Each method is documented on [Store]. The interface may gain methods,
// so embed it to wrap it.
type Commands interface {
	KeyCommands
	StringCommands
	HashCommands
	ListCommands
	SetCommands
	ZSetCommands

	// WithContext returns the same back end, with its network calls bounded by ctx. A wrapper
	// should override it to return a wrapper of its own type.
	WithContext(ctx context.Context) Commands
}

// KeyCommands work on keys of any kind.
type KeyCommands interface {
	Del(keys ...string) (int, error)
	Exists(keys ...string) (int, error)
	Type(key string) (Kind, error)
	Rename(key, to string) error
	RenameNX(key, to string) (bool, error)
	Copy(key, to string, replace bool) (bool, error)
	Keys(pattern string) ([]string, error)
	Scan(pattern string) iter.Seq2[string, error]
	RandomKey() (string, error)
	DBSize() (int, error)
	FlushDB() error
	Expire(key string, ttl time.Duration, cond ...Cond) (bool, error)
	ExpireAt(key string, t time.Time, cond ...Cond) (bool, error)
	TTL(key string) (time.Duration, error)
	ExpireTime(key string) (time.Time, error)
	Persist(key string) (bool, error)
}

// StringCommands work on strings and counters.
type StringCommands interface {
	Get(key string) (string, error)
	Set(key, value string, exp ...expire.Rule) error
	SetNX(key, value string, exp ...expire.Rule) (bool, error)
	SetXX(key, value string, exp ...expire.Rule) (bool, error)
	GetSet(key, value string, exp ...expire.Rule) (old string, found bool, err error)
	GetDel(key string) (string, error)
	GetEx(key string, exp expire.Rule) (string, error)
	MGet(keys ...string) (map[string]string, error)
	MSet(values map[string]string, exp ...expire.Rule) error
	MSetNX(values map[string]string, exp ...expire.Rule) (bool, error)
	Append(key, value string) (int, error)
	StrLen(key string) (int, error)
	GetRange(key string, start, end int) (string, error)
	SetRange(key string, offset int, value string) (int, error)
	Incr(key string, exp ...expire.Rule) (int64, error)
	Decr(key string, exp ...expire.Rule) (int64, error)
	IncrBy(key string, delta int64, exp ...expire.Rule) (int64, error)
	DecrBy(key string, delta int64, exp ...expire.Rule) (int64, error)
	IncrByFloat(key string, delta float64, exp ...expire.Rule) (float64, error)
	Take(key string, n int64) (left int64, ok bool, err error)
	CompareAndSwap(key, old, value string, exp ...expire.Rule) (bool, error)
	CompareAndDelete(key, old string) (bool, error)
}

// HashCommands work on hashes.
type HashCommands interface {
	HSet(key, field, value string) (added bool, err error)
	HSetNX(key, field, value string) (bool, error)
	HMSet(key string, values map[string]string) (added int, err error)
	HGet(key, field string) (string, error)
	HMGet(key string, fields ...string) (map[string]string, error)
	HGetAll(key string) (map[string]string, error)
	HDel(key string, fields ...string) (int, error)
	HExists(key, field string) (bool, error)
	HLen(key string) (int, error)
	HStrLen(key, field string) (int, error)
	HKeys(key string) ([]string, error)
	HVals(key string) ([]string, error)
	HIncrBy(key, field string, delta int64) (int64, error)
	HIncrByFloat(key, field string, delta float64) (float64, error)
	HRandField(key string, count int) ([]string, error)
	HScan(key string) iter.Seq2[hash.Entry[string, string], error]
}

// ListCommands work on lists.
type ListCommands interface {
	LPush(key string, values ...string) (int, error)
	RPush(key string, values ...string) (int, error)
	LPushX(key string, values ...string) (int, error)
	RPushX(key string, values ...string) (int, error)
	LPop(key string) (string, error)
	RPop(key string) (string, error)
	LPopN(key string, count int) ([]string, error)
	RPopN(key string, count int) ([]string, error)
	LLen(key string) (int, error)
	LIndex(key string, index int) (string, error)
	LSet(key string, index int, value string) error
	LRange(key string, start, stop int) ([]string, error)
	LTrim(key string, start, stop int) error
	LInsertBefore(key, pivot, value string) (int, error)
	LInsertAfter(key, pivot, value string) (int, error)
	LRem(key string, count int, value string) (int, error)
	LPos(key, value string) (int, error)
	LMove(key, to string, from, onto End) (string, error)
	BLPop(ctx context.Context, keys ...string) (key, value string, err error)
	BRPop(ctx context.Context, keys ...string) (key, value string, err error)
	BLMove(ctx context.Context, key, to string, from, onto End) (string, error)
}

// SetCommands work on sets.
type SetCommands interface {
	SAdd(key string, members ...string) (int, error)
	SRem(key string, members ...string) (int, error)
	SIsMember(key, member string) (bool, error)
	SMIsMember(key string, members ...string) ([]bool, error)
	SCard(key string) (int, error)
	SMembers(key string) ([]string, error)
	SRandMember(key string) (string, error)
	SRandMemberN(key string, count int) ([]string, error)
	SPop(key string) (string, error)
	SPopN(key string, count int) ([]string, error)
	SMove(key, to, member string) (bool, error)
	SInter(keys ...string) ([]string, error)
	SUnion(keys ...string) ([]string, error)
	SDiff(keys ...string) ([]string, error)
	SInterCard(keys ...string) (int, error)
	SInterStore(dst string, keys ...string) (int, error)
	SUnionStore(dst string, keys ...string) (int, error)
	SDiffStore(dst string, keys ...string) (int, error)
	SScan(key string) iter.Seq2[string, error]
}

// ZSetCommands work on sorted sets.
type ZSetCommands interface {
	ZAdd(key string, score float64, member string) (added bool, err error)
	ZAddIf(key string, cond Cond, score float64, member string) (changed bool, err error)
	ZAddMany(key string, entries ...Z) (added int, err error)
	ZIncrBy(key string, delta float64, member string) (float64, error)
	ZRem(key string, members ...string) (int, error)
	ZScore(key, member string) (float64, error)
	ZMScore(key string, members ...string) (map[string]float64, error)
	ZCard(key string) (int, error)
	ZCount(key string, min, max float64) (int, error)
	ZLexCount(key string, min, max zset.Bound[string]) (int, error)
	ZRank(key, member string) (int, error)
	ZRevRank(key, member string) (int, error)
	ZRange(key string, start, stop int) ([]Z, error)
	ZRevRange(key string, start, stop int) ([]Z, error)
	ZRangeByScore(key string, min, max float64, offset, count int) ([]Z, error)
	ZRevRangeByScore(key string, max, min float64, offset, count int) ([]Z, error)
	ZRangeByLex(key string, min, max zset.Bound[string], offset, count int) ([]Z, error)
	ZRevRangeByLex(key string, max, min zset.Bound[string], offset, count int) ([]Z, error)
	ZRemRangeByRank(key string, start, stop int) (int, error)
	ZRemRangeByScore(key string, min, max float64) (int, error)
	ZRemRangeByLex(key string, min, max zset.Bound[string]) (int, error)
	ZPopMin(key string, count int) ([]Z, error)
	ZPopMax(key string, count int) ([]Z, error)
	BZPopMin(ctx context.Context, keys ...string) (key string, z Z, err error)
	BZPopMax(ctx context.Context, keys ...string) (key string, z Z, err error)
	ZRandMember(key string, count int) ([]Z, error)
	ZUnionStore(dst string, c Combine) (int, error)
	ZInterStore(dst string, c Combine) (int, error)
	ZDiffStore(dst string, keys ...string) (int, error)
	ZScan(key string) iter.Seq2[Z, error]
}
