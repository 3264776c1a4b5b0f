package kvtest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func testListEnds[T any](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, z := s.all()
	l := kv.ListOf[T](c, mainKey)
	fails(t, kv.ErrNotFound)(l.LPop())
	fails(t, kv.ErrNotFound)(l.RPop())
	givesNothing(t)(l.LPopN(2))
	givesNothing(t)(l.RPopN(2))
	gives(t, 0)(l.Len())

	gives(t, 2)(l.LPush(x, w))
	gives(t, 9)(l.RPush(y, z, w, x, y, z, x))
	gives(t, 9)(l.Len())
	gives(t, kv.KindList)(c.Type(mainKey))

	gives(t, w)(l.LPop())
	gives(t, x)(l.RPop())
	gives(t, x)(l.BLPop(patient(t)))
	gives(t, z)(l.BRPop(patient(t)))
	givesNothing(t)(l.LPopN(0))
	fails(t, kv.ErrOutOfRange)(l.LPopN(-1))
	givesInOrder(t, y, z)(l.LPopN(2))
	givesInOrder(t, y, x, w)(l.RPopN(math.MaxInt))
	gives(t, 0)(c.Exists(mainKey))
}

func testListEdits[T any](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, z := s.all()
	l := kv.ListOf[T](c, mainKey)
	fails(t, kv.ErrNotFound)(l.Index(0))
	assert.ErrorIs(t, l.Set(0, w), kv.ErrNotFound)
	assert.NoError(t, l.Trim(0, 1))
	givesNothing(t)(l.Range(0, -1))
	gives(t, 0)(l.Rem(0, w))

	gives(t, 8)(l.RPush(w, x, w, y, w, x, w, x))
	gives(t, x)(l.Index(1))
	gives(t, w)(l.Index(-2))
	fails(t, kv.ErrNotFound)(l.Index(8))
	givesInOrder(t, w, y, w)(l.Range(2, -4))
	givesNothing(t)(l.Range(3, 2))

	gives(t, 0)(l.Rem(0, z))
	gives(t, 1)(l.Rem(1, w))
	gives(t, 2)(l.Rem(-2, w))
	givesInOrder(t, x, w, y, x, x)(l.Range(0, -1))

	require.NoError(t, l.Set(-2, z))
	assert.ErrorIs(t, l.Set(5, z), kv.ErrOutOfRange)
	read, err := l.Index(0)
	require.NoError(t, err)
	gives(t, 2)(l.Rem(0, read))
	require.NoError(t, l.Trim(1, 9))
	givesInOrder(t, y, z)(l.Range(0, -1))

	require.NoError(t, l.Trim(1, 0))
	gives(t, 0)(c.Exists(mainKey))
}

func testListMoves[T any](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, z := s.all()
	l := kv.ListOf[T](c, mainKey)
	fails(t, kv.ErrNotFound)(l.Move(otherKey, kv.Left, kv.Right))

	gives(t, 4)(l.RPush(w, x, y, z))
	require.NoError(t, c.Set(otherKey, "not a list"))
	fails(t, kv.ErrWrongType)(l.Move(otherKey, kv.Left, kv.Right))
	gives(t, 1)(c.Del(otherKey))

	gives(t, w)(l.Move(mainKey, kv.Left, kv.Right))
	givesInOrder(t, x, y, z, w)(l.Range(0, -1))
	gives(t, x)(l.Move(otherKey, kv.Left, kv.Left))
	gives(t, w)(l.Move(otherKey, kv.Right, kv.Left))
	gives(t, z)(l.BMove(patient(t), otherKey, kv.Right, kv.Right))
	gives(t, y)(l.BMove(patient(t), otherKey, kv.Left, kv.Left))
	givesInOrder(t, y, w, x, z)(kv.ListOf[T](c, otherKey).Range(0, -1))
	gives(t, 0)(c.Exists(mainKey))
}

func testListRemNaN(t *testing.T, c kv.Commands) {
	l := kv.ListOf[float64](c, mainKey)
	gives(t, 2)(l.RPush(math.NaN(), 1))
	read, err := l.Index(0)
	require.NoError(t, err)
	gives(t, 1)(l.Rem(0, read))
	givesInOrder(t, 1.0)(l.Range(0, -1))
}
