package hash

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
)

type field = modeltest.Key

// subject presents a Hash as a [modeltest.Table].
type subject struct{ *Hash[field, int] }

var suite = modeltest.Suite[int]{
	New:   func() modeltest.Table[int] { return subject{new(Hash[field, int])} },
	Value: (*rand.Rand).Int,
}

func (s subject) At(pos int) (field, int) {
	e := s.Hash.At(pos)
	return e.Field, e.Value
}

func (s subject) Clone() modeltest.Table[int] { return subject{s.Hash.Clone()} }

func (s subject) Verify(t *testing.T, fields []field, values []int) {
	require.NoError(t, s.fields.Check())
	clear(s.Fields()) // results are copies
	clear(s.Values())
	modeltest.EqualSlices(t, fields, s.Fields(), "Fields")
	modeltest.EqualSlices(t, values, s.Values(), "Values")
	for _, f := range fields {
		modeltest.Equal(t, true, s.Has(f), "Has")
	}
	require.False(t, s.Has(-1))
}

func TestHash(t *testing.T)      { suite.Run(t) }
func TestIteration(t *testing.T) { suite.RunIteration(t) }

func TestMap(t *testing.T) {
	var h Hash[string, int]
	require.Equal(t, map[string]int{}, h.Map())
	h.Set("a", 1)
	h.Set("b", 2)
	clear(h.Map()) // it is a copy
	require.Equal(t, map[string]int{"a": 1, "b": 2}, h.Map())
}
