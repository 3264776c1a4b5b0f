// Package zset provides ZSet, a set whose members are ordered by a score, with
// rank, counting and paging in O(log n).
//
// Members with equal scores are ordered by their own value. Ranks start at 0
// for the lowest. Negative zero is stored as zero.
//
// Apart from its rank, every member has a position from 0 to Len-1 that does not
// depend on its score. A new member takes the last one, and deleting a member
// moves the last into its place. Positions serve random picks and walks in
// instalments.
//
// A ZSet takes no lock. Package kv shares one between goroutines.
package zset

import (
	"cmp"
	"iter"
	"math"

	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/table"
)

// An Entry is a member and its score.
type Entry[M cmp.Ordered] struct {
	Member M
	Score  float64
}

// A ZSet is a sorted set. The zero value is empty and ready to use. Do not copy
// one after first use; call [ZSet.Clone].
type ZSet[M cmp.Ordered] struct {
	scores table.Map[M, sortable]
	root   node[M]
}

// Len returns the number of members. O(1).
func (z *ZSet[M]) Len() int { return z.scores.Len() }

// Bytes returns about how much memory the storage takes, without what the elements
// point to. O(1).
func (z *ZSet[M]) Bytes() int64 {
	places := cap(z.root.scores)
	if !z.root.leaf() {
		places = z.Len() + z.Len()/2 + 2*maxWidth // nodes are about two thirds full
	}
	return z.scores.Bytes() + raw.Sizeof[Entry[M]](places)
}

// Score returns the score of member, or 0 and false if it is missing. O(1).
func (z *ZSet[M]) Score(member M) (score float64, ok bool) {
	if p, _ := z.scores.Find(member); p != nil {
		return p.Value.float(), true
	}
	return 0, false
}

// Add gives member a score. It returns the score before, or 0 and true if the
// member is new. It panics if score or member is NaN. O(log n).
func (z *ZSet[M]) Add(score float64, member M) (old float64, added bool) {
	if math.IsNaN(score) {
		panic("zset: NaN used as a score")
	}
	p, added := z.scores.Put(member)
	was, now := p.Value, sortableOf(score)
	p.Value = now
	if added {
		z.link(now, member)
		return 0, true
	}
	if was != now && !z.root.slide(was, now, p.Key) {
		z.unlink(was, p.Key)
		z.link(now, p.Key)
	}
	return was.float(), false
}

// Delete removes member and returns its score, or 0 and false if it is missing.
// O(log n).
func (z *ZSet[M]) Delete(member M) (score float64, ok bool) {
	was, pos := z.scores.Delete(member)
	if pos < 0 {
		return 0, false
	}
	z.unlink(was, member)
	return was.float(), true
}

// link enters an entry into the tree, which grows at the root.
func (z *ZSet[M]) link(score sortable, member M) {
	if z.root.width() == maxWidth {
		old := z.root
		z.root = node[M]{children: []child[M]{{&old, old.count()}}}
		z.root.split(0, score, member)
	}
	z.root.insert(score, member)
}

// unlink takes an entry out of the tree, which shrinks at the root.
func (z *ZSet[M]) unlink(score sortable, member M) {
	z.root.remove(score, member)
	if len(z.root.children) == 1 {
		z.root = *z.root.children[0].node
	}
}

// Rank returns the number of members before member, or false if it is missing.
// O(log n).
func (z *ZSet[M]) Rank(member M) (rank int, ok bool) {
	p, _ := z.scores.Find(member)
	if p == nil {
		return 0, false
	}
	return z.root.rank(p.Value, p.Key), true
}

// RevRank returns the number of members after member, or false if it is missing.
// O(log n).
func (z *ZSet[M]) RevRank(member M) (rank int, ok bool) {
	if rank, ok = z.Rank(member); !ok {
		return 0, false
	}
	return z.Len() - 1 - rank, true
}

// Index returns the position of member, or -1 if it is missing. O(1).
func (z *ZSet[M]) Index(member M) int {
	_, pos := z.scores.Find(member)
	return pos
}

// At returns the entry at a position. It panics if there is none. O(1).
func (z *ZSet[M]) At(pos int) Entry[M] {
	p := z.scores.At(pos)
	return Entry[M]{p.Key, p.Value.float()}
}

// Swap exchanges the positions of two members. Ranks do not change. O(1).
func (z *ZSet[M]) Swap(i, j int) { z.scores.Swap(i, j) }

// Sample returns up to count distinct entries, picked uniformly. If count is
// negative it returns -count entries that may repeat. An empty set gives none.
// O(count).
func (z *ZSet[M]) Sample(count int) []Entry[M] { return table.Sample(z.Len(), count, z.At) }

// All yields the members and scores from the lowest up. It goes by rank, so a
// loop body that changes the set may see an entry twice or not at all. O(n).
func (z *ZSet[M]) All() iter.Seq2[M, float64] { return z.walk(z.Range) }

// Backward is like [ZSet.All], from the highest down.
func (z *ZSet[M]) Backward() iter.Seq2[M, float64] { return z.walk(z.RevRange) }

func (z *ZSet[M]) walk(page func(start, stop int) []Entry[M]) iter.Seq2[M, float64] {
	return func(yield func(M, float64) bool) {
		for rank := 0; rank < z.Len(); rank += maxWidth {
			for _, e := range page(rank, rank+maxWidth-1) {
				if !yield(e.Member, e.Score) {
					return
				}
			}
		}
	}
}

// Clone returns a copy of z. O(n).
func (z *ZSet[M]) Clone() *ZSet[M] {
	c := &ZSet[M]{scores: z.scores.Clone()}
	c.root.copyFrom(&z.root)
	return c
}
