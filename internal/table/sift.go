package table

// Sift keeps, in place, the positions of those keys of m that other has, or of those that it lacks.
func (m *Map[K, V]) Sift(positions []uint32, other *Map[K, V], present bool) []uint32 {
	if m == other && present {
		return positions
	}
	kept := 0
	keep := func(pos uint32, found bool) {
		if positions[kept] = pos; found == present {
			kept++
		}
	}
	if m.large == nil || other.large == nil || len(positions) <= m.Len()/4 {
		for _, pos := range positions {
			keep(pos, other.has(m.At(int(pos)).Key))
		}
		return positions[:kept]
	}
	var buf [256]uint32
	twins := append(buf[:0], make([]uint32, m.Len())...)
	m.large.index.match(&other.large.index, twins)
	for _, pos := range positions {
		if twin := twins[pos]; twin == 0 {
			keep(pos, false)
		} else {
			key := m.large.At(int(pos)).Key
			keep(pos, other.large.At(int(twin-1)).Key == key || other.has(key))
		}
	}
	return positions[:kept]
}

func (m *Map[K, V]) has(key K) bool {
	p, _, _ := m.find(key)
	return p != nil
}

// match sets twins[pos], for each position in x, to one more than the position of an entry of y with
// the same hash, if there is one. It reads no key, and walks both indexes in about the order of their memory.
func (x *index) match(y *index, twins []uint32) {
	parts := []part{x.whole}
	if x.parts != nil {
		parts = x.parts[:]
	}
	for i := range parts {
		for s := range parts[i].all() {
			home := y.home(s.hash())
			pos, ok := home.Guess(s.hash())
			if !ok {
				if home.Lacks(s.hash()) {
					continue
				}
				pos, _ = y.lookup(s.hash(), 0)
			}
			twins[s.pos()] = uint32(pos + 1)
		}
	}
}
