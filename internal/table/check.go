package table

import (
	"errors"
	"fmt"
	"reflect"
)

// Check returns the first broken invariant of m. It is for tests, and O(n).
func (m *Map[K, V]) Check() error {
	for pos := range m.Len() {
		if _, found := m.Find(m.At(pos).Key); found != pos {
			return fmt.Errorf("the key at %d is found at %d", pos, found)
		}
	}
	if m.large == nil {
		return checkVacant(m.small[len(m.small):cap(m.small)])
	}
	if m.small != nil || m.large.n <= smallMax/2 {
		return errors.New("the map should be small")
	}
	return m.large.check()
}

func (d *Dense[E]) check() error {
	parts := []part{d.index.whole}
	if d.index.parts != nil {
		parts = append(parts, d.index.parts[:]...)
	}
	total := 0
	for _, p := range parts {
		used := 0
		for range p.all() {
			used++
		}
		if size := len(p.groups); used != p.used || used > size*groupLoad || size > minGroups && used < size {
			return fmt.Errorf("a part of %d groups holds %d and counts %d", size, used, p.used)
		}
		total += used
	}
	if total != d.n {
		return fmt.Errorf("%d slots for %d entries", total, d.n)
	}
	var vacant []E
	for pos := d.n; pos < d.room(); pos++ {
		vacant = append(vacant, *d.At(pos))
	}
	if len(vacant) > min(3*d.n+minChunk, chunkLen+chunkLen/2) {
		return fmt.Errorf("%d vacant places for %d entries", len(vacant), d.n)
	}
	return checkVacant(vacant)
}

func checkVacant[E any](vacant []E) error {
	for i := range vacant {
		if !reflect.ValueOf(&vacant[i]).Elem().IsZero() {
			return errors.New("a vacated place was not cleared")
		}
	}
	return nil
}
