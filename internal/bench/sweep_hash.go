package main

import (
	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/kv"
)

func hashCommands(f fixture) []command {
	s, h, d := f.s, kv.TallyOf[word](f.s, collection), new(hash.Hash[string, string])
	words := f.fewWords()
	values, numbers := mapTo(f.few, numeral), mapTo(words, int64(1))
	return []command{
		{"fill", constant,
			func(e item) bool { return is(true)(s.HSet(collection, e.name, numeral)) },
			func(e item) bool { return is(true)(h.Set(e.word(), 1)) },
			func(e item) bool { return found(d.Set(e.name, numeral)) }},
		{"HGet", constant,
			func(e item) bool { return is(numeral)(s.HGet(collection, e.name)) },
			func(e item) bool { return positive(h.Get(e.word())) },
			func(e item) bool { return found(d.Get(e.name)) }},
		{"HMGet", constant,
			func(item) bool { return whole(s.HMGet(collection, f.few...)) },
			func(item) bool { return whole(h.MGet(words...)) }, nil},
		{"HExists", constant,
			func(e item) bool { return is(true)(s.HExists(collection, e.name)) },
			func(e item) bool { return is(true)(h.Has(e.word())) },
			func(e item) bool { return d.Has(e.name) }},
		{"HStrLen", constant, func(e item) bool { return is(len(numeral))(s.HStrLen(collection, e.name)) }, nil, nil},
		{"HRandField", constant,
			func(item) bool { return some(s.HRandField(collection, batch)) }, nil,
			func(item) bool { return len(d.Sample(batch)) == batch }},
		{"HSet", constant,
			func(e item) bool { return is(false)(s.HSet(collection, e.name, numeral)) },
			func(e item) bool { return is(false)(h.Set(e.word(), 1)) },
			func(e item) bool { return !found(d.Set(e.name, numeral)) }},
		{"HMSet", constant,
			func(item) bool { return is(0)(s.HMSet(collection, values)) },
			func(item) bool { return is(0)(h.MSet(numbers)) }, nil},
		{"HDel+HSetNX", constant,
			func(e item) bool {
				return is(1)(s.HDel(collection, e.name)) && is(true)(s.HSetNX(collection, e.name, numeral))
			},
			func(e item) bool { return is(1)(h.Rem(e.word())) && is(true)(h.SetNX(e.word(), 1)) },
			func(e item) bool { return found(d.Delete(e.name)) && found(d.Set(e.name, numeral)) }},
		{"HIncrBy", constant,
			func(e item) bool { return positive(s.HIncrBy(collection, e.name, 1)) },
			func(e item) bool { return positive(h.IncrBy(e.word(), 1)) }, nil},
		{"HIncrByFloat", constant, func(e item) bool { return positive(s.HIncrByFloat(collection, e.name, 0.1)) }, nil, nil},
		{"HLen", constant,
			func(item) bool { return is(f.size)(s.HLen(collection)) },
			func(item) bool { return is(f.size)(h.Len()) },
			func(item) bool { return d.Len() == f.size }},
		{"HGetAll", linear,
			func(item) bool { return len(orPanic(s.HGetAll(collection))) == f.size },
			func(item) bool { return len(orPanic(h.GetAll())) == f.size },
			func(item) bool { return len(d.Map()) == f.size }},
		{"HKeys", linear,
			func(item) bool { return all[string](f)(s.HKeys(collection)) }, nil,
			func(item) bool { return len(d.Fields()) == f.size }},
		{"HVals", linear,
			func(item) bool { return all[string](f)(s.HVals(collection)) }, nil,
			func(item) bool { return len(d.Values()) == f.size }},
		{"HScan", linear,
			func(item) bool { return scanned(s.HScan(collection)) == f.size },
			func(item) bool { return scanned(h.Scan()) == f.size },
			func(item) bool { return yielded(d.All()) == f.size }},
		f.copying(func(item) bool { return d.Clone().Len() == f.size }),
		f.deleting(h.Del),
	}
}
