package main

import (
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/set"
)

// setCommands combine the collection with a batch of its members, so an intersection must not depend on its size.
func setCommands(f fixture) []command {
	s, h, d := f.s, kv.SetOf[word](f.s, collection), new(set.Set[string])
	h2, d2 := kv.SetOf[word](s, operand), new(set.Set[string])
	rest := f.size - batch
	return []command{
		{"fill", constant,
			func(e item) bool {
				return is(1)(s.SAdd(collection, e.name)) && (e.id >= batch || ok(s.SAdd(operand, e.name)))
			},
			func(e item) bool { return is(1)(h.Add(e.word())) && (e.id >= batch || ok(h2.Add(e.word()))) },
			func(e item) bool { return d.Add(e.name) && (e.id >= batch || d2.Add(e.name)) }},
		{"SIsMember", constant,
			func(e item) bool { return is(true)(s.SIsMember(collection, e.name)) },
			func(e item) bool { return is(true)(h.Has(e.word())) },
			func(e item) bool { return d.Has(e.name) }},
		{"SMIsMember", constant, func(item) bool { return some(s.SMIsMember(collection, f.few...)) }, nil, nil},
		{"SRandMember", constant,
			func(item) bool { return present(s.SRandMember(collection)) },
			func(item) bool { return ok(h.RandMember()) },
			func(item) bool { return found(d.Random()) }},
		{"SRandMemberN", constant,
			func(item) bool { return some(s.SRandMemberN(collection, batch)) },
			func(item) bool { return some(h.RandMemberN(batch)) },
			func(item) bool { return len(d.Sample(batch)) == batch }},
		{"SRem+SAdd", constant,
			func(e item) bool { return is(1)(s.SRem(collection, e.name)) && is(1)(s.SAdd(collection, e.name)) },
			func(e item) bool { return is(1)(h.Rem(e.word())) && is(1)(h.Add(e.word())) },
			func(e item) bool { return d.Delete(e.name) && d.Add(e.name) }},
		{"SPop+SAdd", constant,
			func(item) bool { return is(1)(s.SAdd(collection, orPanic(s.SPop(collection)))) },
			func(item) bool { return is(1)(h.Add(orPanic(h.Pop()))) }, nil},
		{"SPopN+SAdd", constant,
			func(item) bool { return is(batch)(s.SAdd(collection, orPanic(s.SPopN(collection, batch))...)) },
			func(item) bool { return is(batch)(h.Add(orPanic(h.PopN(batch))...)) }, nil},
		{"SMove+SMove", constant,
			func(e item) bool {
				return is(true)(s.SMove(collection, spare, e.name)) && is(true)(s.SMove(spare, collection, e.name))
			},
			func(e item) bool {
				return is(true)(h.Move(spare, e.word())) && is(true)(kv.SetOf[word](s, spare).Move(collection, e.word()))
			}, nil},
		{"SCard", constant,
			func(item) bool { return is(f.size)(s.SCard(collection)) },
			func(item) bool { return is(f.size)(h.Len()) },
			func(item) bool { return d.Len() == f.size }},
		{"SInter", constant,
			func(item) bool { return some(s.SInter(collection, operand)) },
			func(item) bool { return some(h.Inter(operand)) },
			func(item) bool { return len(set.Inter(d, d2)) == batch }},
		{"SInterCard", constant,
			func(item) bool { return is(batch)(s.SInterCard(collection, operand)) }, nil,
			func(item) bool { return set.InterLen(d, d2) == batch }},
		{"SInterStore+Del", constant,
			func(item) bool { return is(batch)(s.SInterStore(spare, collection, operand)) && f.dropSpare() }, nil, nil},
		{"SUnion", linear,
			func(item) bool { return all[string](f)(s.SUnion(collection, operand)) },
			func(item) bool { return all[word](f)(h.Union(operand)) },
			func(item) bool { return len(set.Union(d, d2)) == f.size }},
		{"SUnionStore+Del", linear,
			func(item) bool { return is(f.size)(s.SUnionStore(spare, collection, operand)) && f.dropSpare() }, nil, nil},
		{"SDiff", linear,
			func(item) bool { return len(orPanic(s.SDiff(collection, operand))) == rest },
			func(item) bool { return len(orPanic(h.Diff(operand))) == rest },
			func(item) bool { return len(set.Diff(d, d2)) == rest }},
		{"SDiffStore+Del", linear,
			func(item) bool { return is(rest)(s.SDiffStore(spare, collection, operand)) && ok(s.Del(spare)) }, nil, nil},
		{"SMembers", linear,
			func(item) bool { return all[string](f)(s.SMembers(collection)) },
			func(item) bool { return all[word](f)(h.Members()) },
			func(item) bool { return len(d.Members()) == f.size }},
		{"SScan", linear,
			func(item) bool { return scanned(s.SScan(collection)) == f.size },
			func(item) bool { return scanned(h.Scan()) == f.size }, nil},
		f.copying(func(item) bool { return d.Clone().Len() == f.size }),
		f.deleting(h.Del),
	}
}
