package table

import "slices"

const (
	minSlots = 16

	// An index with splitAt entries is cut into fanOut parts that resize one at
	// a time, and is joined again at joinAt. Resizing one part of an index of
	// ten million entries then takes well under a millisecond.
	fanOutBits = 8
	fanOut     = 1 << fanOutBits
	splitAt    = 48 << 10
	joinAt     = 4 << 10
)

// A slot holds a hash and a position. The zero slot is free. Keeping the whole
// hash lets the index resize and close gaps without touching an entry.
type slot uint64

func makeSlot(hash uint32, pos int) slot { return slot(hash)<<32 | slot(pos+1) }
func (s slot) hash() uint32              { return uint32(s >> 32) }
func (s slot) pos() int                  { return int(uint32(s)) - 1 }

// An index maps hashes to positions.
type index struct {
	whole part
	parts *[fanOut]part // in place of whole, once the index is large
}

// A part is a linearly probed table, at most three quarters full, with no
// tombstones. Its size is zero or a power of two.
type part struct {
	slots []slot
	used  int
}

func (x *index) part(hash uint32) *part {
	if x.parts == nil {
		return &x.whole
	}
	return &x.parts[hash>>(32-fanOutBits)]
}

func (x *index) add(s slot) {
	if x.whole.used == splitAt {
		x.split()
	}
	x.part(s.hash()).add(s)
}

func (x *index) split() {
	x.parts = new([fanOut]part)
	for _, s := range x.whole.slots {
		if s != 0 {
			x.part(s.hash()).add(s)
		}
	}
	x.whole = part{}
}

func (x *index) join() {
	for i := range x.parts {
		for _, s := range x.parts[i].slots {
			if s != 0 {
				x.whole.add(s)
			}
		}
	}
	x.parts = nil
}

// find returns the place of s, which must be there.
func (x *index) find(s slot) *slot {
	p := x.part(s.hash())
	return &p.slots[p.probe(s.hash(), s)]
}

func (x *index) clone() index {
	c := index{whole: x.whole.clone()}
	if x.parts != nil {
		c.parts = new([fanOut]part)
		for i := range x.parts {
			c.parts[i] = x.parts[i].clone()
		}
	}
	return c
}

func (p *part) clone() part { return part{slices.Clone(p.slots), p.used} }

// probe returns the first place at or after the home of hash that holds want.
func (p *part) probe(hash uint32, want slot) uint32 {
	mask := uint32(len(p.slots) - 1)
	i := hash & mask
	for p.slots[i] != want {
		i = (i + 1) & mask
	}
	return i
}

func (p *part) add(s slot) {
	if p.used >= len(p.slots)/4*3 {
		p.resize(max(minSlots, 2*len(p.slots)))
	}
	p.slots[p.probe(s.hash(), 0)] = s
	p.used++
}

// remove frees the place of s and pulls back the slots that probed past it.
func (p *part) remove(s slot) {
	mask := uint32(len(p.slots) - 1)
	gap := p.probe(s.hash(), s)
	for i := (gap + 1) & mask; p.slots[i] != 0; i = (i + 1) & mask {
		if (i-p.slots[i].hash())&mask >= (i-gap)&mask {
			p.slots[gap] = p.slots[i]
			gap = i
		}
	}
	p.slots[gap] = 0
	p.used--
	if len(p.slots) > minSlots && p.used < len(p.slots)/8 {
		p.resize(len(p.slots) / 2)
	}
}

func (p *part) resize(size int) {
	old := p.slots
	p.slots = make([]slot, size)
	for _, s := range old {
		if s != 0 {
			p.slots[p.probe(s.hash(), 0)] = s
		}
	}
}
