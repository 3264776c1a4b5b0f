package main

import (
	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

// This file holds Quintet's point calls, a store for each command family, for the suites that compare them. They
// call *kv.Store and not an interface, through which variadic arguments would escape to the heap.

const (
	collection = "collection:1" // the key of a store's only collection
	numeral    = "100"          // a value that can be incremented
)

// A pointFamily is the point calls on one kind of data.
type pointFamily struct {
	name  string
	width int
	ours  func() store
	rows  []row
}

var pointFamilies = []pointFamily{
	{"key", keyWidth, quintetKeyCalls, shuffledRows("Exists", "Type", "TTL", "Expire", "Del+Set")},
	{"string", keyWidth, quintetStringCalls, shuffledRows("Get", "Set", "Incr", "IncrByFloat")},
	{"hash", memberWidth, quintetHashCalls, shuffledRows("HGet", "HSet", "HDel+HSet", "HIncrBy")},
	{"list", valueWidth, quintetListCalls, shuffledRows("RPush+LPop", "RPush+RPop", "LPush+RPop")},
	{"set", memberWidth, quintetSetCalls, shuffledRows("SIsMember", "SAdd", "SRem+SAdd", "SCard", "SRandMember")},
	{"zset", memberWidth, quintetZSetCalls, shuffledRows("ZScore", "ZRem+ZAdd", "ZAdd")},
}

func (f pointFamily) workload(size int, peer contender) workload {
	return workload{
		label:      sizeLabel(size),
		entries:    keyspace{size, f.width},
		rows:       f.rows,
		contenders: []contender{{quintet, f.ours}, peer},
	}
}

func quintetKeyCalls() store {
	s := kv.New()
	set := func(key string, _ int) bool { return s.Set(key, numeral, expire.After(longTTL)) == nil }
	return store{
		fill: each(set),
		loops: map[string]loop{
			"Exists":  each(func(key string, _ int) bool { return is(1)(s.Exists(key)) }),
			"Type":    each(func(key string, _ int) bool { return is(kv.KindString)(s.Type(key)) }),
			"TTL":     each(func(key string, _ int) bool { return positive(s.TTL(key)) }),
			"Expire":  each(func(key string, _ int) bool { return is(true)(s.Expire(key, longTTL)) }),
			"Del+Set": each(func(key string, id int) bool { return is(1)(s.Del(key)) && set(key, id) }),
		},
		close: func() { s.Close() },
	}
}

func quintetStringCalls() store {
	s := kv.New()
	set := each(func(key string, _ int) bool { return s.Set(key, numeral) == nil })
	return store{
		fill: set,
		loops: map[string]loop{
			"Get":         each(func(key string, _ int) bool { return is(numeral)(s.Get(key)) }),
			"Set":         set,
			"Incr":        each(func(key string, _ int) bool { return positive(s.Incr(key)) }),
			"IncrByFloat": each(func(key string, _ int) bool { return positive(s.IncrByFloat(key, 0.1)) }),
		},
		close: func() { s.Close() },
	}
}

func quintetHashCalls() store {
	s := kv.New()
	add := func(field string, _ int) bool { return is(true)(s.HSet(collection, field, numeral)) }
	return store{
		fill: each(add),
		loops: map[string]loop{
			"HGet":      each(func(field string, _ int) bool { return is(numeral)(s.HGet(collection, field)) }),
			"HSet":      each(func(field string, _ int) bool { return is(false)(s.HSet(collection, field, numeral)) }),
			"HDel+HSet": each(func(field string, id int) bool { return is(1)(s.HDel(collection, field)) && add(field, id) }),
			"HIncrBy":   each(func(field string, _ int) bool { return positive(s.HIncrBy(collection, field, 1)) }),
		},
		close: func() { s.Close() },
	}
}

func quintetListCalls() store {
	s := kv.New()
	push := func(value string, _ int) bool { return positive(s.RPush(collection, value)) }
	return store{
		fill: each(push),
		loops: map[string]loop{
			"RPush+LPop": each(func(value string, id int) bool { return push(value, id) && present(s.LPop(collection)) }),
			"RPush+RPop": each(func(value string, id int) bool { return push(value, id) && is(value)(s.RPop(collection)) }),
			"LPush+RPop": each(func(value string, _ int) bool {
				return positive(s.LPush(collection, value)) && present(s.RPop(collection))
			}),
		},
		close: func() { s.Close() },
	}
}

func quintetSetCalls() store {
	s := kv.New()
	add := func(member string, _ int) bool { return is(1)(s.SAdd(collection, member)) }
	return store{
		fill: each(add),
		loops: map[string]loop{
			"SIsMember":   each(func(member string, _ int) bool { return is(true)(s.SIsMember(collection, member)) }),
			"SAdd":        each(func(member string, _ int) bool { return is(0)(s.SAdd(collection, member)) }),
			"SCard":       each(func(string, int) bool { return positive(s.SCard(collection)) }),
			"SRandMember": each(func(string, int) bool { return present(s.SRandMember(collection)) }),
			"SRem+SAdd": each(func(member string, id int) bool {
				return is(1)(s.SRem(collection, member)) && add(member, id)
			}),
		},
		close: func() { s.Close() },
	}
}

func quintetZSetCalls() store {
	s := kv.New()
	add := func(member string, id int) bool { return is(true)(s.ZAdd(collection, float64(id), member)) }
	var score wanderingScore
	return store{
		fill: each(add),
		loops: map[string]loop{
			"ZScore": each(func(member string, id int) bool { return is(float64(id))(s.ZScore(collection, member)) }),
			"ZRem+ZAdd": each(func(member string, id int) bool {
				return is(1)(s.ZRem(collection, member)) && add(member, id)
			}),
			"ZAdd": each(func(member string, id int) bool { return is(false)(s.ZAdd(collection, score.near(id), member)) }),
		},
		close: func() { s.Close() },
	}
}

// A wanderingScore makes sure that setting a member's score again changes it.
type wanderingScore struct{ calls int }

func (w *wanderingScore) near(id int) float64 {
	w.calls++
	return float64(id+w.calls%97) + 0.5
}
