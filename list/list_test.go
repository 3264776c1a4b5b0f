package list

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
)

// A mirror makes each change to both a list and a slice, and fails the test if
// their answers differ. Its elements are never zero, as vacant places are.
type mirror struct {
	t     *testing.T
	r     *rand.Rand
	list  *List[int]
	model []int
}

func newMirror(t *testing.T, n int) *mirror {
	m := &mirror{t: t, r: modeltest.Rand(), list: new(List[int])}
	for i := range n {
		m.push(i%3 == 0)
	}
	return m
}

func (m *mirror) len() int     { return len(m.model) }
func (m *mirror) element() int { return 1 + m.r.IntN(1<<30) }
func (m *mirror) index() int   { return modeltest.Index(m.r, m.len()) }

func (m *mirror) clone() *mirror {
	return &mirror{m.t, m.r, m.list.Clone(), slices.Clone(m.model)}
}

// expect requires v and ok to be the result of reading the model at index.
func (m *mirror) expect(index, v int, ok bool, what string) {
	if index < 0 {
		index += m.len()
	}
	want := 0
	if 0 <= index && index < m.len() {
		want = m.model[index]
	}
	modeltest.Equal(m.t, want, v, what)
	modeltest.Equal(m.t, want != 0, ok, what)
}

func (m *mirror) push(front bool) {
	if v := m.element(); front {
		m.list.PushFront(v)
		m.model = slices.Insert(m.model, 0, v)
	} else {
		m.list.PushBack(v)
		m.model = append(m.model, v)
	}
}

func (m *mirror) pop(front bool) {
	if front {
		v, ok := m.list.PopFront()
		m.expect(0, v, ok, "PopFront")
		m.model = m.model[min(1, m.len()):]
	} else {
		v, ok := m.list.PopBack()
		m.expect(-1, v, ok, "PopBack")
		m.model = m.model[:max(m.len()-1, 0)]
	}
}

func (m *mirror) set(index int) {
	v := m.element()
	old, ok := m.list.Set(index, v)
	m.expect(index, old, ok, "Set")
	if ok {
		m.model[(index+m.len())%m.len()] = v
	}
}

func (m *mirror) insert(i int) {
	v := m.element()
	m.list.Insert(i, v)
	m.model = slices.Insert(m.model, i, v)
}

func (m *mirror) delete(indexes ...int) {
	m.list.Delete(indexes...)
	for _, i := range slices.Backward(indexes) {
		m.model = slices.Delete(m.model, i, i+1)
	}
}

func (m *mirror) trim(start, stop int) {
	m.list.Trim(start, stop)
	m.model = modeltest.Range(m.model, start, stop)
}

func (m *mirror) step(grow bool) {
	switch dice := m.r.IntN(32); {
	case dice == 0:
		m.set(m.index())
	case dice == 1 && grow:
		m.insert(m.r.IntN(m.len() + 1))
	case dice == 1 && m.len() > 0:
		m.delete(m.r.IntN(m.len()))
	case grow:
		m.push(dice%2 == 0)
	default:
		m.pop(dice%2 == 0)
	}
}

// walk steps to each of sizes in turn.
func (m *mirror) walk(sizes ...int) {
	for grow := range modeltest.Walk(m.r, m.len, sizes...) {
		size := m.list.size
		m.step(grow)
		if m.list.size != size || modeltest.Due(m.r, m.len()) {
			m.verify()
			m.verifyReads()
		}
	}
	m.verify()
}

func (m *mirror) verify() {
	require.NoError(m.t, checkRing(m.list))
	modeltest.Equal(m.t, m.len(), m.list.Len(), "Len")
	modeltest.EqualSlices(m.t, m.model, m.list.Range(0, -1), "the elements")
}

func (m *mirror) verifyReads() {
	start, stop := m.index(), m.index()
	v, ok := m.list.Get(start)
	m.expect(start, v, ok, "Get")
	clear(m.list.Range(start, stop)) // the result is a copy
	modeltest.EqualSlices(m.t, modeltest.Range(m.model, start, stop), m.list.Range(start, stop), "Range")

	match := func(v int) bool { return v%4 == 0 }
	var indexes, matches []int
	for i, v := range m.model {
		indexes = append(indexes, i)
		if match(v) {
			matches = append(matches, i)
		}
	}
	modeltest.Equal(m.t, slices.IndexFunc(m.model, match), m.list.IndexFunc(match), "IndexFunc")
	count := modeltest.Index(m.r, len(matches))
	if count < 0 {
		matches = modeltest.Range(matches, count, -1)
	} else {
		matches = modeltest.Range(matches, 0, count-1)
	}
	modeltest.EqualSlices(m.t, matches, m.list.Find(count, match), "Find")

	n := modeltest.Pick(m.r, []int{m.len(), m.len() / 2})
	is, vs := modeltest.Take(m.list.All(), n)
	modeltest.EqualSlices(m.t, indexes[:n], is, "All")
	modeltest.EqualSlices(m.t, m.model[:n], vs, "All")
	is, vs = modeltest.Take(m.list.Backward(), n)
	modeltest.EqualSlices(m.t, modeltest.Reversed(indexes)[:n], is, "Backward")
	modeltest.EqualSlices(m.t, modeltest.Reversed(m.model)[:n], vs, "Backward")
}

