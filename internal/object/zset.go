package object

import (
	"cmp"
	"math"

	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
	"github.com/quintet/quintet/zset"
)

// A ZSet is a sorted set under a key.
type ZSet[M cmp.Ordered] struct {
	zset.ZSet[M]
	weight weight
}

// Kind implements [keyspace.Object].
func (*ZSet[M]) Kind() keyspace.Kind { return keyspace.ZSet }

// String implements [keyspace.Object].
func (*ZSet[M]) String() string { return "zset of " + nameOf[M]() }

// Copy implements [keyspace.Object].
func (z *ZSet[M]) Copy() keyspace.Object { return &ZSet[M]{*z.Clone(), z.weight.clone()} }

// Size implements [keyspace.Object].
func (z *ZSet[M]) Size() int64 { return raw.Sizeof[ZSet[M]](1) + z.Bytes() + z.weight.bytes() }

// Export implements [keyspace.Object].
func (z *ZSet[M]) Export() any { return &z.ZSet }

// Dump implements [keyspace.Object].
func (z *ZSet[M]) Dump(add func(journal.Change)) {
	for pos := range z.Len() {
		e := z.At(pos)
		add(scored(e.Score, e.Member))
	}
}

// ZSetOf returns entries as a sorted set that no key holds yet.
func ZSetOf(entries *zset.ZSet[string]) *ZSet[string] {
	z := &ZSet[string]{ZSet: *entries}
	for pos := range z.Len() {
		z.weight.held += size.Alloc(len(z.At(pos).Member))
	}
	return z
}

// Need returns about what z grows by with a Put.
func (z *ZSet[M]) Need(c *keyspace.Call, member M) int64 {
	if z.Index(member) >= 0 {
		return 0
	}
	return growth(c, member) + 2*raw.Sizeof[zset.Entry[M]](1)
}

// Lookup is Score for a set that may be nil.
func (z *ZSet[M]) Lookup(member M) (score float64, ok bool) {
	if z == nil {
		return 0, false
	}
	return z.Score(member)
}

// Put gives member a score and reports whether the member is new.
func (z *ZSet[M]) Put(c *keyspace.Call, score float64, member M) bool {
	if c.Undoable() {
		z.weight.onUndo(c, z.restore(member))
	}
	was := z.Bytes()
	old, added := z.Add(score, member)
	if !added && old == score {
		return false
	}
	if c.Journaled() {
		c.Journal(scored(score, member))
	}
	if added {
		count(c, &z.weight, member, 1)
	}
	c.Resized(z.Bytes() - was)
	c.Grew(added)
	return added
}

func scored[M cmp.Ordered](score float64, member M) journal.Change {
	return journal.Change{Op: journal.ZSetPut, N: int64(math.Float64bits(score)), A: textOf(member)}
}

// Remove removes member and reports whether it was there.
func (z *ZSet[M]) Remove(c *keyspace.Call, member M) bool {
	if c.Undoable() {
		z.weight.onUndo(c, z.restore(member))
	}
	was := z.Bytes()
	if _, removed := z.Delete(member); !removed {
		return false
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.ZSetRemove, A: textOf(member)})
	}
	count(c, &z.weight, member, -1)
	c.Resized(z.Bytes() - was)
	c.Shrank(z.Len())
	return true
}

// RemoveAll removes entries, which are distinct and all there.
func (z *ZSet[M]) RemoveAll(c *keyspace.Call, entries []zset.Entry[M]) {
	if len(entries) == z.Len() && len(entries) > 1 {
		c.Drop()
		return
	}
	for _, e := range entries {
		z.Remove(c, e.Member)
	}
}

// Pop removes and returns the count lowest entries, or at the back the highest.
func (z *ZSet[M]) Pop(c *keyspace.Call, end End, count int) (entries []zset.Entry[M]) {
	if end == Front {
		entries = z.Range(0, count-1)
	} else {
		entries = z.RevRange(0, count-1)
	}
	z.RemoveAll(c, entries)
	return entries
}

// restore returns a function that puts member back as it is now, position and all.
func (z *ZSet[M]) restore(member M) func() {
	pos := z.Index(member)
	if pos < 0 {
		return func() { z.Delete(member) }
	}
	old := z.At(pos)
	return func() {
		if _, added := z.Add(old.Score, old.Member); added {
			z.Swap(pos, z.Len()-1)
		}
	}
}

// Sources returns the sorted sets at keys, which are locked. As in Redis, a set
// serves as one whose scores are all 1, and a missing key as an empty one.
func Sources(c *keyspace.Call, keys []string) ([]zset.Source[string], error) {
	sources := make([]zset.Source[string], len(keys))
	for i, key := range keys {
		switch held := c.Seek(key).Value().Held().(type) {
		case nil:
			sources[i] = new(zset.ZSet[string])
		case *ZSet[string]:
			sources[i] = &held.ZSet
		case *Set[string]:
			sources[i] = ones{held}
		default:
			return nil, wrongType(held, (*ZSet[string])(nil))
		}
	}
	return sources, nil
}

// Weigh gives each source its weight, which is 1 if there are none.
func Weigh(sources []zset.Source[string], weights []float64) []zset.Weighted[string] {
	weighted := make([]zset.Weighted[string], len(sources))
	for i, source := range sources {
		if weighted[i] = (zset.Weighted[string]{Source: source, Weight: 1}); len(weights) > 0 {
			weighted[i].Weight = weights[i]
		}
	}
	return weighted
}

type ones struct{ *Set[string] }

func (o ones) At(pos int) zset.Entry[string] {
	return zset.Entry[string]{Member: o.Set.At(pos), Score: 1}
}

func (o ones) Score(member string) (float64, bool) { return 1, o.Has(member) }
