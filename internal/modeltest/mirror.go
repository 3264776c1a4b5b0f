package modeltest

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// Key is the key type of a [Table]. It is a float so that tests can try NaN.
type Key = float64

// A Table is a container whose keys have positions, behind the methods of a hash.
type Table[V comparable] interface {
	Len() int
	Get(key Key) (value V, ok bool)
	Set(key Key, value V) (old V, added bool)
	Delete(key Key) (old V, ok bool)
	Index(key Key) int
	At(pos int) (Key, V)
	Swap(i, j int)
	Sample(count int) []Key
	All() iter.Seq2[Key, V]
	Clone() Table[V]

	// Verify checks the invariants, and the container's other ways of reading,
	// given what it should hold in order of position.
	Verify(t *testing.T, keys []Key, values []V)
}

// A Mirror makes each change to both a table and a model, and fails the test if
// their answers differ.
type Mirror[V comparable] struct {
	Table Table[V]

	t      *testing.T
	r      *rand.Rand
	value  func(*rand.Rand) V
	keys   []Key
	values []V
	pos    map[Key]int
}

// Len returns the number of keys.
func (m *Mirror[V]) Len() int { return len(m.keys) }

// look returns what the model has for key, and requires the table to agree.
func (m *Mirror[V]) look(key Key) (value V, pos int) {
	pos, ok := m.pos[key]
	if ok {
		value = m.values[pos]
	} else {
		pos = -1
	}
	got, found := m.Table.Get(key)
	Equal(m.t, ok, found, "Get")
	Equal(m.t, value, got, "Get")
	Equal(m.t, pos, m.Table.Index(key), "Index")
	return value, pos
}

// Set gives key a new value.
func (m *Mirror[V]) Set(key Key) {
	want, pos := m.look(key)
	value := m.value(m.r)
	old, added := m.Table.Set(key, value)
	Equal(m.t, pos < 0, added, "Set")
	Equal(m.t, want, old, "Set")
	if added {
		m.pos[key] = len(m.keys)
		m.keys, m.values = append(m.keys, key), append(m.values, value)
	} else {
		m.values[pos] = value
	}
}

// Delete removes key.
func (m *Mirror[V]) Delete(key Key) {
	want, pos := m.look(key)
	old, ok := m.Table.Delete(key)
	Equal(m.t, pos >= 0, ok, "Delete")
	Equal(m.t, want, old, "Delete")
	if ok {
		last := len(m.keys) - 1
		m.swap(pos, last)
		m.keys, m.values = m.keys[:last], m.values[:last]
		delete(m.pos, key)
	}
}

func (m *Mirror[V]) swap(i, j int) {
	m.keys[i], m.keys[j] = m.keys[j], m.keys[i]
	m.values[i], m.values[j] = m.values[j], m.values[i]
	m.pos[m.keys[i]], m.pos[m.keys[j]] = i, j
}

// Step makes one random change, which most likely adds a key if grow is set and
// deletes one otherwise. It verifies the table when that is [Due].
func (m *Mirror[V]) Step(grow bool) {
	switch n, dice := m.Len(), m.r.IntN(16); {
	case n > 0 && dice == 0:
		m.Set(Pick(m.r, m.keys))
	case n > 0 && dice == 1:
		i, j := m.r.IntN(n), m.r.IntN(n)
		m.Table.Swap(i, j)
		m.swap(i, j)
	case dice == 2:
		m.Delete(m.r.Float64())
	case grow:
		m.Set(m.r.Float64())
	case n > 0:
		m.Delete(Pick(m.r, m.keys))
	}
	if Due(m.r, m.Len()) {
		m.Verify()
	}
}

// Walk steps to each of sizes in turn, and verifies the table there.
func (m *Mirror[V]) Walk(sizes ...int) {
	for _, size := range sizes {
		for grow := range Walk(m.r, m.Len, size) {
			m.Step(grow)
		}
		m.Verify()
	}
}

// Verify compares the whole table with the model.
func (m *Mirror[V]) Verify() {
	Equal(m.t, m.Len(), m.Table.Len(), "Len")
	for pos := range m.keys {
		key, value := m.Table.At(pos)
		Equal(m.t, m.keys[pos], key, "At")
		Equal(m.t, m.values[pos], value, "At")
	}
	m.Table.Verify(m.t, m.keys, m.values)
}

// VerifyClone requires a clone and its original to change independently.
func (m *Mirror[V]) VerifyClone() {
	twin := *m
	twin.Table = m.Table.Clone()
	twin.keys, twin.values, twin.pos = slices.Clone(m.keys), slices.Clone(m.values), maps.Clone(m.pos)
	twin.Verify()

	n := m.Len()
	twin.Walk(n+100, n)
	m.Verify()
	m.Walk(max(n-100, 0), n)
	twin.Verify()
}
