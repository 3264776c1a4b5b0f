package table

const SplitAt = splitAt

// A Measure is a size that changes at a threshold, or 0 where it does not apply.
type Measure struct {
	Name string
	Size int
}

func (m *Map[K, V]) Shape() [5]Measure {
	form, firstChunk, chunks, parts, groups := 1, 0, 0, 0, 0
	if d := m.large; d != nil {
		form, firstChunk, chunks = 2, min(d.room(), chunkLen), max(len(d.chunks), 1)
		parts, groups = 1, len(d.index.whole.groups)
		if d.index.parts != nil {
			parts = fanOut
		}
	}
	return [...]Measure{
		{"small or large", form},
		{"length of the first chunk", firstChunk},
		{"number of chunks", chunks},
		{"parts of the index", parts},
		{"groups in the whole index", groups},
	}
}
