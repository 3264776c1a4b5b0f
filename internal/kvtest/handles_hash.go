package kvtest

import (
	"iter"
	"math"
	"testing"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/kv"
)

func testHash[T comparable](t *testing.T, c kv.Commands, s samples[T]) {
	checkHash(t, c, kv.HashOf[T, T](c, mainKey), s, s)
}

// hashHandle is what a [kv.Hash] and a [kv.Tally] share.
type hashHandle[F comparable, V any] interface {
	Get(field F) (V, error)
	Set(field F, value V) (bool, error)
	SetNX(field F, value V) (bool, error)
	MGet(fields ...F) (map[F]V, error)
	MSet(values map[F]V) (int, error)
	GetAll() (map[F]V, error)
	Has(field F) (bool, error)
	Rem(fields ...F) (int, error)
	Len() (int, error)
	Scan() iter.Seq2[hash.Entry[F, V], error]
}

// checkHash starts and ends with no key.
func checkHash[F comparable, V any](t *testing.T, c kv.Commands, h hashHandle[F, V], fields samples[F], values samples[V]) {
	f, g, i, absent := fields.all()
	w, x, y, z := values.all()
	fails(t, kv.ErrNotFound)(h.Get(f))
	gives(t, false)(h.Has(f))
	gives(t, 0)(h.Len())
	gives(t, 0)(h.Rem(f))
	givesNothing(t)(h.MGet(f))
	givesNothing(t)(h.GetAll())
	givesNothing(t)(collect(h.Scan()))

	gives(t, true)(h.Set(f, x))
	gives(t, false)(h.Set(f, w))
	gives(t, false)(h.SetNX(f, y))
	gives(t, true)(h.SetNX(g, y))
	gives(t, y)(h.Get(g))
	gives(t, 1)(h.MSet(map[F]V{g: z, i: x}))

	gives(t, w)(h.Get(f))
	fails(t, kv.ErrNotFound)(h.Get(absent))
	gives(t, true)(h.Has(f))
	gives(t, false)(h.Has(absent))
	gives(t, 3)(h.Len())
	gives(t, map[F]V{f: w, i: x})(h.MGet(f, absent, i, f))
	gives(t, map[F]V{f: w, g: z, i: x})(h.GetAll())
	gives(t, kv.KindHash)(c.Type(mainKey))

	gives(t, 1)(h.Rem(g, absent, g))
	givesAnyOrder(t, hash.Entry[F, V]{Field: f, Value: w}, hash.Entry[F, V]{Field: i, Value: x})(collect(h.Scan()))
	gives(t, 2)(h.Rem(f, i))
	gives(t, 0)(c.Exists(mainKey))
}

func testTally[F comparable](t *testing.T, c kv.Commands, s samples[F]) {
	f, g, _, _ := s.all()
	tally := kv.TallyOf[F](c, mainKey)
	checkHash(t, c, tally, s, samples[int64]{0, -1, 7, math.MaxInt64})

	gives(t, int64(2))(tally.IncrBy(f, 2))
	gives(t, int64(-3))(tally.IncrBy(f, -5))
	gives(t, true)(tally.Set(g, math.MaxInt64-1))
	gives(t, int64(math.MaxInt64))(tally.IncrBy(g, 1))
	fails(t, kv.ErrOverflow)(tally.IncrBy(g, 1))
	gives(t, map[F]int64{f: -3, g: math.MaxInt64})(kv.HashOf[F, int64](c, mainKey).GetAll())
}
