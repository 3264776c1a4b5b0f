package journal

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Above all, only the first frame of the first block may claim that all before it was synced.
func TestABatchIsWrittenAsIfItWereOneBlock(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer f.Close()
	var (
		w    = &writer{file: f}
		r    = rand.New(rand.NewPCG(1, 1))
		b    batch
		want []byte
	)
	for _, most := range []int{10, blockLen / 8, 100, blockLen / 4, 2 * blockLen, blockLen / 8} {
		var records [][]byte
		for i := range 40 {
			records = append(records, bytes.Repeat([]byte{byte(i)}, 1+r.IntN(most)))
			b.add(records[i])
		}
		want = appendBatch(want, records...)
		require.EqualValues(t, len(want), w.size+int64(b.bytes))
		require.NoError(t, w.write(b.blocks...))
		b = b.emptied()
	}
	got, err := os.ReadFile(f.Name())
	require.NoError(t, err)
	require.True(t, bytes.Equal(want, got))
}

func TestABatchKeepsItsBlocksUnlessTheyAreLarge(t *testing.T) {
	var b batch
	record := make([]byte, 1000)
	fill := func(n int) {
		for range n {
			b.add(record)
		}
		b = b.emptied()
	}
	require.Zero(t, testing.AllocsPerRun(3, func() { fill(1000) }))
	fill(5000)
	require.Zero(t, cap(b.blocks))
}
