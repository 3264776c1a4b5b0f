package table

// Sift keeps, in place, the positions of those keys of m that other has, or of those that it lacks.
func (m *Map[K, V]) Sift(positions []uint32, other *Map[K, V], present bool) []uint32 {
	if m == other && present {
		return positions
	}
	var twins []uint32
	if m.large != nil && other.large != nil && len(positions) > m.Len()/4 {
		twins = m.large.index.twins(&other.large.index, m.Len())
	}
	kept := 0
	for _, pos := range positions {
		found := false
		if twins == nil || twins[pos] != 0 {
			key := m.At(int(pos)).Key
			if found = twins != nil && other.large.At(int(twins[pos]-1)).Key == key; !found {
				p, _ := other.Find(key)
				found = p != nil
			}
		}
		if positions[kept] = pos; found == present {
			kept++
		}
	}
	return positions[:kept]
}

// twins returns, for each of the n positions in x, one more than the position of an entry of y with
// the same hash, or 0. It reads no key, and walks both indexes in about the order of their memory.
func (x *index) twins(y *index, n int) []uint32 {
	twins := make([]uint32, n)
	for _, p := range x.all() {
		for s := range p.all() {
			pos, _ := y.lookup(s.hash(), 0)
			twins[s.pos()] = uint32(pos + 1)
		}
	}
	return twins
}

// all returns the parts of x.
func (x *index) all() []part {
	if x.parts == nil {
		return []part{x.whole}
	}
	return x.parts[:]
}
