package kv_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/kv"
)

var errAbandon = errors.New("abandon the transaction")

// A writePath is one way that writes reach a store.
type writePath struct {
	name    string
	handles bool
	opts    []kv.Option
}

var writePaths = []writePath{
	{name: "commands"},
	{name: "handles in memory", handles: true},
	{name: "handles over text", handles: true, opts: []kv.Option{kv.WithTextValues()}},
}

// forEachWritePath runs test on a fake clock, with calls that a transaction accepts.
func forEachWritePath(t *testing.T, without kvtest.Trait, test func(*testing.T, writePath, *kvtest.Generator)) {
	for _, path := range writePaths {
		t.Run(path.name, func(t *testing.T) {
			if path.handles {
				modeltest.SkipUnderRace(t)
			}
			t.Parallel()
			g := kvtest.NewGenerator(1, kvtest.Options{Handles: path.handles, Without: without | kvtest.WholeStore})
			synctest.Test(t, func(t *testing.T) { test(t, path, g) })
		})
	}
}

// abandon runs body in a transaction that then fails or panics.
func abandon(t *testing.T, s *kv.Store, keys []string, panics bool, body func(tx kv.Commands)) {
	run := func() error {
		return s.Atomic(keys, func(tx kv.Commands) error {
			body(tx)
			if panics {
				panic(errAbandon)
			}
			return errAbandon
		})
	}
	if panics {
		require.PanicsWithValue(t, errAbandon, func() { _ = run() })
	} else {
		require.ErrorIs(t, run(), errAbandon)
	}
}

func commit(t *testing.T, s *kv.Store, keys []string, body func(tx kv.Commands)) {
	require.NoError(t, s.Atomic(keys, func(tx kv.Commands) error {
		body(tx)
		return nil
	}))
}

func TestEveryWriteRollsBack(t *testing.T) {
	// The sizes lie about the points where a table gains an index (8), a sorted
	// set a second level (64), a list a second block (256) and a table a second
	// chunk (2,048). Each method must make so many changes at each.
	sizes := []struct{ elements, changes int }{{1, 3}, {8, 3}, {9, 3}, {64, 2}, {256, 1}, {2049, 1}}

	forEachWritePath(t, 0, func(t *testing.T, path writePath, g *kvtest.Generator) {
		s := storeFor(t, path.opts...)
		for _, method := range g.Methods(kvtest.Writes) {
			for _, size := range sizes {
				for changes, tries := 0, 0; changes < size.changes; tries++ {
					require.Less(t, tries, 2000, "%s never changes %d elements", method, size.elements)
					if checkRollback(t, g, s, g.NextOf(method), size.elements) {
						changes++
					}
				}
			}
		}
	})
}

// checkRollback makes a call on random keys of the given size, in transactions
// that fail, panic and commit. It reports whether the call changed anything.
func checkRollback(t *testing.T, g *kvtest.Generator, s *kv.Store, call kvtest.Call, size int) (changed bool) {
	keys := slices.Compact(slices.Sorted(slices.Values(call.Keys)))
	if len(keys) == 0 {
		return false
	}
	g.Fill(t, s, size, keys)
	before := g.Snapshot(t, s, keys)
	where := fmt.Sprintf("%s on %d elements", call, size)

	for _, panics := range []bool{false, true} {
		abandon(t, s, keys, panics, func(tx kv.Commands) { _, _ = call.Do(tx) })
		require.Equal(t, before, g.Snapshot(t, s, keys), "%s, panic %t", where, panics)
	}

	var inside kvtest.State
	commit(t, s, keys, func(tx kv.Commands) {
		_, err := call.Do(tx)
		if inside = g.Snapshot(t, tx, keys); err != nil {
			require.Equal(t, before, inside, "%s failed with %v", where, err)
		}
	})
	require.Equal(t, inside, g.Snapshot(t, s, keys), "%s, committed", where)
	return !reflect.DeepEqual(before, inside)
}

func drawCalls(g *kvtest.Generator, n int) []kvtest.Call {
	calls := make([]kvtest.Call, n)
	for i := range calls {
		calls[i] = g.Next()
	}
	return calls
}

func TestLongTransactionsRollBack(t *testing.T) {
	forEachWritePath(t, 0, func(t *testing.T, path writePath, g *kvtest.Generator) {
		s, keys := storeFor(t, path.opts...), g.Keys()
		for _, size := range []int{1, 8, 64, 300} {
			g.Fill(t, s, size, keys)
			before, keyOrder := g.Snapshot(t, s, keys), scanKeys(t, s)
			for round := range 10 {
				calls := drawCalls(g, 40*round)
				abandon(t, s, keys, round%2 == 0, func(tx kv.Commands) {
					for _, call := range calls {
						_, _ = call.Do(tx)
					}
				})
				require.Equal(t, before, g.Snapshot(t, s, keys), "%d elements: %q", size, calls)
				require.Equal(t, keyOrder, scanKeys(t, s), "%d elements: %q", size, calls)
			}
		}
	})
}

func scanKeys(t *testing.T, s *kv.Store) (keys []string) {
	for key, err := range s.Scan("*") {
		require.NoError(t, err)
		keys = append(keys, key)
	}
	return keys
}

// The abandoned transactions must leave no trace that a later call could find.
func TestCommittedCallsEqualDirectCalls(t *testing.T) {
	forEachWritePath(t, kvtest.Random, func(t *testing.T, path writePath, g *kvtest.Generator) {
		s, direct, keys := storeFor(t, path.opts...), storeFor(t, path.opts...), g.Keys()
		for round := range 200 {
			if round%50 == 25 {
				for _, store := range []*kv.Store{s, direct} {
					kvtest.NewGenerator(uint64(round), kvtest.Options{Handles: path.handles}).Fill(t, store, round/2, keys)
				}
			}
			abandon(t, s, keys, round%2 == 0, func(tx kv.Commands) {
				for _, call := range drawCalls(g, 20) {
					_, _ = call.Do(tx)
				}
			})
			commit(t, s, keys, func(tx kv.Commands) {
				for _, call := range drawCalls(g, 20) {
					got, err := call.Do(tx)
					if call.Is(kvtest.Blocks) && errors.Is(err, kv.ErrNotFound) {
						continue // the direct call would wait, and time would pass
					}
					want, _ := call.Do(direct)
					require.Equal(t, want, got, "round %d: %s", round, call)
				}
			})
			time.Sleep(time.Duration(round%3) * 500 * time.Millisecond)
			require.Equal(t, g.Snapshot(t, direct, keys).Unordered(), g.Snapshot(t, s, keys).Unordered(), "round %d", round)
		}
	})
}
