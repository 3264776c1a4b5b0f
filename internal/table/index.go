package table

import "slices"

// An index with splitAt entries is cut into fanOut parts that resize one at a
// time, and is joined again at joinAt. Resizing one part of an index of ten
// million entries then takes well under a millisecond.
const (
	fanOutBits = 8
	fanOut     = 1 << fanOutBits
	splitAt    = 48 << 10
	joinAt     = 4 << 10
)

// A slot holds a hash and a position. Keeping the whole hash lets the index
// resize without touching an entry.
type slot uint64

func makeSlot(hash uint32, pos int) slot { return slot(hash)<<32 | slot(pos) }
func (s slot) hash() uint32              { return uint32(s >> 32) }
func (s slot) pos() int                  { return int(uint32(s)) }

// An index maps hashes to positions.
type index struct {
	parts *[fanOut]part // in place of whole, once the index is large
	whole part
	bytes int64 // of all groups
}

func (x *index) part(hash uint32) *part {
	if x.parts == nil {
		return &x.whole
	}
	return &x.parts[hash>>(32-fanOutBits)]
}

// home returns the first group that hash tries.
func (x *index) home(hash uint32) *Group {
	if groups := x.part(hash).groups; len(groups) > 0 {
		return &groups[start(hash, len(groups))]
	}
	return &noGroup
}

var noGroup Group

// lookup's cursor is 8 times the groups passed, plus the slots passed in the next.
func (x *index) lookup(hash uint32, cursor int) (pos, next int) {
	p := x.part(hash)
	unseen := ^uint64(0) << (cursor & 7 * 8)
	for n := cursor >> 3; n < len(p.groups); n++ {
		g := p.probe(hash, n)
		for m := g.match(hash) & unseen; m != 0; m &= m - 1 {
			if s := g.slots[first(m)]; s.hash() == hash {
				return s.pos(), n<<3 + first(m) + 1
			}
		}
		if g.tags < onePast {
			break
		}
		unseen = ^uint64(0)
	}
	return -1, 0
}

func (x *index) add(s slot) {
	if x.whole.used == splitAt {
		x.split()
	}
	p := x.part(s.hash())
	x.bytes -= p.bytes()
	p.add(s)
	x.bytes += p.bytes()
}

func (x *index) remove(s slot) {
	p := x.part(s.hash())
	x.bytes -= p.bytes()
	p.remove(s)
	x.bytes += p.bytes()
}

func (x *index) split() {
	whole := x.whole
	*x = index{parts: new([fanOut]part)}
	for s := range whole.all() {
		x.add(s)
	}
}

func (x *index) join() {
	parts := x.parts
	*x = index{}
	for i := range parts {
		for s := range parts[i].all() {
			x.add(s)
		}
	}
}

// find returns the place of s, which must be there.
func (x *index) find(s slot) *slot {
	g, i := x.part(s.hash()).find(s)
	return &g.slots[i]
}

func (x *index) clone() index {
	c := index{whole: x.whole.clone(), bytes: x.bytes}
	if x.parts != nil {
		c.parts = new([fanOut]part)
		for i := range x.parts {
			c.parts[i] = x.parts[i].clone()
		}
	}
	return c
}

func (p *part) clone() part { return part{slices.Clone(p.groups), p.used} }
