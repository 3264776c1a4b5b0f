package table_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/internal/table"
)

type key = modeltest.Key

// subject presents a Map as a [modeltest.Table].
type subject struct{ table.Map[key, int] }

var suite = modeltest.Suite[int]{
	New:   func() modeltest.Table[int] { return new(subject) },
	Value: (*rand.Rand).Int,
}

func (s *subject) Get(k key) (int, bool) {
	if p, _ := s.Find(k); p != nil {
		return p.Value, true
	}
	return 0, false
}

func (s *subject) Set(k key, value int) (old int, added bool) {
	p, added := s.Put(k)
	old, p.Value = p.Value, value
	return old, added
}

func (s *subject) Delete(k key) (int, bool) {
	old, pos := s.Map.Delete(k)
	return old, pos >= 0
}

func (s *subject) Index(k key) int {
	_, pos := s.Find(k)
	return pos
}

func (s *subject) At(pos int) (key, int) {
	p := s.Map.At(pos)
	return p.Key, p.Value
}

func (s *subject) Sample(count int) []key {
	return table.Sample(s.Len(), count, func(pos int) key { return s.Map.At(pos).Key })
}

func (s *subject) Clone() modeltest.Table[int] { return &subject{s.Map.Clone()} }

func (s *subject) Verify(t *testing.T, keys []key, _ []int) {
	require.NoError(t, s.Check())
	modeltest.EqualSlices(t, append([]key{-1}, keys...), s.AppendKeys([]key{-1}), "AppendKeys")
}

func TestMap(t *testing.T)          { suite.Run(t) }
func TestMapIteration(t *testing.T) { suite.RunIteration(t) }

// A crossing is a measure of a map going up or down.
type crossing struct {
	measure string
	up      bool
}

func TestMapThresholds(t *testing.T) {
	modeltest.SkipUnderRace(t)
	// The second mask puts every key in one part of a split index. The third
	// sends them all to one home slot in 64.
	for _, mask := range []uint32{0xffffffff, 0x00ffffff, 0xffffffc0} {
		modeltest.WithHash(t, mask, func(t *testing.T) {
			m, r := suite.Mirror(t), modeltest.Rand()
			s := m.Table.(*subject)
			crossed := map[crossing]bool{}
			for _, size := range []int{table.SplitAt * 5 / 4, 0} {
				for grow := range modeltest.Walk(r, m.Len, size) {
					before := s.Shape()
					m.Step(grow)
					for i, now := range s.Shape() {
						if was := before[i]; now.Size != was.Size && now.Size > 0 && was.Size > 0 {
							crossed[crossing{now.Name, now.Size > was.Size}] = true
						}
					}
				}
				m.VerifyClone()
			}
			for _, measure := range s.Shape() {
				assert.True(t, crossed[crossing{measure.Name, true}], "%s never went up", measure.Name)
				assert.True(t, crossed[crossing{measure.Name, false}], "%s never went down", measure.Name)
			}
		})
	}
}

func TestMapHoversWithoutAllocating(t *testing.T) {
	var m table.Map[int, int]
	hover := func() {
		m.Put(-1)
		m.Delete(-1)
	}
	const n = 4200
	for i := range 2 * n {
		if i < n {
			m.Put(i)
		} else {
			m.Delete(i - n)
		}
		modeltest.Equal(t, 0, testing.AllocsPerRun(4, hover), "allocations")
	}
}

func TestMapDeleteReturnsPosition(t *testing.T) {
	for _, n := range []int{5, 50} {
		var m table.Map[string, int]
		for i := range n {
			m.Put(strconv.Itoa(i))
		}
		_, pos := m.Delete("2")
		assert.Equal(t, 2, pos)
		_, pos = m.Delete("2")
		assert.Equal(t, -1, pos)
	}
}

func TestMapZerosAreOneKey(t *testing.T) {
	for _, n := range []int{1, 50} {
		var m table.Map[float64, int]
		for i := range n {
			m.Put(float64(i))
		}
		_, added := m.Put(math.Copysign(0, -1))
		assert.False(t, added)
	}
}

func TestUnfindableKeys(t *testing.T) {
	type point struct{ x, y any }
	for _, k := range []any{"", 1, int64(1), uint64(1), 1.5, nil, new(int), point{1, "a"}} {
		assert.True(t, table.Findable(k), "%#v", k)
	}
	nan := math.NaN()
	for _, k := range []any{nan, float32(nan), complex(0, nan), []int{1}, point{1, nan}, point{1, t.Name}} {
		assert.False(t, table.Findable(k), "%#v", k)

		var m table.Map[any, int]
		for n := range 20 {
			require.Panics(t, func() { m.Put(k) }, "%#v", k)
			require.Equal(t, n, m.Len())
			require.NoError(t, m.Check())
			m.Put(n)
		}
	}
}

func TestHashFillsBothHalves(t *testing.T) {
	assert.Equal(t, table.Hash("1000"), table.Hash(strconv.Itoa(1000)))
	for _, shift := range []int{0, 28, 32, 60} {
		i := 0
		modeltest.Uniform(t, 16, func() uint64 {
			i++
			return table.Hash(strconv.Itoa(i)) >> shift % 16
		})
	}
}

func TestSampleIsUniformOverSequences(t *testing.T) {
	for name, c := range map[string]struct{ n, count, sequences int }{
		"few of many":  {16, 2, 16 * 15},
		"most":         {4, 3, 4 * 3 * 2},
		"more than n":  {3, 5, 3 * 2 * 1},
		"with repeats": {3, -3, 3 * 3 * 3},
	} {
		t.Run(name, func(t *testing.T) {
			modeltest.Uniform(t, c.sequences, func() string {
				return string(table.Sample(c.n, c.count, func(pos int) byte { return 'a' + byte(pos) }))
			})
		})
	}
}

// TestDense uses hashes that crowd the end of the index, so that probes wrap.
func TestDense(t *testing.T) {
	var (
		d     table.Dense[int]
		model []int
		r     = modeltest.Rand()
	)
	hash := func(entry int) uint32 { return math.MaxUint32 - uint32(entry%7) }
	require.Empty(t, lookupAll(&d, 0))

	for grow := range modeltest.Walk(r, d.Len, 120, 0, 30, 0) {
		if last := len(model) - 1; grow {
			entry := r.Int()
			p := d.Append(hash(entry))
			require.Zero(t, *p)
			*p, model = entry, append(model, entry)
		} else if last >= 0 {
			i, j := r.IntN(len(model)), r.IntN(len(model))
			d.Swap(i, j, hash(model[i]), hash(model[j]))
			model[i], model[j] = model[j], model[i]
			d.Delete(i, hash(model[i]), hash(model[last]))
			model[i], model = model[last], model[:last]
		}

		require.Equal(t, len(model), d.Len())
		want := map[uint32][]int{}
		for pos, entry := range model {
			modeltest.Equal(t, entry, *d.At(pos), "At")
			want[hash(entry)] = append(want[hash(entry)], pos)
		}
		for entry := range 7 {
			modeltest.EqualSlices(t, want[hash(entry)], lookupAll(&d, hash(entry)), "Lookup")
		}
	}
}

func lookupAll(d *table.Dense[int], hash uint32) (found []int) {
	for pos, next := d.Lookup(hash, 0); pos >= 0; pos, next = d.Lookup(hash, next) {
		found = append(found, pos)
	}
	slices.Sort(found)
	return found
}
