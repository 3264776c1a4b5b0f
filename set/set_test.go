package set

import (
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
)

type (
	member = modeltest.Key
	none   = struct{}
)

// subject presents a Set as a [modeltest.Table].
type subject struct{ set *Set[member] }

var suite = modeltest.Suite[none]{
	New:   func() modeltest.Table[none] { return subject{new(Set[member])} },
	Value: func(*rand.Rand) none { return none{} },
}

func (s subject) Len() int                          { return s.set.Len() }
func (s subject) Get(m member) (none, bool)         { return none{}, s.set.Has(m) }
func (s subject) Set(m member, _ none) (none, bool) { return none{}, s.set.Add(m) }
func (s subject) Delete(m member) (none, bool)      { return none{}, s.set.Delete(m) }
func (s subject) Index(m member) int                { return s.set.Index(m) }
func (s subject) At(pos int) (member, none)         { return s.set.At(pos), none{} }
func (s subject) Swap(i, j int)                     { s.set.Swap(i, j) }
func (s subject) Sample(count int) []member         { return s.set.Sample(count) }
func (s subject) Clone() modeltest.Table[none]      { return subject{s.set.Clone()} }

func (s subject) All() iter.Seq2[member, none] {
	return func(yield func(member, none) bool) {
		s.set.All()(func(m member) bool { return yield(m, none{}) })
	}
}

func (s subject) Verify(t *testing.T, members []member, _ []none) {
	require.NoError(t, s.set.members.Check())
	clear(s.set.Members()) // the result is a copy
	modeltest.EqualSlices(t, members, s.set.Members(), "Members")
	m, ok := s.set.Random()
	modeltest.Equal(t, len(members) > 0, ok, "Random")
	modeltest.Equal(t, ok, s.set.Has(m), "Random")
}

func TestSet(t *testing.T)       { suite.Run(t) }
func TestIteration(t *testing.T) { suite.RunIteration(t) }

func TestOf(t *testing.T) {
	assert.Equal(t, []string{"b", "a", "c"}, Of("b", "a", "b", "c").Members())
	assert.Zero(t, Of[string]().Len())
}

func TestRandomIsUniform(t *testing.T) {
	s := suite.Thinned(t).(subject).set
	modeltest.Uniform(t, 10, func() member {
		m, _ := s.Random()
		return m
	})
}
