package recipetest

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/seq"
)

// Seq tests package seq.
func Seq(t *testing.T, b kvtest.Backend) {
	run(t, b, "counts", seqCounts)
	run(t, b, "a block is reserved whole", seqReserves)
	run(t, b, "no repeat on one key", seqNeverRepeats)
	run(t, b, "overflow is an error", seqOverflows)
	run(t, b, "a failed call takes no ID", seqFails)
}

func (e *env) sequence(key string, opts ...seq.Option) *seq.Sequence {
	s, err := seq.New(e.c, key, opts...)
	require.NoError(e, err)
	return s
}

func (e *env) draw(s *seq.Sequence, n int) (ids []int64) {
	e.Helper()
	for range n {
		id, err := s.Next(e.ctx)
		assert.NoError(e, err)
		ids = append(ids, id)
	}
	return ids
}

func (e *env) yields(s *seq.Sequence, want ...int64) {
	e.Helper()
	assert.Equal(e, want, e.draw(s, len(want)))
}

func seqCounts(e *env) {
	e.yields(e.sequence("plain"), 1, 2, 3)
	e.yields(e.sequence("block", seq.Block(2)), 1, 2, 3, 4, 5)
	e.yields(e.sequence("stride", seq.Stride(2, 5)), 2, 7, 12)
	e.yields(e.sequence("last node", seq.Stride(5, 5)), 5, 10, 15)
	e.yields(e.sequence("both", seq.Stride(2, 5), seq.Block(2)), 2, 7, 12, 17, 22)
	e.yields(e.sequence("plain", seq.Stride(2, 5)), 7, 12)
	assert.Zero(e, e.ttl("plain")())
}

func seqReserves(e *env) {
	s := e.sequence("id", seq.Block(3))
	e.yields(s, 1)
	e.yields(e.sequence("id"), 4)
	e.yields(s, 2, 3, 5)
}

func seqNeverRepeats(e *env) {
	const each = 40
	shapes := []struct{ node, nodes, block int }{{1, 1, 1}, {1, 1, 7}, {1, 3, 1}, {2, 3, 4}, {2, 3, 9}, {5, 5, 2}}
	var sequences []*seq.Sequence
	for _, s := range shapes {
		sequences = append(sequences, e.sequence("id", seq.Stride(s.node, s.nodes), seq.Block(s.block)))
	}
	drawn := make([][]int64, 2*len(shapes))
	together(len(drawn), func(i int) { drawn[i] = e.draw(sequences[i/2], each) })
	for i, ids := range drawn {
		assert.IsIncreasing(e, ids)
		for _, id := range ids {
			require.Zero(e, (int(id)-shapes[i/2].node)%shapes[i/2].nodes, "%d from %v", id, shapes[i/2])
		}
	}
	all := slices.Concat(drawn...)
	slices.Sort(all)
	assert.IsIncreasing(e, all)
}

func seqOverflows(e *env) {
	const top = math.MaxInt64 // 2 more than a multiple of 5
	ends := func(from int64, s *seq.Sequence, want ...int64) {
		e.Helper()
		require.NoError(e, kv.CounterOf(e.c, "id").Set(from))
		e.yields(s, want...)
		for range 2 {
			assert.ErrorIs(e, failure(s.Next(e.ctx)), kv.ErrOverflow)
		}
	}
	ends(top-2, e.sequence("id"), top-1, top)
	ends(top-3, e.sequence("id", seq.Block(2)), top-2, top-1)
	ends(top-10, e.sequence("id", seq.Stride(2, 5), seq.Block(2)), top-5, top)
}

func seqFails(e *env) {
	s := e.sequence("id", seq.Block(2))
	require.NoError(e, e.c.Set("id", "text"))
	assert.ErrorIs(e, failure(s.Next(e.ctx)), kv.ErrNotNumber)
	require.NoError(e, e.c.Set("id", "10"))
	e.yields(s, 11)
	assert.ErrorIs(e, failure(s.Next(e.cancelled())), context.Canceled)
	e.yields(s, 12, 13)
}
