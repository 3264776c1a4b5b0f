package kvtest

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/kv"
)

// A State is what a store holds, by key. Compare two with assert.Equal.
type State map[string]Entry

// An Entry is what one key holds.
type Entry struct {
	Kind     kv.Kind
	Deadline time.Time // in UTC; zero for none
	Sequence []string  // a string's value, or a list or a sorted set in order
	Scanned  []string  // what a scan of a hash, a set or a sorted set yields
}

// Dump returns the whole state of a store that is at rest and holds only text.
// Stores that no command can tell apart, but for the order of scans, have equal dumps.
func Dump(t testing.TB, c kv.Commands) State {
	t.Helper()
	keys, err := c.Keys("*")
	require.NoError(t, err)
	state := snapshot(t, c, keys, readText)
	size, err := c.DBSize()
	require.NoError(t, err)
	require.Len(t, state, len(keys), "a key is listed twice, or does not exist")
	require.Len(t, state, size, "DBSize")
	return state.Unordered()
}

// Snapshot returns the state of the given keys of the pool, with each scan in
// the order that it came. Unlike [Dump], it reads typed values and transactions.
func (g *Generator) Snapshot(t testing.TB, c kv.Commands, keys []string) State {
	t.Helper()
	return snapshot(t, c, keys, func(c kv.Commands, key string, e *Entry) error {
		return g.groupOf(key).read(c, key, e)
	})
}

// Unordered returns s with each scan sorted and rid of repeats.
func (s State) Unordered() State {
	sorted := make(State, len(s))
	for key, e := range s {
		e.Scanned = slices.Compact(slices.Sorted(slices.Values(e.Scanned)))
		sorted[key] = e
	}
	return sorted
}

// A reader fills in the contents of an entry whose kind is known.
type reader func(c kv.Commands, key string, e *Entry) error

func snapshot(t testing.TB, c kv.Commands, keys []string, read reader) State {
	t.Helper()
	state := State{}
	for _, key := range keys {
		kind, err := c.Type(key)
		if errors.Is(err, kv.ErrNotFound) {
			continue
		}
		require.NoError(t, err)
		deadline, err := c.ExpireTime(key)
		require.NoError(t, err)
		e := Entry{Kind: kind, Deadline: deadline.UTC()}
		require.NoError(t, read(c, key, &e))
		state[key] = e
	}
	return state
}

func readText(c kv.Commands, key string, e *Entry) error {
	switch e.Kind {
	case kv.KindString:
		return e.setValue(c.Get(key))
	case kv.KindHash:
		return setScanned(e, c.HScan(key))
	case kv.KindList:
		return setSequence[string](e)(c.LRange(key, 0, -1))
	case kv.KindSet:
		return setScanned(e, c.SScan(key))
	default:
		return cmp.Or(setSequence[kv.Z](e)(c.ZRange(key, 0, -1)), setScanned(e, c.ZScan(key)))
	}
}

func (e *Entry) setValue(value any, err error) error {
	e.Sequence = []string{describe(value)}
	return err
}

func setSequence[T any](e *Entry) func([]T, error) error {
	return func(elements []T, err error) error {
		e.Sequence = convert(elements, describe[T])
		return err
	}
}

func setScanned[T any](e *Entry, scan iter.Seq2[T, error]) error {
	elements, err := collect(scan)
	e.Scanned = convert(elements, describe[T])
	return err
}

// describe gives different elements different texts. The two zero scores are one.
func describe[T any](element T) string {
	switch e := any(element).(type) {
	case string:
		return e
	case hash.Entry[string, string]:
		return strconv.Quote(e.Field) + " " + e.Value
	case kv.Z:
		return e.Member + " " + strconv.FormatFloat(cmp.Or(e.Score, 0), 'g', -1, 64)
	}
	return fmt.Sprint(element)
}

// collect runs a scan to its end, or to its error.
func collect[T any](scan iter.Seq2[T, error]) (elements []T, err error) {
	for element, err := range scan {
		if err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	return elements, nil
}
