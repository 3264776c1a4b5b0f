package table

import (
	"iter"
	"slices"

	"github.com/quintet/quintet/internal/raw"
)

// Up to smallMax pairs are searched in turn, with no index and no hashing.
const smallMax = 8

// A Pair is an entry of a [Map]. Value comes first so that an empty one takes
// no padding.
type Pair[K comparable, V any] struct {
	Value V
	Key   K
}

// Map is a table of keys and values. The zero value is empty. A pointer to a
// pair is good until the next insertion or deletion.
type Map[K comparable, V any] struct {
	small []Pair[K, V]
	large *Dense[Pair[K, V]] // in place of small
}

// Len returns the number of pairs.
func (m *Map[K, V]) Len() int {
	if m.large != nil {
		return m.large.n
	}
	return len(m.small)
}

// Bytes returns the size of the storage.
func (m *Map[K, V]) Bytes() int64 {
	if m.large != nil {
		return m.large.Bytes()
	}
	return raw.Sizeof[Pair[K, V]](cap(m.small))
}

// At returns the pair at pos. It panics if there is none.
func (m *Map[K, V]) At(pos int) *Pair[K, V] {
	if m.large == nil || pos >= m.large.n {
		return &m.small[pos]
	}
	return m.large.At(pos)
}

// Find returns the pair with the given key and its position, or nil and -1.
func (m *Map[K, V]) Find(key K) (*Pair[K, V], int) {
	p, pos, _ := m.find(key)
	return p, pos
}

// find also returns the hash of key, if the map is large.
func (m *Map[K, V]) find(key K) (*Pair[K, V], int, uint32) {
	if m.large == nil {
		for pos := range m.small {
			if p := &m.small[pos]; p.Key == key {
				return p, pos, 0
			}
		}
		return nil, -1, 0
	}
	hash := hashOf(key)
	home := m.large.Home(hash)
	if pos, ok := home.Guess(hash); ok {
		if p := m.large.At(pos); p.Key == key {
			return p, pos, hash
		}
	} else if home.Lacks(hash) {
		return nil, -1, hash
	}
	for pos, next := m.large.Lookup(hash, 0); pos >= 0; pos, next = m.large.Lookup(hash, next) {
		if p := m.large.At(pos); p.Key == key {
			return p, pos, hash
		}
	}
	return nil, -1, hash
}

// Put returns the pair with the given key, adding one with a zero value if
// there is none. It panics if key is not [Findable].
func (m *Map[K, V]) Put(key K) (p *Pair[K, V], added bool) {
	p, _, hash := m.find(key)
	if p != nil {
		return p, false
	}
	if twin := key; key != twin {
		panic("quintet: NaN used as a member or field")
	}
	if m.large == nil {
		if len(m.small) < smallMax {
			m.small = append(m.small, Pair[K, V]{Key: key})
			return &m.small[len(m.small)-1], true
		}
		m.enlarge()
		hash = hashOf(key)
	}
	p = m.large.Append(hash)
	p.Key = key
	return p, true
}

func (m *Map[K, V]) enlarge() {
	large := new(Dense[Pair[K, V]])
	for _, p := range m.small {
		*large.Append(hashOf(p.Key)) = p
	}
	m.small, m.large = nil, large
}

// Delete removes key and returns its value and the position that it had, or -1
// if it was not there. The last pair takes that position.
func (m *Map[K, V]) Delete(key K) (value V, pos int) {
	p, pos, hash := m.find(key)
	if p == nil {
		return value, -1
	}
	value = p.Value
	last := m.Len() - 1
	if m.large == nil {
		*p, m.small[last] = m.small[last], Pair[K, V]{}
		m.small = m.small[:last]
		return value, pos
	}
	lastHash := hash
	if pos != last {
		lastHash = hashOf(m.large.At(last).Key)
	}
	m.large.Delete(pos, hash, lastHash)
	if last <= smallMax/2 {
		m.small, m.large = slices.Clone(m.large.sole[:last]), nil
	}
	return value, pos
}

// Swap exchanges the pairs at two positions.
func (m *Map[K, V]) Swap(i, j int) {
	a, b := m.At(i), m.At(j)
	if m.large == nil {
		*a, *b = *b, *a
		return
	}
	m.large.Swap(i, j, hashOf(a.Key), hashOf(b.Key))
}

// All yields the keys and values from the last position to the first. The loop
// body may change the map: a pair that stays throughout is seen at least once.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for pos := m.Len() - 1; pos >= 0; pos = min(pos, m.Len()) - 1 {
			if p := m.At(pos); !yield(p.Key, p.Value) {
				return
			}
		}
	}
}

// Clone returns a copy that shares no storage with m.
func (m *Map[K, V]) Clone() Map[K, V] {
	if m.large == nil {
		return Map[K, V]{small: slices.Clone(m.small)}
	}
	return Map[K, V]{large: m.large.Clone()}
}

// AppendKeys appends the keys to dst in order of position.
func (m *Map[K, V]) AppendKeys(dst []K) []K {
	dst = slices.Grow(dst, m.Len())
	for pos := range m.Len() {
		dst = append(dst, m.At(pos).Key)
	}
	return dst
}
