package kvtest

import "github.com/quintet/quintet/kv"

// A Trait is a property of a call. Traits combine with |.
type Trait uint16

// The traits.
const (
	Writes     Trait = 1 << iota // may change the store
	Blocks                       // may wait for an element, until its time-out
	WholeStore                   // reaches keys that it does not name
	Random                       // has several right answers
	Timed                        // answers or sets a deadline by the clock
	ByMember                     // is defined only where all scores are equal

	unordered // answers in no particular order
	millis    // answers in milliseconds
	fills     // adds elements, so the generator favours it
)

// A form is one way to write a command, and the method that it stands for.
//
// In the syntax, a word that names one of the slots stands for arguments, in
// the order that the method takes them. Any other word stands for itself.
type form struct {
	method string
	syntax string
	traits Trait
}

// A family is the forms that work on one kind of key, or on any.
type family struct {
	kinds []kv.Kind
	forms []form
}

var allKinds = []kv.Kind{kv.KindString, kv.KindHash, kv.KindList, kv.KindSet, kv.KindZSet}

// families holds every form. A line takes the first form that fits it.
var families = []family{
	{allKinds, keyForms},
	{[]kv.Kind{kv.KindString}, stringForms},
	{[]kv.Kind{kv.KindHash}, hashForms},
	{[]kv.Kind{kv.KindList}, listForms},
	{[]kv.Kind{kv.KindSet}, setForms},
	{[]kv.Kind{kv.KindZSet}, zsetForms},
}

var keyForms = []form{
	{"Del", "DEL keys", Writes},
	{"Exists", "EXISTS keys", 0},
	{"Type", "TYPE key", 0},
	{"Rename", "RENAME key key", Writes},
	{"RenameNX", "RENAMENX key key", Writes},
	{"Copy", "COPY key key replace", Writes},
	{"Keys", "KEYS pattern", WholeStore | unordered},
	{"Scan", "SCAN 0 MATCH pattern", WholeStore | unordered},
	{"RandomKey", "RANDOMKEY", WholeStore | Random},
	{"DBSize", "DBSIZE", WholeStore},
	{"FlushDB", "FLUSHDB", WholeStore | Writes},
	{"Expire", "EXPIRE key ttl conds", Writes | Timed},
	{"Expire", "PEXPIRE key ttl-ms conds", Writes | Timed},
	{"ExpireAt", "EXPIRE key lapsed conds", Writes},
	{"ExpireAt", "PEXPIRE key lapsed-ms conds", Writes},
	{"ExpireAt", "EXPIREAT key time conds", Writes},
	{"ExpireAt", "PEXPIREAT key time-ms conds", Writes},
	{"TTL", "TTL key", Timed},
	{"ExpireTime", "EXPIRETIME key", 0},
	{"ExpireTime", "PEXPIRETIME key", millis},
	{"Persist", "PERSIST key", Writes},
}

// Redis lacks TAKE, CAS and CAD, and rules on MSET and the counters.
var stringForms = []form{
	{"Get", "GET key", 0},
	{"Set", "SET key value rules", Writes | fills},
	{"SetNX", "SET key value NX rules", Writes},
	{"SetXX", "SET key value XX rules", Writes},
	{"GetSet", "SET key value GET rules", Writes},
	{"GetDel", "GETDEL key", Writes},
	{"GetEx", "GETEX key rule", Writes},
	{"MGet", "MGET keys", 0},
	{"MSet", "MSET key-values rules", Writes},
	{"MSetNX", "MSETNX key-values rules", Writes},
	{"Append", "APPEND key value", Writes},
	{"StrLen", "STRLEN key", 0},
	{"GetRange", "GETRANGE key index index", 0},
	{"SetRange", "SETRANGE key offset value", Writes},
	{"Incr", "INCR key rules", Writes},
	{"Decr", "DECR key rules", Writes},
	{"IncrBy", "INCRBY key delta rules", Writes},
	{"DecrBy", "DECRBY key delta rules", Writes},
	{"IncrByFloat", "INCRBYFLOAT key float rules", Writes},
	{"Take", "TAKE key delta", Writes},
	{"CompareAndSwap", "CAS key value value rules", Writes},
	{"CompareAndDelete", "CAD key value", Writes},
}

var hashForms = []form{
	{"HSet", "HSET key member value", Writes},
	{"HMSet", "HSET key field-values", Writes | fills},
	{"HSetNX", "HSETNX key member value", Writes},
	{"HGet", "HGET key member", 0},
	{"HMGet", "HMGET key members", 0},
	{"HGetAll", "HGETALL key", unordered},
	{"HDel", "HDEL key members", Writes},
	{"HExists", "HEXISTS key member", 0},
	{"HLen", "HLEN key", 0},
	{"HStrLen", "HSTRLEN key member", 0},
	{"HKeys", "HKEYS key", unordered},
	{"HVals", "HVALS key", unordered},
	{"HIncrBy", "HINCRBY key member delta", Writes},
	{"HIncrByFloat", "HINCRBYFLOAT key member float", Writes},
	{"HRandField", "HRANDFIELD key count", Random | unordered},
	{"HScan", "HSCAN key 0", unordered},
}