// eachSize tests lists around the sizes at which the ring changes its form.
func eachSize(t *testing.T, test func(*mirror)) {
	for _, n := range []int{0, 1, 2, minRing, 30, blockLen - 1, blockLen, blockLen + 1, 3 * blockLen, 9 * blockLen} {
		m := newMirror(t, n)
		test(m)
		m.verify()
	}
}

func TestModel(t *testing.T) {
	newMirror(t, 0).walk(5, 0, 40, 0, 2*blockLen, 10, 20*blockLen, blockLen, 8*blockLen, 0)
}

func TestTrim(t *testing.T) {
	eachSize(t, func(full *mirror) {
		for range 50 {
			m := full.clone()
			m.trim(m.index(), m.index())
			m.verify()
			m.push(true)
			m.verify()
		}
	})
}

func TestInsertEverywhere(t *testing.T) {
	for n := range 20 {
		for i := range n + 1 {
			m := newMirror(t, n)
			m.insert(i)
			m.verify()
		}
	}
}

func TestDeleteEverySubset(t *testing.T) {
	for n := range 9 {
		for subset := range 1 << n {
			var indexes []int
			for i := range n {
				if subset>>i&1 == 1 {
					indexes = append(indexes, i)
				}
			}
			m := newMirror(t, n)
			m.delete(indexes...)
			m.verify()
		}
	}
}

func TestDeleteAcrossBlocks(t *testing.T) {
	eachSize(t, func(full *mirror) {
		for range 20 {
			m := full.clone()
			indexes := m.r.Perm(m.len())[:m.r.IntN(m.len()+1)]
			slices.Sort(indexes)
			m.delete(modeltest.Range(indexes, m.index(), m.index())...)
			m.verify()
		}
	})
}

func TestCloneSharesNothing(t *testing.T) {
	eachSize(t, func(m *mirror) {
		n := m.len()
		for range blockLen { // leaves a spare block in a long list
			m.push(false)
		}
		m.trim(0, -blockLen-1)

		twin := m.clone()
		for _, each := range []*mirror{m, twin} {
			for i := range n {
				each.set(i)
			}
			for range blockLen {
				each.push(false)
			}
		}
		twin.verify()
	})
}

func TestPanicsLeaveTheListIntact(t *testing.T) {
	eachSize(t, func(m *mirror) {
		n := m.len()
		for _, i := range []int{math.MinInt, -1, n + 1} {
			assert.Panics(t, func() { m.list.Insert(i, 1) }, "Insert(%d)", i)
		}
		for _, indexes := range [][]int{{-1}, {n}, {0, n}, {0, 0}, {1, 0}, {0, 2, 1}} {
			assert.Panics(t, func() { m.list.Delete(indexes...) }, "Delete(%d)", indexes)
		}
	})
}

func TestIterationWhilePopping(t *testing.T) {
	eachSize(t, func(full *mirror) {
		for _, backward := range []bool{false, true} {
			m := full.clone()
			elements := m.list.All()
			if backward {
				elements = m.list.Backward()
			}
			seen := 0
			for i, v := range elements {
				m.expect(i, v, true, "a yielded element")
				m.trim(0, -4)
				seen++
			}
			if backward {
				assert.Equal(t, (full.len()+2)/3, seen)
			} else {
				assert.Equal(t, (full.len()+3)/4, seen)
			}
		}
	})
}

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	eachSize(t, func(m *mirror) {
		l := m.list.Clone()
		for _, push := range []func(int){l.PushFront, l.PushBack} {
			for _, pop := range []func() (int, bool){l.PopFront, l.PopBack} {
				allocs := testing.AllocsPerRun(4, func() {
					for range 4 * blockLen {
						push(1)
						pop()
					}
				})
				assert.Zero(t, allocs, "with %d elements", l.Len())
			}
		}
	})
}

func TestMemoryReturns(t *testing.T) {
	var l List[int]
	modeltest.MemoryReturns(t, l.PushBack, func(int) { l.PopFront() })
}
