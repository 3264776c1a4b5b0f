package seq_test

import (
	"context"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/seq"
)

func TestSuite(t *testing.T) { recipetest.InMemory(t, recipetest.Seq) }

func TestBadOptions(t *testing.T) {
	for name, opts := range map[string][]seq.Option{
		"node 0":         {seq.Stride(0, 5)},
		"node past last": {seq.Stride(6, 5)},
		"no nodes":       {seq.Stride(1, 0)},
		"negative nodes": {seq.Stride(-2, -1)},
		"empty block":    {seq.Block(0)},
		"negative block": {seq.Block(-1)},
		"run too long":   {seq.Stride(1, 2), seq.Block(math.MaxInt)},
	} {
		_, err := seq.New(recipetest.Store(t), "id", opts...)
		assert.ErrorIs(t, err, kv.ErrInvalid, name)
	}
}

func TestStrideTakesItsNextNumberFromAnyCount(t *testing.T) {
	const nodes = 4
	store := recipetest.Store(t)
	for node := 1; node <= nodes; node++ {
		for count := -2 * nodes; count <= 2*nodes; count++ {
			want := count + 1
			for (want-node)%nodes != 0 {
				want++
			}
			require.NoError(t, kv.CounterOf(store, "id").Set(int64(count)))
			s, err := seq.New(store, "id", seq.Stride(node, nodes))
			require.NoError(t, err)
			id, err := s.Next(t.Context())
			require.NoError(t, err)
			assert.EqualValues(t, want, id, "node %d after %d", node, count)
		}
	}
}

// slow takes a minute to reserve.
type slow struct{ kv.Commands }

func (s slow) IncrBy(key string, delta int64, exp ...expire.Rule) (int64, error) {
	time.Sleep(time.Minute)
	return s.Commands.IncrBy(key, delta, exp...)
}

func TestNextGivesUpBehindASlowReservation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := seq.New(slow{recipetest.Store(t)}, "id", seq.Block(10))
		require.NoError(t, err)
		start := time.Now()
		go func() { _, _ = s.Next(t.Context()) }()
		synctest.Wait()

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err = s.Next(ctx)
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, time.Second, time.Since(start))

		id, err := s.Next(t.Context())
		require.NoError(t, err)
		assert.EqualValues(t, 2, id)
		assert.Equal(t, time.Minute, time.Since(start), "one call serves the block")
	})
}
