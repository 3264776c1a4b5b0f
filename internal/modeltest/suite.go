package modeltest

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Suite tests one kind of [Table].
type Suite[V comparable] struct {
	New   func() Table[V]    // returns an empty table
	Value func(*rand.Rand) V // returns a value to store
}

// Mirror returns a mirror of a new table.
func (s Suite[V]) Mirror(t *testing.T) *Mirror[V] {
	return &Mirror[V]{Table: s.New(), t: t, r: Rand(), value: s.Value, pos: map[Key]int{}}
}

// Run tests everything but the order of iteration.
func (s Suite[V]) Run(t *testing.T) {
	t.Run("model", func(t *testing.T) { s.Mirror(t).Walk(5000, 0) })
	t.Run("collisions", func(t *testing.T) {
		EachHash(t, func(t *testing.T) { s.Mirror(t).Walk(10, 0, 10, 3, 200, 0) })
	})
	t.Run("clone", func(t *testing.T) { s.eachSize(t, (*Mirror[V]).VerifyClone) })
	t.Run("panics", func(t *testing.T) { s.eachSize(t, (*Mirror[V]).verifyPanics) })
	t.Run("sample", func(t *testing.T) { s.eachSize(t, (*Mirror[V]).verifySample) })
	t.Run("uniform", s.uniform)
	t.Run("memory", s.memory)
}

// RunIteration tests a table whose All goes from the last position to the first.
func (s Suite[V]) RunIteration(t *testing.T) {
	t.Run("order", func(t *testing.T) { s.eachSize(t, (*Mirror[V]).verifyOrder) })
	for name, body := range map[string]func(m *Mirror[V], key Key){
		"delete the current key": (*Mirror[V]).Delete,
		"grow":                   func(m *Mirror[V], _ Key) { m.Set(m.r.Float64()) },
		"delete and add others": func(m *Mirror[V], _ Key) {
			m.Delete(Pick(m.r, m.keys))
			m.Set(m.r.Float64())
		},
		"delete nine tenths at once": func(m *Mirror[V], _ Key) {
			if n := m.Len(); m.r.IntN(n) < 3 {
				for m.Len() > n/10 {
					m.Delete(Pick(m.r, m.keys))
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s.eachSize(t, func(m *Mirror[V]) { m.verifySurvivorsSeen(body) })
		})
	}
}

// eachSize tests tables that are empty, small, about to be large, large, and of
// several chunks.
func (s Suite[V]) eachSize(t *testing.T, test func(*Mirror[V])) {
	for _, n := range []int{0, 1, 5, 8, 9, 100, 4200} {
		m := s.Mirror(t)
		for key := range n {
			m.Set(Key(key + 1))
		}
		test(m)
		m.Verify()
	}
}

func (m *Mirror[V]) verifyPanics() {
	require.Panics(m.t, func() { m.Table.Set(math.NaN(), m.value(m.r)) })
	m.Delete(math.NaN())
	for _, pos := range []int{-1, m.Len(), m.Len() + 1} {
		require.Panics(m.t, func() { m.Table.At(pos) })
		require.Panics(m.t, func() { m.Table.Swap(0, pos) })
		require.Panics(m.t, func() { m.Table.Swap(pos, 0) })
	}
}

func (m *Mirror[V]) verifySample() {
	n := m.Len()
	for _, count := range []int{0, 1, n / 8, n / 2, n, n + 1, math.MaxInt, -1, -n - 3} {
		picks := m.Table.Sample(count)
		distinct := map[Key]bool{}
		for _, key := range picks {
			_, ok := m.pos[key]
			Equal(m.t, true, ok, "a pick is a key")
			distinct[key] = true
		}
		if count < 0 && n > 0 {
			require.Len(m.t, picks, -count)
		} else {
			require.Len(m.t, picks, min(max(count, 0), n))
			require.Len(m.t, distinct, len(picks))
		}
	}
}

func (m *Mirror[V]) verifyOrder() {
	for _, n := range []int{m.Len(), m.Len() / 2} {
		keys, values := Take(m.Table.All(), n)
		EqualSlices(m.t, Reversed(m.keys)[:n], keys, "All")
		EqualSlices(m.t, Reversed(m.values)[:n], values, "All")
	}
}

func (m *Mirror[V]) verifySurvivorsSeen(body func(*Mirror[V], Key)) {
	unseen := maps.Clone(m.pos)
	for key, value := range m.Table.All() {
		want, pos := m.look(key)
		Equal(m.t, true, pos >= 0, "a yielded key is present")
		Equal(m.t, want, value, "All")
		delete(unseen, key)
		body(m, key)
	}
	missed := func(key Key) bool { _, ok := unseen[key]; return ok }
	require.Equal(m.t, -1, slices.IndexFunc(m.keys, missed), "position of a survivor that was missed")
}

// Thinned returns a table of ten keys that once had a thousand.
func (s Suite[V]) Thinned(t *testing.T) Table[V] {
	m := s.Mirror(t)
	m.Walk(1000, 10)
	return m.Table
}

func (s Suite[V]) uniform(t *testing.T) {
	ten := s.Thinned(t)
	for _, count := range []int{-1, 1, 3} {
		Uniform(t, 10, func() Key { return ten.Sample(count)[0] })
	}
}

func (s Suite[V]) memory(t *testing.T) {
	subject, r := s.New(), Rand()
	MemoryReturns(t,
		func(i int) { subject.Set(Key(i), s.Value(r)) },
		func(i int) { subject.Delete(Key(i)) })
}