var listForms = []form{
	{"LPush", "LPUSH key members", Writes | fills},
	{"RPush", "RPUSH key members", Writes | fills},
	{"LPushX", "LPUSHX key members", Writes},
	{"RPushX", "RPUSHX key members", Writes},
	{"LPop", "LPOP key", Writes},
	{"RPop", "RPOP key", Writes},
	{"LPopN", "LPOP key count", Writes},
	{"RPopN", "RPOP key count", Writes},
	{"LLen", "LLEN key", 0},
	{"LIndex", "LINDEX key index", 0},
	{"LSet", "LSET key index member", Writes},
	{"LRange", "LRANGE key index index", 0},
	{"LTrim", "LTRIM key index index", Writes},
	{"LInsertBefore", "LINSERT key BEFORE member member", Writes},
	{"LInsertAfter", "LINSERT key AFTER member member", Writes},
	{"LRem", "LREM key count member", Writes},
	{"LPos", "LPOS key member", 0},
	{"LMove", "LMOVE key key end end", Writes},
	{"BLPop", "BLPOP keys timeout", Writes | Blocks},
	{"BRPop", "BRPOP keys timeout", Writes | Blocks},
	{"BLMove", "BLMOVE key key end end timeout", Writes | Blocks},
}

var setForms = []form{
	{"SAdd", "SADD key members", Writes | fills},
	{"SRem", "SREM key members", Writes},
	{"SIsMember", "SISMEMBER key member", 0},
	{"SMIsMember", "SMISMEMBER key members", 0},
	{"SCard", "SCARD key", 0},
	{"SMembers", "SMEMBERS key", unordered},
	{"SRandMember", "SRANDMEMBER key", Random},
	{"SRandMemberN", "SRANDMEMBER key count", Random | unordered},
	{"SPop", "SPOP key", Writes | Random},
	{"SPopN", "SPOP key count", Writes | Random | unordered},
	{"SMove", "SMOVE key key member", Writes},
	{"SInter", "SINTER keys", unordered},
	{"SUnion", "SUNION keys", unordered},
	{"SDiff", "SDIFF keys", unordered},
	{"SInterCard", "SINTERCARD counted-keys", 0},
	{"SInterStore", "SINTERSTORE key keys", Writes},
	{"SUnionStore", "SUNIONSTORE key keys", Writes},
	{"SDiffStore", "SDIFFSTORE key keys", Writes},
	{"SScan", "SSCAN key 0", unordered},
}

var zsetForms = []form{
	{"ZAdd", "ZADD key score member", Writes | fills},
	{"ZAddIf", "ZADD key cond CH score member", Writes},
	{"ZAddMany", "ZADD key entries", Writes | fills},
	{"ZIncrBy", "ZINCRBY key score member", Writes},
	{"ZRem", "ZREM key members", Writes},
	{"ZScore", "ZSCORE key member", 0},
	{"ZMScore", "ZMSCORE key members", 0},
	{"ZCard", "ZCARD key", 0},
	{"ZCount", "ZCOUNT key min max", 0},
	{"ZLexCount", "ZLEXCOUNT key first last", ByMember},
	{"ZRank", "ZRANK key member", 0},
	{"ZRevRank", "ZREVRANK key member", 0},
	{"ZRange", "ZRANGE key index index WITHSCORES", 0},
	{"ZRevRange", "ZREVRANGE key index index WITHSCORES", 0},
	{"ZRangeByScore", "ZRANGEBYSCORE key min max WITHSCORES limit", 0},
	{"ZRevRangeByScore", "ZREVRANGEBYSCORE key max min WITHSCORES limit", 0},
	{"ZRangeByLex", "ZRANGEBYLEX key first last limit", ByMember},
	{"ZRevRangeByLex", "ZREVRANGEBYLEX key last first limit", ByMember},
	{"ZRemRangeByRank", "ZREMRANGEBYRANK key index index", Writes},
	{"ZRemRangeByScore", "ZREMRANGEBYSCORE key min max", Writes},
	{"ZRemRangeByLex", "ZREMRANGEBYLEX key first last", Writes | ByMember},
	{"ZPopMin", "ZPOPMIN key count", Writes},
	{"ZPopMax", "ZPOPMAX key count", Writes},
	{"BZPopMin", "BZPOPMIN keys timeout", Writes | Blocks},
	{"BZPopMax", "BZPOPMAX keys timeout", Writes | Blocks},
	{"ZRandMember", "ZRANDMEMBER key count WITHSCORES", Random | unordered},
	{"ZUnionStore", "ZUNIONSTORE key combine", Writes},
	{"ZInterStore", "ZINTERSTORE key combine", Writes},
	{"ZDiffStore", "ZDIFFSTORE key counted-keys", Writes},
	{"ZScan", "ZSCAN key 0", unordered},
}
