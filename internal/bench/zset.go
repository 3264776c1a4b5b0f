package main

import (
	"sort"
	"sync"

	skiplist "github.com/bytedance/gopkg/collection/zset"
	"github.com/tidwall/btree"

	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "zset",
		about: "One sorted set of 14-byte members. Add fills it in a random order of scores, a page is 10 members " +
			"from a random rank, and an increment passes some tens of members.",
		must: target{mean: 1.5},
		goal: target{mean: 2.5},
		run: func(b *bench) {
			for _, size := range b.sizes(thousand, million) {
				b.compare(workload{
					label:      sizeLabel(size),
					entries:    keyspace{size, memberWidth},
					fillRow:    "add",
					rows:       shuffledRows("rank", "page", "increment"),
					contenders: leaderboards(),
				})
			}
		},
	})
}

const pageSize = 10

// A leaderboard is what the contenders have in common. Its functions report success.
type leaderboard struct {
	add    func(score float64, member string) bool
	incrBy func(delta float64, member string) bool
	rank   func(member string) int
	page   func(start int) (lastScore float64) // fetches pageSize entries
	close  func()
}

func leaderboards() []contender {
	return []contender{
		{quintet, func() store { return quintetLeaderboard().store() }},
		{"gopkg", func() store { return skiplistLeaderboard().store() }},
		{"map+btree", func() store { return btreeLeaderboard().store() }},
	}
}

// store scores each member with its number, which is therefore its rank too until the increments begin.
func (l leaderboard) store() store {
	delta := 0
	return store{
		fill: each(func(member string, id int) bool { return l.add(float64(id), member) }),
		loops: map[string]loop{
			"rank": each(func(member string, id int) bool { return l.rank(member) == id }),
			"page": each(func(_ string, id int) bool {
				last := max(id, pageSize-1)
				return l.page(last-pageSize+1) == float64(last)
			}),
			"increment": each(func(member string, _ int) bool {
				delta = delta%97 + 1
				return l.incrBy(float64(delta), member)
			}),
		},
		close: l.close,
	}
}

func quintetLeaderboard() leaderboard {
	s := kv.New()
	return leaderboard{
		add:    func(score float64, member string) bool { return is(true)(s.ZAdd(collection, score, member)) },
		incrBy: func(delta float64, member string) bool { return positive(s.ZIncrBy(collection, delta, member)) },
		rank:   func(member string) int { return orPanic(s.ZRank(collection, member)) },
		page: func(start int) float64 {
			return orPanic(s.ZRange(collection, start, start+pageSize-1))[pageSize-1].Score
		},
		close: func() { s.Close() },
	}
}

// skiplistLeaderboard is a port of Redis's map and skip list. It locks itself and has no options.
func skiplistLeaderboard() leaderboard {
	z := skiplist.NewFloat64()
	return leaderboard{
		add: z.Add,
		incrBy: func(delta float64, member string) bool {
			_, found := z.IncrBy(delta, member)
			return found
		},
		rank: z.Rank,
		page: func(start int) float64 { return z.Range(start, start+pageSize-1)[pageSize-1].Score },
	}
}

func btreeLeaderboard() leaderboard {
	z := &btreeZSet{
		scores: map[string]float64{},
		order:  btree.NewBTreeGOptions(byScore, btree.Options{NoLocks: true}),
	}
	return leaderboard{
		add:    z.add,
		incrBy: z.incrBy,
		rank:   z.rank,
		page:   func(start int) float64 { return z.page(start)[pageSize-1].Score },
	}
}

// A btreeZSet is the sorted set that a program would write for itself. One lock covers the map and the tree, so the
// tree's own is turned off.
type btreeZSet struct {
	mu     sync.RWMutex
	scores map[string]float64
	order  *btree.BTreeG[kv.Z]
}

func byScore(a, b kv.Z) bool { return a.Score < b.Score || a.Score == b.Score && a.Member < b.Member }

func (z *btreeZSet) add(score float64, member string) (added bool) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.unlink(member)
	return z.link(score, member)
}

func (z *btreeZSet) incrBy(delta float64, member string) (found bool) {
	z.mu.Lock()
	defer z.mu.Unlock()
	return !z.link(z.unlink(member)+delta, member)
}

// unlink takes member out of the tree, and returns its score.
func (z *btreeZSet) unlink(member string) float64 {
	score, found := z.scores[member]
	if found {
		z.order.Delete(kv.Z{Member: member, Score: score})
	}
	return score
}

// link records a member that is not in the tree, and reports whether it is new to the map as well.
func (z *btreeZSet) link(score float64, member string) bool {
	before := len(z.scores)
	z.scores[member] = score
	z.order.Set(kv.Z{Member: member, Score: score})
	return len(z.scores) > before
}

// rank searches the positions, because the tree finds the item at a position but not the position of an item.
func (z *btreeZSet) rank(member string) int {
	z.mu.RLock()
	defer z.mu.RUnlock()
	want := kv.Z{Member: member, Score: z.scores[member]}
	return sort.Search(z.order.Len(), func(i int) bool {
		at, _ := z.order.GetAt(i)
		return !byScore(at, want)
	})
}

func (z *btreeZSet) page(start int) []kv.Z {
	z.mu.RLock()
	defer z.mu.RUnlock()
	page := make([]kv.Z, 0, pageSize)
	first, _ := z.order.GetAt(start)
	z.order.Ascend(first, func(e kv.Z) bool {
		page = append(page, e)
		return len(page) < pageSize
	})
	return page
}
