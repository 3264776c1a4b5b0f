package main

import (
	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

// serverCalls has the rows of each of pointFamilies.
var serverCalls = map[string]serverFamily{
	"key": {
		func(p redis.Pipeliner, name string, _ int) { p.Set(background, name, numeral, longTTL) },
		func(r *redis.Client, c kv.Commands) map[string]twoWays {
			return map[string]twoWays{
				"Exists": {
					func(e item) bool { return r.Exists(background, e.name).Val() == 1 },
					func(e item) bool { return is(1)(c.Exists(e.name)) },
				},
				"Type": {
					func(e item) bool { return r.Type(background, e.name).Val() == "string" },
					func(e item) bool { return is(kv.KindString)(c.Type(e.name)) },
				},
				"TTL": {
					func(e item) bool { return r.PTTL(background, e.name).Val() > 0 },
					func(e item) bool { return positive(c.TTL(e.name)) },
				},
				"Expire": {
					func(e item) bool { return r.Expire(background, e.name, longTTL).Val() },
					func(e item) bool { return is(true)(c.Expire(e.name, longTTL)) },
				},
				"Del+Set": {
					func(e item) bool {
						return r.Del(background, e.name).Val() == 1 && r.Set(background, e.name, numeral, longTTL).Err() == nil
					},
					func(e item) bool { return is(1)(c.Del(e.name)) && c.Set(e.name, numeral, expire.After(longTTL)) == nil },
				},
			}
		},
	},
	"string": {
		func(p redis.Pipeliner, name string, _ int) { p.Set(background, name, numeral, 0) },
		func(r *redis.Client, c kv.Commands) map[string]twoWays {
			return map[string]twoWays{
				"Get": {
					func(e item) bool { return r.Get(background, e.name).Val() == numeral },
					func(e item) bool { return is(numeral)(c.Get(e.name)) },
				},
				"Set": {
					func(e item) bool { return r.Set(background, e.name, numeral, 0).Err() == nil },
					func(e item) bool { return c.Set(e.name, numeral) == nil },
				},
				"Incr": {
					func(e item) bool { return r.Incr(background, e.name).Val() > 0 },
					func(e item) bool { return positive(c.Incr(e.name)) },
				},
				"IncrByFloat": {
					func(e item) bool { return r.IncrByFloat(background, e.name, 0.1).Val() > 0 },
					func(e item) bool { return positive(c.IncrByFloat(e.name, 0.1)) },
				},
			}
		},
	},
	"hash": {
		func(p redis.Pipeliner, name string, _ int) { p.HSet(background, collection, name, numeral) },
		func(r *redis.Client, c kv.Commands) map[string]twoWays {
			return map[string]twoWays{
				"HGet": {
					func(e item) bool { return r.HGet(background, collection, e.name).Val() == numeral },
					func(e item) bool { return is(numeral)(c.HGet(collection, e.name)) },
				},
				"HSet": {
					func(e item) bool { return is[int64](0)(r.HSet(background, collection, e.name, numeral).Result()) },
					func(e item) bool { return is(false)(c.HSet(collection, e.name, numeral)) },
				},
				"HDel+HSet": {
					func(e item) bool {
						return r.HDel(background, collection, e.name).Val() == 1 && r.HSet(background, collection, e.name, numeral).Val() == 1
					},
					func(e item) bool {
						return is(1)(c.HDel(collection, e.name)) && is(true)(c.HSet(collection, e.name, numeral))
					},
				},
				"HIncrBy": {
					func(e item) bool { return r.HIncrBy(background, collection, e.name, 1).Val() > 0 },
					func(e item) bool { return positive(c.HIncrBy(collection, e.name, 1)) },
				},
			}
		},
	},
	"list": {
		func(p redis.Pipeliner, name string, _ int) { p.RPush(background, collection, name) },
		func(r *redis.Client, c kv.Commands) map[string]twoWays {
			return map[string]twoWays{
				"RPush+LPop": {
					func(e item) bool {
						return r.RPush(background, collection, e.name).Val() > 0 && r.LPop(background, collection).Val() != ""
					},
					func(e item) bool { return positive(c.RPush(collection, e.name)) && present(c.LPop(collection)) },
				},
				"RPush+RPop": {
					func(e item) bool {
						return r.RPush(background, collection, e.name).Val() > 0 && r.RPop(background, collection).Val() == e.name
					},
					func(e item) bool { return positive(c.RPush(collection, e.name)) && is(e.name)(c.RPop(collection)) },
				},
				"LPush+RPop": {
					func(e item) bool {
						return r.LPush(background, collection, e.name).Val() > 0 && r.RPop(background, collection).Val() != ""
					},
					func(e item) bool { return positive(c.LPush(collection, e.name)) && present(c.RPop(collection)) },
				},
			}
		},
	},
	"set": {
		func(p redis.Pipeliner, name string, _ int) { p.SAdd(background, collection, name) },
		func(r *redis.Client, c kv.Commands) map[string]twoWays {
			return map[string]twoWays{
				"SIsMember": {
					func(e item) bool { return r.SIsMember(background, collection, e.name).Val() },
					func(e item) bool { return is(true)(c.SIsMember(collection, e.name)) },
				},
				"SAdd": {
					func(e item) bool { return is[int64](0)(r.SAdd(background, collection, e.name).Result()) },
					func(e item) bool { return is(0)(c.SAdd(collection, e.name)) },
				},
				"SRem+SAdd": {
					func(e item) bool {
						return r.SRem(background, collection, e.name).Val() == 1 && r.SAdd(background, collection, e.name).Val() == 1
					},
					func(e item) bool { return is(1)(c.SRem(collection, e.name)) && is(1)(c.SAdd(collection, e.name)) },
				},
				"SCard": {
					func(item) bool { return r.SCard(background, collection).Val() > 0 },
					func(item) bool { return positive(c.SCard(collection)) },
				},
				"SRandMember": {
					func(item) bool { return r.SRandMember(background, collection).Val() != "" },
					func(item) bool { return present(c.SRandMember(collection)) },
				},
			}
		},
	},
	"zset": {
		func(p redis.Pipeliner, name string, id int) {
			p.ZAdd(background, collection, redis.Z{Score: float64(id), Member: name})
		},
		func(r *redis.Client, c kv.Commands) map[string]twoWays {
			var score wanderingScore
			add := func(score float64, e item) (int64, error) {
				return r.ZAdd(background, collection, redis.Z{Score: score, Member: e.name}).Result()
			}
			return map[string]twoWays{
				"ZScore": {
					func(e item) bool { return is(float64(e.id))(r.ZScore(background, collection, e.name).Result()) },
					func(e item) bool { return is(float64(e.id))(c.ZScore(collection, e.name)) },
				},
				"ZRem+ZAdd": {
					func(e item) bool {
						return r.ZRem(background, collection, e.name).Val() == 1 && positive(add(float64(e.id), e))
					},
					func(e item) bool {
						return is(1)(c.ZRem(collection, e.name)) && is(true)(c.ZAdd(collection, float64(e.id), e.name))
					},
				},
				"ZAdd": {
					func(e item) bool { return is[int64](0)(add(score.near(e.id), e)) },
					func(e item) bool { return is(false)(c.ZAdd(collection, score.near(e.id), e.name)) },
				},
			}
		},
	},
}
