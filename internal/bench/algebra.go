package main

import (
	mapset "github.com/deckarep/golang-set/v2"

	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "algebra",
		about: "Two sets of so many 14-byte members each, half of them in both. Each library returns what it " +
			"naturally does: Quintet a slice, golang-set a new set.",
		must: target{row: 2},
		goal: target{row: 4},
		run: func(b *bench) {
			for _, size := range b.sizes(100, 10*thousand, million) {
				b.compare(workload{
					label:   sizeLabel(size),
					entries: keyspace{2 * size, memberWidth},
					rows:    []row{{name: "inter"}, {name: "union"}, {name: "diff"}},
					contenders: []contender{
						{quintet, func() store { return quintetSetPair().store(size) }},
						{"golang-set", func() store { return golangSetPair().store(size) }},
					},
				})
			}
		},
	})
}

// A setPair is sets 0 and 1. Its operations return the size of their result.
type setPair struct {
	add                func(set int, member string) bool
	inter, union, diff func() int
	close              func()
}

// store deals twice size entries to the two sets, which so get their shared members as distinct strings and in
// unrelated orders.
func (p setPair) store(size int) store {
	shared := size / 2
	yields := func(op func() int, want int) loop {
		return repeat(func() bool { return op() == want })
	}
	return store{
		fill: each(func(_ string, id int) bool {
			set := id / size
			return p.add(set, text(id-set*shared, memberWidth))
		}),
		loops: map[string]loop{
			"inter": yields(p.inter, shared),
			"union": yields(p.union, 2*size-shared),
			"diff":  yields(p.diff, size-shared),
		},
		close: p.close,
	}
}

func quintetSetPair() setPair {
	s, keys := kv.New(), []string{"set:0", "set:1"}
	return setPair{
		add:   func(set int, member string) bool { return is(1)(s.SAdd(keys[set], member)) },
		inter: func() int { return len(orPanic(s.SInter(keys...))) },
		union: func() int { return len(orPanic(s.SUnion(keys...))) },
		diff:  func() int { return len(orPanic(s.SDiff(keys...))) },
		close: func() { s.Close() },
	}
}

// golangSetPair uses the thread-safe sets, which lock once for a whole operation.
func golangSetPair() setPair {
	sets := [2]mapset.Set[string]{mapset.NewSet[string](), mapset.NewSet[string]()}
	return setPair{
		add:   func(set int, member string) bool { return sets[set].Add(member) },
		inter: func() int { return sets[0].Intersect(sets[1]).Cardinality() },
		union: func() int { return sets[0].Union(sets[1]).Cardinality() },
		diff:  func() int { return sets[0].Difference(sets[1]).Cardinality() },
	}
}
