package expire

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
)

// A mirror makes each change to both an index and a list of keys in order of
// deadline, and fails the test if their answers differ.
type mirror struct {
	t         *testing.T
	index     Index[int, float64]
	keys      []int
	deadlines []float64
}

func (m *mirror) len() int { return len(m.keys) }

// forget removes key from the model, after requiring the index to agree on it.
func (m *mirror) forget(key int) bool {
	got, ok := m.index.Get(key)
	i, want := slices.Index(m.keys, key), 0.0
	if i >= 0 {
		want = m.deadlines[i]
		m.keys, m.deadlines = slices.Delete(m.keys, i, i+1), slices.Delete(m.deadlines, i, i+1)
	}
	modeltest.Equal(m.t, i >= 0, ok, "Get")
	modeltest.Equal(m.t, want, got, "Get")
	return ok
}

func (m *mirror) set(key int, deadline float64) {
	m.forget(key)
	m.index.Set(key, deadline)
	i := m.len()
	for i > 0 && m.deadlines[i-1] > deadline {
		i--
	}
	m.keys, m.deadlines = slices.Insert(m.keys, i, key), slices.Insert(m.deadlines, i, deadline)
}

func (m *mirror) delete(key int) {
	want := m.forget(key)
	modeltest.Equal(m.t, want, m.index.Delete(key), "Delete")
}

func (m *mirror) pop(now float64) {
	want, due := 0, m.len() > 0 && m.deadlines[0] <= now
	if due {
		want = m.keys[0]
		m.forget(want)
	}
	key, ok := m.index.Pop(now)
	modeltest.Equal(m.t, due, ok, "Pop")
	modeltest.Equal(m.t, want, key, "Pop")
}

func (m *mirror) verify() {
	require.NoError(m.t, m.index.byKey.Check())
	modeltest.Equal(m.t, m.len(), m.index.Len(), "Len")

	keys, deadlines := modeltest.Take(m.index.All(), math.MaxInt)
	modeltest.EqualSlices(m.t, m.keys, keys, "All")
	modeltest.EqualSlices(m.t, m.deadlines, deadlines, "All")
	keys, _ = modeltest.Take(m.index.All(), m.len()/2)
	modeltest.EqualSlices(m.t, m.keys[:m.len()/2], keys, "All, cut short")

	key, deadline, ok := m.index.Next()
	modeltest.Equal(m.t, m.len() > 0, ok, "Next")
	if ok {
		modeltest.Equal(m.t, m.keys[0], key, "Next")
		modeltest.Equal(m.t, m.deadlines[0], deadline, "Next")
	}
}

// walk changes a new index at random until it has had each of sizes.
func walk(t *testing.T, deadline func(*rand.Rand) float64, sizes ...int) {
	m, r := &mirror{t: t}, modeltest.Rand()
	m.pop(math.Inf(1))
	m.delete(1)
	m.verify()
	for grow := range modeltest.Walk(r, m.len, sizes...) {
		key := r.Int()
		switch dice := r.IntN(8); {
		case dice == 0:
			m.delete(key)
		case dice == 1 && m.len() > 0:
			m.set(modeltest.Pick(r, m.keys), deadline(r))
		case grow:
			m.set(key, deadline(r))
		case dice%2 == 0 && m.len() > 0:
			m.delete(modeltest.Pick(r, m.keys))
		default:
			m.pop(deadline(r))
		}
		if modeltest.Due(r, m.len()) {
			m.verify()
		}
	}
}

func TestIndex(t *testing.T) {
	tied := func(r *rand.Rand) float64 {
		return modeltest.Pick(r, []float64{math.Inf(-1), -1, math.Copysign(0, -1), 0, 1, math.Inf(1)})
	}
	t.Run("random", func(t *testing.T) { walk(t, (*rand.Rand).NormFloat64, 2500, 0) })
	t.Run("tied", func(t *testing.T) { walk(t, tied, 2500, 0) })
	modeltest.EachHash(t, func(t *testing.T) { walk(t, tied, 10, 0, 200, 0) })
}

func TestNaNKeyLeavesTheIndexIntact(t *testing.T) {
	var x Index[float64, int]
	x.Set(1, 10)
	assert.Panics(t, func() { x.Set(math.NaN(), 5) })
	keys, _ := modeltest.Take(x.All(), math.MaxInt)
	assert.Equal(t, []float64{1}, keys)
	assert.Equal(t, 1, x.Len())
}

func TestMemoryReturns(t *testing.T) {
	var x Index[int, int]
	modeltest.MemoryReturns(t, func(i int) { x.Set(i, i) }, func(i int) { x.Delete(i) })
}

func TestRefreshingLeavesNothingBehind(t *testing.T) {
	var x Index[string, int]
	for deadline := range 10_000 {
		x.Set("session", deadline)
	}
	assert.Equal(t, 1, x.byDeadline.Len())
}
