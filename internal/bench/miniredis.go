package main

import (
	"strconv"

	"github.com/alicebob/miniredis/v2"
	"github.com/tidwall/buntdb"
)

func init() {
	register(suite{
		name: "miniredis",
		about: "The point calls that miniredis offers without a connection, on so many keys or on one collection of " +
			"that size. A row with a plus times the pair. Miniredis takes linear time or more in LPush, SCard and " +
			"SRandMember, which inflates the mean; its sorted set is a plain map, sorted only when read in order.",
		must: target{row: 5},
		goal: target{row: 10},
		run: func(b *bench) {
			calls := map[string]func(*miniredis.RedisDB) store{
				"key": miniKeyCalls, "string": miniStringCalls, "hash": miniHashCalls,
				"list": miniListCalls, "set": miniSetCalls, "zset": miniZSetCalls,
			}
			for _, size := range b.sizes(thousand, million) {
				for _, f := range pointFamilies {
					w := f.workload(size, mini(calls[f.name]))
					if f.name == "string" {
						w.contenders = append(w.contenders, contender{"buntdb", buntStringCalls})
					}
					b.compare(w)
				}
			}
		},
	})
}

// mini starts no server. It calls the database itself, which saves the lock that selecting one takes on each call.
func mini(calls func(*miniredis.RedisDB) store) contender {
	return contender{"miniredis", func() store { return calls(miniredis.NewMiniRedis().DB(0)) }}
}

func miniKeyCalls(db *miniredis.RedisDB) store {
	set := func(key string, _ int) bool {
		err := db.Set(key, numeral)
		db.SetTTL(key, longTTL)
		return err == nil
	}
	return store{
		fill: each(set),
		loops: map[string]loop{
			"Exists":  each(func(key string, _ int) bool { return db.Exists(key) }),
			"Type":    each(func(key string, _ int) bool { return db.Type(key) == "string" }),
			"TTL":     each(func(key string, _ int) bool { return db.TTL(key) > 0 }),
			"Expire":  each(func(key string, _ int) bool { db.SetTTL(key, longTTL); return true }),
			"Del+Set": each(func(key string, id int) bool { return db.Del(key) && set(key, id) }),
		},
	}
}

func miniStringCalls(db *miniredis.RedisDB) store {
	set := each(func(key string, _ int) bool { return db.Set(key, numeral) == nil })
	return store{
		fill: set,
		loops: map[string]loop{
			"Get":         each(func(key string, _ int) bool { return is(numeral)(db.Get(key)) }),
			"Set":         set,
			"Incr":        each(func(key string, _ int) bool { return positive(db.Incr(key, 1)) }),
			"IncrByFloat": each(func(key string, _ int) bool { return positive(db.Incrfloat(key, 0.1)) }),
		},
	}
}

func miniHashCalls(db *miniredis.RedisDB) store {
	set := func(field string, _ int) bool { db.HSet(collection, field, numeral); return true }
	return store{
		fill: each(set),
		loops: map[string]loop{
			"HGet":      each(func(field string, _ int) bool { return db.HGet(collection, field) == numeral }),
			"HSet":      each(set),
			"HDel+HSet": each(func(field string, id int) bool { db.HDel(collection, field); return set(field, id) }),
			"HIncrBy":   each(func(field string, _ int) bool { return positive(db.HIncr(collection, field, 1)) }),
		},
	}
}

func miniListCalls(db *miniredis.RedisDB) store {
	push := func(value string, _ int) bool { return positive(db.Push(collection, value)) }
	return store{
		fill: each(push),
		loops: map[string]loop{
			"RPush+LPop": each(func(value string, id int) bool { return push(value, id) && present(db.Lpop(collection)) }),
			"RPush+RPop": each(func(value string, id int) bool { return push(value, id) && is(value)(db.Pop(collection)) }),
			"LPush+RPop": each(func(value string, _ int) bool {
				return positive(db.Lpush(collection, value)) && present(db.Pop(collection))
			}),
		},
	}
}

func miniSetCalls(db *miniredis.RedisDB) store {
	add := func(member string, _ int) bool { return is(1)(db.SetAdd(collection, member)) }
	return store{
		fill: each(add),
		loops: map[string]loop{
			"SIsMember":   each(func(member string, _ int) bool { return is(true)(db.IsMember(collection, member)) }),
			"SAdd":        each(func(member string, _ int) bool { return is(0)(db.SetAdd(collection, member)) }),
			"SCard":       each(func(string, int) bool { return positive(db.SCard(collection)) }),
			"SRandMember": each(func(string, int) bool { return present(db.SRandMember(collection)) }),
			"SRem+SAdd": each(func(member string, id int) bool {
				return is(1)(db.SRem(collection, member)) && add(member, id)
			}),
		},
	}
}

func miniZSetCalls(db *miniredis.RedisDB) store {
	add := func(member string, id int) bool { return is(true)(db.ZAdd(collection, float64(id), member)) }
	var score wanderingScore
	return store{
		fill: each(add),
		loops: map[string]loop{
			"ZScore": each(func(member string, id int) bool { return is(float64(id))(db.ZScore(collection, member)) }),
			"ZRem+ZAdd": each(func(member string, id int) bool {
				return is(true)(db.ZRem(collection, member)) && add(member, id)
			}),
			"ZAdd": each(func(member string, id int) bool { return is(false)(db.ZAdd(collection, score.near(id), member)) }),
		},
	}
}

// buntStringCalls has no file and no secondary index. Each call is a transaction, the only way in.
func buntStringCalls() store {
	db := orPanic(buntdb.Open(":memory:"))
	get := func(key string) (value string, err error) {
		err = db.View(func(tx *buntdb.Tx) error {
			value, err = tx.Get(key)
			return err
		})
		return value, err
	}
	set := each(func(key string, _ int) bool {
		return db.Update(func(tx *buntdb.Tx) error {
			_, _, err := tx.Set(key, numeral, nil)
			return err
		}) == nil
	})
	return store{
		fill: set,
		loops: map[string]loop{
			"Get": each(func(key string, _ int) bool { return is(numeral)(get(key)) }),
			"Set": set,
			"Incr": each(func(key string, _ int) bool {
				return db.Update(func(tx *buntdb.Tx) error { return buntIncr(tx, key) }) == nil
			}),
		},
		close: func() { db.Close() },
	}
}

func buntIncr(tx *buntdb.Tx, key string) error {
	value, err := tx.Get(key)
	if err != nil {
		return err
	}
	n, err := strconv.Atoi(value)
	if err != nil {
		return err
	}
	_, _, err = tx.Set(key, strconv.Itoa(n+1), nil)
	return err
}
