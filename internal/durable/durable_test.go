package durable

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
)

type change = journal.Change

func recordOf(key string, changes ...change) []byte {
	var record journal.Record
	for _, c := range changes {
		record.Add(key, c)
	}
	return record.Bytes()
}

// oneOfEach makes a key of each kind, named for it.
var oneOfEach = slices.Concat(
	recordOf("string", change{Op: journal.Set, A: "text"}, change{Op: journal.Deadline, N: 1}),
	recordOf("hash", change{Op: journal.HashPut, A: "f", B: "v"}),
	recordOf("set", change{Op: journal.SetPut, A: "m"}),
	recordOf("zset", change{Op: journal.ZSetPut, A: "m"}),
	recordOf("list", change{Op: journal.ListPush, A: "a"}, change{Op: journal.ListPush, A: "b"}),
)

func readerOf(record []byte) func(func([]byte) error) error {
	return func(apply func([]byte) error) error { return apply(record) }
}

// squashed returns a snapshot as one record, and as its changes by key.
func squashed(history []byte, passes uint64) (snapshot []byte, byKey map[string][]change, err error) {
	byKey = map[string][]change{}
	err = squash(readerOf(history), func(record []byte) error {
		snapshot = append(snapshot, record...)
		return journal.Changes(record, func(r journal.Raw) error {
			byKey[string(r.Key)] = append(byKey[string(r.Key)], r.Change())
			return nil
		})
	}, passes)
	return snapshot, byKey, err
}

func TestASnapshotIsTheSameInAnyNumberOfPasses(t *testing.T) {
	history := slices.Concat(oneOfEach, recordOf("", change{Op: journal.Flush}))
	want := map[string][]change{}
	for i := range 60 {
		key := strconv.Itoa(i)
		changes := []change{{Op: journal.Set, A: "of " + key}, {Op: journal.Deadline, N: int64(i + 1)}}
		history = append(history, recordOf(key, changes...)...)
		for range i % 3 {
			history = append(history, recordOf(key, change{Op: journal.Rename, A: key + "'"})...)
			key += "'"
		}
		want[key] = changes
	}
	for passes := range uint64(maxPasses) {
		_, got, err := squashed(history, passes+1)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestASnapshotStopsAtTheFirstError(t *testing.T) {
	for _, passes := range []uint64{1, 2} {
		writes := 0
		write := func([]byte) error { writes++; return assert.AnError }
		assert.ErrorIs(t, squash(readerOf(oneOfEach), write, passes), assert.AnError)
		assert.Error(t, squash(readerOf([]byte{0}), write, passes))
		assert.Equal(t, 1, writes)
	}
}

var misfits = map[string][]change{
	"missing": {
		{Op: journal.Rename, A: "to"}, {Op: journal.Deadline}, {Op: journal.Persist}, {Op: journal.HashRemove},
		{Op: journal.ListPop}, {Op: journal.ListInsert},
	},
	"string": {{Op: journal.HashPut}, {Op: journal.Write, N: -1, A: "x"}, {Op: journal.Write, N: 1 << 40, A: "x"}},
	"hash":   {{Op: journal.HashRemove, A: "other"}, {Op: journal.Write, A: "x"}},
	"set":    {{Op: journal.SetPut, A: "m"}, {Op: journal.SetRemove, A: "other"}},
	"zset":   {{Op: journal.ZSetRemove, A: "other"}, {Op: journal.ZSetPut, N: int64(math.Float64bits(math.NaN()))}},
	"list": {
		{Op: journal.ListPush, N: 2}, {Op: journal.ListPop, N: -1}, {Op: journal.ListPut, N: 2}, {Op: journal.ListPut, N: 1 << 40},
		{Op: journal.ListInsert, N: 3}, {Op: journal.ListInsert, N: -1},
		{Op: journal.ListRemove, A: "\x02"}, {Op: journal.ListRemove, A: "\x01\x00"}, {Op: journal.ListRemove, A: "\x80"},
	},
}

func TestAChangeThatDoesNotFitIsCorruption(t *testing.T) {
	for key, changes := range misfits {
		for _, c := range changes {
			files := journal.Config{FS: faultfs.New(), Dir: "data"}
			space, err := Open(keyspace.Config{}, files)
			require.NoError(t, err)
			space.Journal().Append(oneOfEach)
			space.Journal().Append(recordOf(key, c))
			require.NoError(t, space.Close())

			_, err = Open(keyspace.Config{}, files)
			require.ErrorIs(t, err, errs.ErrCorrupt, "%s: %+v", key, c)
			assert.ErrorContains(t, err, "at offset "+strconv.Itoa(32+len(oneOfEach)))
		}
	}
}

// FuzzReplay checks that any record is either refused, or leads to a state that a snapshot keeps.
func FuzzReplay(f *testing.F) {
	for key := range misfits {
		for op := journal.Flush; op <= journal.ListRemove; op++ {
			f.Add(recordOf(key, change{Op: op, N: 1, A: "\x00"}))
		}
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		_ = journal.Changes(record, func(r journal.Raw) error {
			if r.Op == journal.Write && r.N > 1<<16 {
				t.Skip("a long string is slow to build")
			}
			return nil
		})
		snapshot, want, err := squashed(slices.Concat(oneOfEach, record), 1)
		if err == nil {
			_, got, err := squashed(snapshot, 2)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	})
}
