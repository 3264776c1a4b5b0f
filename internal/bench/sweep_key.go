package main

import (
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/str"
)

// keyCommands run on a keyspace of short strings, which have deadlines at first. The data package is expire.
func keyCommands(f fixture) []command {
	s, d := f.s, new(expire.Index[string, int])
	v := func(e item) kv.Value[word] { return kv.ValueOf[word](s, e.name) }
	ttl, later, values := expire.After(longTTL), time.Now().Add(longTTL), mapTo(f.few, numeral)
	counter, next := kv.CounterOf(s, spare), f.size
	set := func(e item) bool { return s.Set(e.name, numeral) == nil }
	return []command{
		{"fill", constant,
			func(e item) bool { return s.Set(e.name, numeral, ttl) == nil },
			func(e item) bool { return v(e).Set(numeral, ttl) == nil },
			func(e item) bool { d.Set(e.name, e.id); return true }},
		{"Exists", constant, func(e item) bool { return is(1)(s.Exists(e.name)) }, nil, nil},
		{"Type", constant, func(e item) bool { return is(kv.KindString)(s.Type(e.name)) }, nil, nil},
		{"Rename+RenameNX", constant,
			func(e item) bool { return s.Rename(e.name, spare) == nil && is(true)(s.RenameNX(spare, e.name)) }, nil, nil},
		{"Copy+Del", constant, func(e item) bool { return is(true)(s.Copy(e.name, spare, false)) && f.dropSpare() }, nil, nil},
		{"Keys", linear, func(item) bool { return all[string](f)(s.Keys("*")) }, nil, nil},
		{"Scan", linear, func(item) bool { return scanned(s.Scan("*")) == f.size }, nil, nil},
		{"RandomKey", constant, func(item) bool { return present(s.RandomKey()) }, nil, nil},
		{"DBSize", constant, func(item) bool { return is(f.size)(s.DBSize()) }, nil, nil},
		{"TTL", constant,
			func(e item) bool { return positive(s.TTL(e.name)) },
			func(e item) bool { return positive(v(e).TTL()) },
			func(e item) bool { return found(d.Get(e.name)) }},
		{"ExpireTime", constant, func(e item) bool { return ok(s.ExpireTime(e.name)) }, nil, nil},
		{"Expire", constant,
			func(e item) bool { return is(true)(s.Expire(e.name, longTTL)) },
			func(e item) bool { return is(true)(v(e).Expire(longTTL)) },
			func(e item) bool { next++; d.Set(e.name, next); return true }},
		{"Persist+ExpireAt", constant,
			func(e item) bool { return is(true)(s.Persist(e.name)) && is(true)(s.ExpireAt(e.name, later)) }, nil,
			func(e item) bool { had := d.Delete(e.name); d.Set(e.name, 0); return had }},
		{"Get", constant,
			func(e item) bool { return is(numeral)(s.Get(e.name)) },
			func(e item) bool { return is[word](numeral)(v(e).Get()) }, nil},
		{"GetEx", constant,
			func(e item) bool { return present(s.GetEx(e.name, ttl)) },
			func(e item) bool { return ok(v(e).GetEx(ttl)) }, nil},
		{"MGet", constant,
			func(item) bool { return whole(s.MGet(f.few...)) },
			func(item) bool { return whole(kv.MGetOf[word](s, f.few...)) }, nil},
		{"Set", constant,
			set,
			func(e item) bool { return v(e).Set(numeral) == nil }, nil},
		{"SetXX", constant, func(e item) bool { return is(true)(s.SetXX(e.name, numeral)) }, nil, nil},
		{"GetSet", constant, func(e item) bool { _, had, err := s.GetSet(e.name, numeral); return had && err == nil }, nil, nil},
		{"MSet", constant, func(item) bool { return s.MSet(values) == nil }, nil, nil},
		{"Del+MSetNX", constant, func(item) bool { return is(batch)(s.Del(f.few...)) && is(true)(s.MSetNX(values)) }, nil, nil},
		{"Del+SetNX", constant,
			func(e item) bool { return is(1)(s.Del(e.name)) && is(true)(s.SetNX(e.name, numeral)) },
			func(e item) bool { return is(true)(v(e).Del()) && is(true)(v(e).SetNX(numeral)) }, nil},
		{"GetDel+Set", constant,
			func(e item) bool { return present(s.GetDel(e.name)) && set(e) },
			func(e item) bool { return ok(v(e).GetDel()) && v(e).Set(numeral) == nil }, nil},
		{"CompareAndSwap", constant,
			func(e item) bool { return is(true)(s.CompareAndSwap(e.name, numeral, numeral)) },
			func(e item) bool { return ok(v(e).Update(func(w word) (word, error) { return w, nil })) }, nil},
		{"CompareAndDelete+Set", constant,
			func(e item) bool { return is(true)(s.CompareAndDelete(e.name, numeral)) && set(e) }, nil, nil},
		{"Incr+Decr", constant, func(e item) bool { return ok(s.Incr(e.name)) && is[int64](100)(s.Decr(e.name)) }, nil, nil},
		{"IncrBy+DecrBy", constant,
			func(e item) bool { return ok(s.IncrBy(e.name, 7)) && is[int64](100)(s.DecrBy(e.name, 7)) },
			func(item) bool { return ok(counter.IncrBy(7)) && is[int64](0)(counter.IncrBy(-7)) }, nil},
		{"IncrBy+Take", constant,
			func(e item) bool { return ok(s.IncrBy(e.name, 7)) && took(s.Take(e.name, 7)) },
			func(item) bool { return ok(counter.IncrBy(7)) && took(counter.Take(7)) }, nil},
		{"IncrByFloat", constant,
			func(e item) bool { return positive(s.IncrByFloat(e.name, 0.1)) }, nil,
			func(item) bool { _, _, err := str.AddFloat(numeral, 0.1); return err == nil }},
		{"FlushDB", linear, func(item) bool { return s.FlushDB() == nil }, nil, nil},
	}
}

func took(_ int64, ok bool, err error) bool { return ok && err == nil }

// stringCommands run on one string, of a byte for each element. Append alone lets it grow.
func stringCommands(f fixture) []command {
	s, d := f.s, str.NewBuffer("")
	appending := command{"Append", constant,
		func(item) bool { return positive(s.Append(collection, "x")) }, nil,
		func(item) bool { return d.Append("x") == nil }}
	filling := appending
	filling.name = "fill"
	return []command{
		filling,
		{"StrLen", constant,
			func(item) bool { return is(f.size)(s.StrLen(collection)) }, nil,
			func(item) bool { return d.Len() == f.size }},
		{"GetRange", constant,
			func(e item) bool { return present(s.GetRange(collection, e.id, e.id+batch)) }, nil,
			func(e item) bool { return d.Range(e.id, e.id+batch) != "" }},
		{"SetRange", constant,
			func(e item) bool { return is(f.size)(s.SetRange(collection, e.id, "y")) }, nil,
			func(e item) bool { return d.SetRange(e.id, "y") == nil }},
		{"Get", constant, func(item) bool { return present(s.Get(collection)) }, nil, nil},
		f.copying(nil),
		appending,
		{"Del", constant, func(item) bool { return is(1)(s.Del(collection)) }, nil, nil},
	}
}
