package table

import (
	"slices"

	"github.com/quintet/quintet/internal/raw"
)

// Entries are stored in chunks, so that growth never copies more than one. With
// 2,048 entries a chunk of strings fills whole pages of Go's allocator.
const (
	chunkBits = 11
	chunkLen  = 1 << chunkBits
	minChunk  = 4
)

// Dense holds entries by position and finds them by hash. The caller hashes and
// compares. The zero value is empty. A pointer to an entry is good until the
// next Append or Delete.
type Dense[E any] struct {
	sole   []E // the only chunk, which may be short, or nil
	index  index
	chunks [][]E // in place of sole
	n      int

	chunkBytes int64
}

// Len returns the number of entries.
func (d *Dense[E]) Len() int { return d.n }

// Bytes returns the size of the storage.
func (d *Dense[E]) Bytes() int64 { return d.index.bytes + d.chunkBytes }

// At returns the entry at pos.
func (d *Dense[E]) At(pos int) *E {
	if d.sole != nil {
		return &d.sole[pos]
	}
	return &d.chunks[pos>>chunkBits][pos&(chunkLen-1)]
}

// room returns how many entries the chunks hold.
func (d *Dense[E]) room() int { return len(d.sole) + len(d.chunks)*chunkLen }

// Lookup returns the position of an entry that has the given hash, or -1. Pass it 0,
// and then each cursor that it returns, to visit all such entries.
func (d *Dense[E]) Lookup(hash uint32, cursor int) (pos, next int) {
	return d.index.lookup(hash, cursor)
}

// Home returns the group that settles nine lookups in ten. Asking it first takes no call.
func (d *Dense[E]) Home(hash uint32) *Group { return d.index.home(hash) }

// Append adds a zero entry with the given hash at the end and returns it.
func (d *Dense[E]) Append(hash uint32) *E {
	if d.n == d.room() {
		d.grow()
	}
	d.index.add(makeSlot(hash, d.n))
	d.n++
	return d.At(d.n - 1)
}

func (d *Dense[E]) grow() {
	switch {
	case d.n == 0:
		d.resizeSole(minChunk)
	case d.n < chunkLen:
		d.resizeSole(max(2*d.n, 4*minChunk))
	case d.sole != nil:
		d.sole, d.chunks = nil, [][]E{d.sole, make([]E, chunkLen)}
	default:
		d.chunks = append(d.chunks, make([]E, chunkLen))
	}
	d.measure()
}

// Delete removes the entry at pos and moves the last entry there. It takes the
// hashes of both.
func (d *Dense[E]) Delete(pos int, hash, lastHash uint32) {
	d.n--
	d.index.remove(makeSlot(hash, pos))
	if pos != d.n {
		*d.index.find(makeSlot(lastHash, d.n)) = makeSlot(lastHash, pos)
		*d.At(pos) = *d.At(d.n)
	}
	var zero E
	*d.At(d.n) = zero
	d.shrink()
}

// shrink gives back memory, leaving enough slack that a table which hovers
// around one size does not allocate.
func (d *Dense[E]) shrink() {
	if d.index.parts != nil && d.n <= joinAt {
		d.index.join()
	}
	switch last := len(d.chunks) - 1; {
	case len(d.sole) > minChunk && d.n < len(d.sole)/4:
		d.resizeSole(len(d.sole) / 2)
	case last < 0 || d.n > last*chunkLen-chunkLen/2:
		return
	case last == 1:
		d.sole, d.chunks = d.chunks[0], nil
	default:
		d.chunks[last] = nil
		d.chunks = d.chunks[:last]
		if last < cap(d.chunks)/4 {
			d.chunks = slices.Clone(d.chunks)
		}
	}
	d.measure()
}

// resizeSole also takes what the allocator adds to size, which can be an eighth.
func (d *Dense[E]) resizeSole(size int) {
	chunk := slices.Grow([]E(nil), min(size, chunkLen))
	chunk = chunk[:min(cap(chunk), chunkLen)]
	copy(chunk, d.sole)
	d.sole = chunk
}

func (d *Dense[E]) measure() {
	d.chunkBytes = raw.Sizeof[Dense[E]](1) + raw.Sizeof[[]E](cap(d.chunks)) + raw.Sizeof[E](d.room())
}

// Swap exchanges two entries, given their positions and hashes.
func (d *Dense[E]) Swap(i, j int, hashI, hashJ uint32) {
	a, b := d.index.find(makeSlot(hashI, i)), d.index.find(makeSlot(hashJ, j))
	*a, *b = makeSlot(hashI, j), makeSlot(hashJ, i)
	*d.At(i), *d.At(j) = *d.At(j), *d.At(i)
}

// Clone returns a copy that shares no storage with d.
func (d *Dense[E]) Clone() *Dense[E] {
	c := &Dense[E]{sole: slices.Clone(d.sole), index: d.index.clone(), n: d.n, chunkBytes: d.chunkBytes}
	for _, chunk := range d.chunks {
		c.chunks = append(c.chunks, slices.Clone(chunk))
	}
	return c
}
