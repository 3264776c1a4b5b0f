package table

import (
	"iter"
	"math/bits"
)

const (
	groupLen  = 7
	groupLoad = 6 // the most slots in use, on average, in a group
	minGroups = 2

	lowBits  = 0x00_01010101010101
	highBits = 0x00_80808080808080
	onePast  = 1 << 56
	manyPast = 0xff * onePast
)

// A Group is one cache line of slots. A search tests all its tags at once, so it
// seldom takes a branch that the processor has not foreseen, and the cache misses of
// successive calls overlap.
type Group struct {
	// Byte i is 0 if slot i is free, and otherwise has its top bit set and seven bits
	// of the slot's hash. The last byte counts the slots that found this group full
	// and went on. Once it reaches 255 it stays there.
	tags  uint64
	slots [groupLen]slot
}

func tagOf(hash uint32) uint64 { return uint64(uint8(hash) | 0x80) }

// match returns the top bit of each byte that may be the tag of hash.
func (g *Group) match(hash uint32) uint64 {
	x := g.tags ^ lowBits*tagOf(hash)
	return (x - lowBits) &^ x & highBits
}

// Guess returns the position of the likeliest entry with the given hash.
func (g *Group) Guess(hash uint32) (pos int, ok bool) {
	if m := g.match(hash); m != 0 {
		s := g.slots[first(m)]
		return s.pos(), s.hash() == hash
	}
	return 0, false
}

// Lacks reports whether it is certain that no entry has the given hash, whose home g is.
func (g *Group) Lacks(hash uint32) bool { return g.match(hash) == 0 && g.tags < onePast }

// first returns the first slot of a result of match.
func first(matches uint64) int { return bits.TrailingZeros64(matches) >> 3 }

// A part is an open-addressed table of groups with no tombstones. Its size is zero, a power
// of two or three times one, so that it is never much more than it needs to be.
type part struct {
	groups []Group
	used   int
}

func (p *part) bytes() int64 { return int64(len(p.groups)) * 8 * (1 + groupLen) }

// probe returns the nth group that hash tries. Neither 2 nor 3 divides the step, so it
// tries them all.
func (p *part) probe(hash uint32, n int) *Group {
	i := start(hash, len(p.groups))
	if n > 0 {
		i = (i + uint64(n)*(6*uint64(hash&0xfff)+1)) % uint64(len(p.groups))
	}
	return &p.groups[i]
}

func start(hash uint32, groups int) uint64 { return uint64(hash<<fanOutBits) * uint64(groups) >> 32 }

func (p *part) all() iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for i := range p.groups {
			g := &p.groups[i]
			for m := g.tags & highBits; m != 0; m &= m - 1 {
				if !yield(g.slots[first(m)]) {
					return
				}
			}
		}
	}
}

// find returns the place of s, which must be there.
func (p *part) find(s slot) (*Group, int) {
	for n := 0; ; n++ {
		g := p.probe(s.hash(), n)
		for m := g.match(s.hash()); m != 0; m &= m - 1 {
			if g.slots[first(m)] == s {
				return g, first(m)
			}
		}
	}
}

func (p *part) add(s slot) {
	if size := len(p.groups); p.used >= size*groupLoad {
		p.resize(grown(size))
	}
	p.place(s)
	p.used++
}

// grown returns the next size. A small part doubles, since it wastes little.
func grown(size int) int {
	if size < 32 {
		return max(minGroups, 2*size)
	}
	return size + 1<<bits.Len(uint(size))/4
}

func (p *part) place(s slot) {
	for n := 0; ; n++ {
		g := p.probe(s.hash(), n)
		if free := ^g.tags & highBits; free != 0 {
			g.slots[first(free)] = s
			g.tags |= tagOf(s.hash()) << (8 * first(free) & 63)
			return
		}
		if g.tags < manyPast {
			g.tags += onePast
		}
	}
}

func (p *part) remove(s slot) {
	home, i := p.find(s)
	home.tags &^= 0xff << (8 * i & 63)
	for n := 0; p.probe(s.hash(), n) != home; n++ {
		if g := p.probe(s.hash(), n); g.tags < manyPast {
			g.tags -= onePast
		}
	}
	p.used--
	if len(p.groups) > minGroups && p.used < len(p.groups) {
		p.resize(max(minGroups, len(p.groups)/2))
	}
}

func (p *part) resize(size int) {
	old := *p
	p.groups = make([]Group, size)
	for s := range old.all() {
		p.place(s)
	}
}
