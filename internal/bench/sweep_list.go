package main

import (
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/list"
)

// listCommands search for the last element, and so come before those that rotate the list.
func listCommands(f fixture) []command {
	s, h, d := f.s, kv.ListOf[word](f.s, collection), new(list.List[string])
	last, words := f.last.name, f.fewWords()
	isLast := func(v string) bool { return v == last }
	isSpare := func(v string) bool { return v == spare }
	remove := func() bool { return is(1)(s.LRem(collection, 1, spare)) }
	popped := func(_, v string, err error) bool { return present(v, err) }
	return []command{
		{"fill", constant,
			func(e item) bool { return positive(s.RPush(collection, e.name)) },
			func(e item) bool { return positive(h.RPush(e.word())) },
			func(e item) bool { d.PushBack(e.name); return true }},
		{"LPos", linear,
			func(item) bool { return is(f.size - 1)(s.LPos(collection, last)) }, nil,
			func(item) bool { return d.IndexFunc(isLast) == f.size-1 }},
		{"LInsertBefore+LRem", linear,
			func(item) bool { return ok(s.LInsertBefore(collection, last, spare)) && remove() }, nil,
			func(item) bool {
				d.Insert(d.IndexFunc(isLast), spare)
				d.Delete(d.Find(1, isSpare)...)
				return d.Len() == f.size
			}},
		{"LInsertAfter+LRem", linear, func(item) bool { return ok(s.LInsertAfter(collection, last, spare)) && remove() }, nil, nil},
		{"RPush+LRem", linear,
			func(item) bool { return ok(s.RPush(collection, spare)) && remove() },
			func(item) bool { return ok(h.RPush(spare)) && is(1)(h.Rem(1, spare)) }, nil},
		{"LIndex", linear,
			func(e item) bool { return present(s.LIndex(collection, e.id)) },
			func(e item) bool { return ok(h.Index(e.id)) },
			func(e item) bool { return found(d.Get(e.id)) }},
		{"LSet", linear,
			func(e item) bool { return s.LSet(collection, e.id, e.name) == nil },
			func(e item) bool { return h.Set(e.id, e.word()) == nil },
			func(e item) bool { return found(d.Set(e.id, e.name)) }},
		{"LRange", linear,
			func(e item) bool { return some(s.LRange(collection, e.id, e.id+batch-1)) },
			func(e item) bool { return some(h.Range(e.id, e.id+batch-1)) },
			func(e item) bool { return len(d.Range(e.id, e.id+batch-1)) > 0 }},
		{"LPush+RPop", constant,
			func(e item) bool { return ok(s.LPush(collection, e.name)) && present(s.RPop(collection)) },
			func(e item) bool { return ok(h.LPush(e.word())) && ok(h.RPop()) },
			func(e item) bool { d.PushFront(e.name); return found(d.PopBack()) }},
		{"RPush+LPop", constant,
			func(e item) bool { return ok(s.RPush(collection, e.name)) && present(s.LPop(collection)) },
			func(e item) bool { return ok(h.RPush(e.word())) && ok(h.LPop()) },
			func(e item) bool { d.PushBack(e.name); return found(d.PopFront()) }},
		{"LPushX+RPop", constant,
			func(e item) bool { return positive(s.LPushX(collection, e.name)) && present(s.RPop(collection)) }, nil, nil},
		{"RPushX+LPop", constant,
			func(e item) bool { return positive(s.RPushX(collection, e.name)) && present(s.LPop(collection)) }, nil, nil},
		{"LPush+RPopN", constant,
			func(item) bool { return ok(s.LPush(collection, f.few...)) && some(s.RPopN(collection, batch)) },
			func(item) bool { return ok(h.LPush(words...)) && some(h.RPopN(batch)) }, nil},
		{"RPush+LPopN", constant,
			func(item) bool { return ok(s.RPush(collection, f.few...)) && some(s.LPopN(collection, batch)) },
			func(item) bool { return ok(h.RPush(words...)) && some(h.LPopN(batch)) }, nil},
		{"LPush+BRPop", constant,
			func(e item) bool { return ok(s.LPush(collection, e.name)) && popped(s.BRPop(background, collection)) },
			func(e item) bool { return ok(h.LPush(e.word())) && ok(h.BRPop(background)) }, nil},
		{"RPush+BLPop", constant,
			func(e item) bool { return ok(s.RPush(collection, e.name)) && popped(s.BLPop(background, collection)) },
			func(e item) bool { return ok(h.RPush(e.word())) && ok(h.BLPop(background)) }, nil},
		{"LPush+LTrim", constant,
			func(e item) bool { return ok(s.LPush(collection, e.name)) && s.LTrim(collection, 0, f.size-1) == nil },
			func(e item) bool { return ok(h.LPush(e.word())) && h.Trim(0, f.size-1) == nil },
			func(e item) bool { d.PushFront(e.name); d.Trim(0, f.size-1); return true }},
		{"LMove", constant,
			func(item) bool { return present(s.LMove(collection, collection, kv.Left, kv.Right)) },
			func(item) bool { return ok(h.Move(collection, kv.Left, kv.Right)) }, nil},
		{"BLMove", constant,
			func(item) bool { return present(s.BLMove(background, collection, collection, kv.Left, kv.Right)) },
			func(item) bool { return ok(h.BMove(background, collection, kv.Left, kv.Right)) }, nil},
		{"LLen", constant,
			func(item) bool { return is(f.size)(s.LLen(collection)) },
			func(item) bool { return is(f.size)(h.Len()) },
			func(item) bool { return d.Len() == f.size }},
		f.copying(func(item) bool { return d.Clone().Len() == f.size }),
		f.deleting(h.Del),
	}
}
