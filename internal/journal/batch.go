package journal

const blockLen = 256 << 10

// A batch is frames that are written and synced together. It grows by blocks, since a writer that
// had to copy the megabytes that gather behind a slow sync would stall. The zero value is empty.
type batch struct {
	blocks [][]byte // of whole frames
	bytes  int
}

func (b *batch) add(record []byte) {
	n, size := len(b.blocks), headLen+len(record)
	switch {
	case n > 0 && len(b.blocks[n-1])+size <= blockLen:
	case n < cap(b.blocks) && b.blocks[:n+1][n] != nil:
		b.blocks = b.blocks[:n+1]
		b.blocks[n] = b.blocks[n][:0]
	default:
		b.blocks = append(b.blocks, make([]byte, 0, max(size, min(b.bytes, blockLen))))
	}
	last := &b.blocks[len(b.blocks)-1]
	*last = appendFrame(*last, record)
	b.bytes += size
}

// emptied returns an empty batch, with the blocks of b unless they are large.
func (b batch) emptied() batch {
	room := 0
	for _, block := range b.blocks[:cap(b.blocks)] {
		room += cap(block)
	}
	if room > 4*batchLen {
		return batch{}
	}
	return batch{blocks: b.blocks[:0]}
}
