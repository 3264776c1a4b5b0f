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
	index  index
	chunks [][]E // each chunkLen long, except that a sole chunk may be shorter
	n      int

	chunkBytes int64
}

// Len returns the number of entries.
func (d *Dense[E]) Len() int { return d.n }

// Bytes returns the size of the storage.
func (d *Dense[E]) Bytes() int64 { return d.index.bytes + d.chunkBytes }

// At returns the entry at pos.
func (d *Dense[E]) At(pos int) *E { return &d.chunks[pos>>chunkBits][pos&(chunkLen-1)] }

// Lookup returns the position of an entry that has the given hash, or -1. Pass it 0,
// and then each cursor that it returns, to visit all such entries.
func (d *Dense[E]) Lookup(hash uint32, cursor int) (pos, next int) {
	return d.index.lookup(hash, cursor)
}

// Home returns the group that settles nine lookups in ten. Asking it first takes no call.
func (d *Dense[E]) Home(hash uint32) *Group { return d.index.home(hash) }

// Append adds a zero entry with the given hash at the end and returns it.
func (d *Dense[E]) Append(hash uint32) *E {
	switch {
	case d.n == len(d.chunks)*chunkLen:
		d.chunks = append(d.chunks, make([]E, max(minChunk, min(d.n, chunkLen))))
		d.measure()
	case d.n == len(d.chunks[0]) && d.n < chunkLen:
		d.resizeSoleChunk(max(2*d.n, 4*minChunk))
	}
	d.index.add(makeSlot(hash, d.n))
	d.n++
	return d.At(d.n - 1)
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
	last := len(d.chunks) - 1
	switch size := len(d.chunks[0]); {
	case last > 0 && d.n <= last*chunkLen-chunkLen/2:
		d.chunks[last] = nil
		d.chunks = d.chunks[:last]
		if last < cap(d.chunks)/4 {
			d.chunks = slices.Clone(d.chunks)
		}
		d.measure()
	case last == 0 && size > minChunk && d.n < size/4:
		d.resizeSoleChunk(size / 2)
	}
}

// resizeSoleChunk also takes what the allocator adds to size, which can be an eighth.
func (d *Dense[E]) resizeSoleChunk(size int) {
	chunk := slices.Grow([]E(nil), min(size, chunkLen))
	chunk = chunk[:min(cap(chunk), chunkLen)]
	copy(chunk, d.chunks[0])
	d.chunks[0] = chunk
	d.measure()
}

func (d *Dense[E]) measure() {
	d.chunkBytes = raw.Sizeof[Dense[E]](1) + raw.Sizeof[[]E](cap(d.chunks)) + raw.Sizeof[E](len(d.chunks)*len(d.chunks[0]))
}

// Swap exchanges two entries, given their positions and hashes.
func (d *Dense[E]) Swap(i, j int, hashI, hashJ uint32) {
	a, b := d.index.find(makeSlot(hashI, i)), d.index.find(makeSlot(hashJ, j))
	*a, *b = makeSlot(hashI, j), makeSlot(hashJ, i)
	*d.At(i), *d.At(j) = *d.At(j), *d.At(i)
}

// Clone returns a copy that shares no storage with d.
func (d *Dense[E]) Clone() *Dense[E] {
	c := &Dense[E]{index: d.index.clone(), chunks: make([][]E, len(d.chunks)), n: d.n}
	for i, chunk := range d.chunks {
		c.chunks[i] = slices.Clone(chunk)
	}
	c.chunkBytes = d.chunkBytes
	return c
}
