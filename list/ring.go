package list

// A list's elements lie in a ring of places whose size is a power of two.
//
//   - Up to blockLen places, the ring is one block, which doubles and halves.
//   - Beyond that it is a power-of-two number of blocks of blockLen places, of
//     which only those in use exist. The first and the last element then never
//     share a block from opposite sides, so resizing moves blocks, not elements.
//   - Places outside the list hold the zero value.
const (
	blockBits = 8
	blockLen  = 1 << blockBits
	minRing   = 4
)

// place returns where in the ring the element at index i lies.
func (l *List[T]) place(i int) int { return (l.head + i) & (l.size - 1) }

func (l *List[T]) at(i int) *T {
	p := l.place(i)
	return &l.blocks[p>>blockBits][p&(blockLen-1)]
}

// run returns the elements from index i that are contiguous, at most n.
func (l *List[T]) run(i, n int) []T {
	p := l.place(i)
	run := l.blocks[p>>blockBits][p&(blockLen-1):]
	return run[:min(n, len(run))]
}

// open makes room for one more element at index i, which is -1 or Len.
func (l *List[T]) open(i int) *T {
	if l.n == l.size || l.size > blockLen && l.n >= l.size-blockLen {
		l.resize(max(minRing, 2*l.size))
	}
	p := l.place(i)
	block := &l.blocks[p>>blockBits]
	if *block == nil {
		if l.spare == nil {
			l.spare = make([]T, blockLen)
		}
		*block, l.spare = l.spare, nil
	}
	return &(*block)[p&(blockLen-1)]
}

// vacate takes the element at index i, which is -1 or Len: it has just been cut
// off the list. inward is the step from there towards the remaining elements.
func (l *List[T]) vacate(i, inward int) T {
	var zero T
	at := l.at(i)
	v := *at
	*at = zero
	if b := l.place(i) >> blockBits; b != l.place(i+inward)>>blockBits {
		l.spare, l.blocks[b] = l.blocks[b], nil
	}
	if l.n < l.size/8 && l.size > 8*minRing {
		l.resize(l.size / 2)
	}
	return v
}

func (l *List[T]) resize(size int) {
	blocks := make([][]T, max(1, size>>blockBits))
	if size <= blockLen || l.size <= blockLen {
		blocks[0] = l.appendTo(make([]T, 0, min(size, blockLen)), 0, l.n)[:min(size, blockLen)]
		l.head, l.spare = 0, nil
	} else {
		first := l.head >> blockBits
		l.head &= blockLen - 1
		for i := range (l.head + l.n + blockLen - 1) >> blockBits {
			blocks[i] = l.blocks[(first+i)&(len(l.blocks)-1)]
		}
	}
	l.blocks, l.size = blocks, size
}

// appendTo appends the elements from index from up to index to.
func (l *List[T]) appendTo(dst []T, from, to int) []T {
	for from < to {
		run := l.run(from, to-from)
		dst = append(dst, run...)
		from += len(run)
	}
	return dst
}
