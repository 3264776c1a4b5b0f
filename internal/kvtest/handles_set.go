package kvtest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func testSet[T comparable](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, z := s.all()
	set := kv.SetOf[T](c, mainKey)
	gives(t, false)(set.Has(w))
	gives(t, 0)(set.Len())
	gives(t, 0)(set.Rem(w))
	gives(t, false)(set.Move(otherKey, w))
	givesNothing(t)(set.Members())
	givesNothing(t)(collect(set.Scan()))

	gives(t, 2)(set.Add(w, x, w))
	gives(t, 1)(set.Add(x, y))
	gives(t, true)(set.Has(w))
	gives(t, false)(set.Has(z))
	gives(t, 3)(set.Len())
	givesAnyOrder(t, w, x, y)(set.Members())
	givesAnyOrder(t, w, x, y)(collect(set.Scan()))
	gives(t, kv.KindSet)(c.Type(mainKey))

	gives(t, false)(set.Move(otherKey, z))
	gives(t, true)(set.Move(otherKey, x))
	gives(t, true)(set.Move(mainKey, w))
	givesAnyOrder(t, x)(kv.SetOf[T](c, otherKey).Members())
	gives(t, 2)(set.Rem(w, x, y, w))
	gives(t, 0)(c.Exists(mainKey))
}

func testSetPicks[T comparable](t *testing.T, c kv.Commands, s samples[T]) {
	set := kv.SetOf[T](c, mainKey)
	fails(t, kv.ErrNotFound)(set.RandMember())
	fails(t, kv.ErrNotFound)(set.Pop())
	givesNothing(t)(set.RandMemberN(-2))
	givesNothing(t)(set.PopN(2))

	gives(t, 4)(set.Add(s[:]...))
	one, err := set.RandMember()
	require.NoError(t, err)
	assert.Contains(t, s, one)
	givesAnyOrder(t, s[:]...)(set.RandMemberN(9))
	for count, want := range map[int]int{0: 0, 2: 2, -9: 9} {
		picks, err := set.RandMemberN(count)
		gives(t, want)(len(picks), err)
		assert.Subset(t, s[:], picks)
	}
	fails(t, kv.ErrTooLarge)(set.RandMemberN(-1<<24 - 1))
	fails(t, kv.ErrOutOfRange)(set.PopN(-1))

	one, err = set.Pop()
	require.NoError(t, err)
	two, err := set.PopN(2)
	gives(t, 2)(len(two), err)
	rest, err := set.PopN(math.MaxInt)
	givesAnyOrder(t, s[:]...)(append(append(two, one), rest...), err)
	gives(t, 0)(c.Exists(mainKey))
}

func testSetAlgebra[T comparable](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, z := s.all()
	set := kv.SetOf[T](c, mainKey)
	gives(t, 3)(set.Add(w, x, y))
	gives(t, 3)(kv.SetOf[T](c, otherKey).Add(x, y, z))

	givesAnyOrder(t, x, y)(set.Inter(otherKey))
	givesAnyOrder(t, w, x, y, z)(set.Union(otherKey, missingKey))
	givesAnyOrder(t, w)(set.Diff(missingKey, otherKey))
	givesNothing(t)(set.Inter(otherKey, missingKey))
	givesNothing(t)(set.Diff(mainKey))

	require.NoError(t, c.Set(otherKey, "not a set"))
	for _, combine := range []func(...string) ([]T, error){set.Inter, set.Union, set.Diff} {
		givesAnyOrder(t, w, x, y)(combine())
		fails(t, kv.ErrWrongType)(combine(otherKey))
	}
}
