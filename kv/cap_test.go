package kv_test

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

const smallCap = 64 << 10

var forAnHour = expire.After(time.Hour)

// A storeMaker returns a store that is closed when t ends.
type storeMaker func(t *testing.T, opts ...kv.Option) *kv.Store

func lazyStoreIn(t *testing.T, dir string, opts ...kv.Option) *kv.Store {
	s := sure(kv.Open(dir, append(opts, kv.WithSync(kv.SyncEverySecond))...))
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

// inMemoryAndOnDisk runs test twice, on a fake clock.
func inMemoryAndOnDisk(t *testing.T, test func(*testing.T, storeMaker)) {
	for name, newStore := range map[string]storeMaker{
		"memory": storeFor,
		"disk":   func(t *testing.T, opts ...kv.Option) *kv.Store { return lazyStoreIn(t, t.TempDir(), opts...) },
	} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, newStore) }) })
	}
}

// withGenerators is inMemoryAndOnDisk for random commands, and then for random calls of handles.
func withGenerators(t *testing.T, test func(*testing.T, storeMaker, *kvtest.Generator)) {
	for name, handles := range map[string]bool{"commands": false, "handles": true} {
		t.Run(name, func(t *testing.T) {
			inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
				test(t, newStore, kvtest.NewGenerator(1, kvtest.Options{Handles: handles}))
			})
		})
	}
}

var padding = strings.Repeat("x", 2*smallCap)

// padToCap gives the key "pad" the longest value that fits under a cap of at most smallCap, and returns its length.
func padToCap(s *kv.Store) (n int) {
	for step := smallCap; step > 0; step /= 2 {
		if s.Set("pad", padding[:n+step]) == nil {
			n += step
		}
	}
	return n
}

func TestOptionsThatMakeNoSenseAreRefused(t *testing.T) {
	for _, opt := range []kv.Option{
		kv.WithMaxMemory(0, kv.RejectWrites),
		kv.WithMaxMemory(-1, kv.EvictExpiring),
		kv.WithMaxMemory(1, kv.EvictExpiring+1),
		kv.WithOnRemove(nil),
	} {
		assert.Panics(t, func() { kv.New(opt) })
		assert.ErrorIs(t, failure(kv.Open(t.TempDir(), opt)), kv.ErrInvalid)
	}
}

func TestACapWithRoomChangesNoAnswer(t *testing.T) {
	kvtest.RunCases(t, storeBackend(kv.WithMaxMemory(1<<30, kv.EvictExpiring), kv.WithOnRemove(func(kv.Removal) {})))
}

func TestBytesReturnToZero(t *testing.T) {
	withGenerators(t, func(t *testing.T, newStore storeMaker, g *kvtest.Generator) {
		s, keys := newStore(t, kv.WithMaxMemory(smallCap, kv.EvictExpiring)), g.Keys()
		room := padToCap(s)
		for round := range 36 {
			sure(s.Del("pad"))
			g.Fill(t, s, []int{1, 9, 20}[round%3], keys)
			if round%2 == 0 {
				_ = s.Set("pad", padding[:room-int(s.Stats().Bytes)]) // so that calls evict and are refused
			}
			makeCalls := func(c kv.Commands) {
				for _, call := range drawCalls(g, 30) {
					_, _ = call.Do(c)
				}
			}
			makeCalls(s)
			abandon(t, s, keys, round%4 < 2, makeCalls)
			commit(t, s, keys, makeCalls)
			time.Sleep(time.Duration(round%3) * time.Second)

			sure(s.Del(append(keys, "pad")...))
			left := s.Stats()
			require.Zero(t, left.Bytes, "round %d", round)
			require.Zero(t, left.Expiring, "round %d", round)
			require.ErrorIs(t, s.Set("pad", padding[:room+1]), kv.ErrFull, "round %d", round)
			require.NoError(t, s.Set("pad", padding[:room]), "round %d has left room reserved", round)
		}
		assert.Positive(t, s.Stats().Evicted)
	})
}

var (
	// addsNothing matches the writing methods that a full store always serves.
	addsNothing = regexp.MustCompile(`Del|Pop|Rem|Trim|Move|Rename|Expire|Persist|GetEx|Flush`)
	// onlyReplaces matches those that seldom draw a larger value, and have a test of their own.
	onlyReplaces = regexp.MustCompile(`CompareAndSwap|SetXX|LSet|List.Set|Update`)
)

func elementsIn(state kvtest.State) (n int) {
	for _, e := range state {
		n += max(len(e.Sequence), len(e.Scanned))
	}
	return n
}

func TestAFullStoreRefusesOnlyGrowth(t *testing.T) {
	withGenerators(t, func(t *testing.T, newStore storeMaker, g *kvtest.Generator) {
		s := newStore(t, kv.WithMaxMemory(smallCap/16, kv.RejectWrites))
		refused := func(call kvtest.Call) bool {
			require.NoError(t, s.FlushDB())
			g.Fill(t, s, 4, call.Keys)
			before := g.Snapshot(t, s, call.Keys)
			padToCap(s)
			_, err := call.Do(s)
			after := g.Snapshot(t, s, call.Keys)
			if errors.Is(err, kv.ErrFull) {
				require.Equal(t, before, after, call)
				require.True(t, call.Is(kvtest.Writes) && !addsNothing.MatchString(call.Method), "%s was refused", call)
			} else if !strings.HasSuffix(call.Method, "Store") && call.Method != "Copy" { // these may free more than they add
				require.LessOrEqual(t, elementsIn(after), elementsIn(before), call)
			}
			return errors.Is(err, kv.ErrFull)
		}
		for _, method := range g.Methods(0) {
			for range 4 {
				refused(g.NextOf(method))
			}
		}
		for _, method := range g.Methods(kvtest.Writes) {
			if !addsNothing.MatchString(method) && !onlyReplaces.MatchString(method) {
				for tries := 0; !refused(g.NextOf(method)); tries++ {
					require.Less(t, tries, 500, "%s is never refused", method)
				}
			}
		}
		assert.Zero(t, s.Stats().Evicted)
	})
}

func TestAFullStoreReplacesOnlyWithWhatIsNoLarger(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		s, old := scene{newStore(t, kv.WithMaxMemory(smallCap, kv.RejectWrites)), t}, padding[:100]
		s.do("SET k " + old + "; HSET h f " + old + "; RPUSH l " + old)
		typed, typedList := kv.ValueOf[[]byte](s.Store, "typed"), kv.ListOf[[]byte](s.Store, "typed list")
		require.NoError(t, typed.Set([]byte(old)))
		sure(typedList.RPush([]byte(old)))
		padToCap(s.Store)
		for _, write := range []string{"CAS k " + old, "SET k", "MSET k", "HSET h f", "LSET l 0"} {
			assert.ErrorIs(t, failure(mustParse(t, write+" "+old+old).Do(s)), kv.ErrFull, write)
			assert.NoError(t, failure(mustParse(t, write+" "+old).Do(s)), write)
		}
		assert.ErrorIs(t, failure(s.SetXX("k", old+old)), kv.ErrFull)
		assert.ErrorIs(t, typedList.Set(0, []byte(old+old)), kv.ErrFull)
		assert.NoError(t, typedList.Set(0, []byte(old)))
		assert.ErrorIs(t, failure(typed.Update(func([]byte) ([]byte, error) { return []byte(old + old), nil })), kv.ErrFull)
		assert.NoError(t, failure(typed.Update(func([]byte) ([]byte, error) { return []byte(old), nil })))
	})
}

func TestLapsedKeysMakeRoomBeforeTheyAreSwept(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		s := newStore(t, kv.WithMaxMemory(smallCap, kv.RejectWrites))
		require.NoError(t, s.Set("old", padding[:smallCap/2]))
		lapseUnswept(t, s, "old")
		assert.NoError(t, s.Set("new", padding[:smallCap/2]))
	})
}

func TestATransactionCountsWhatItAddsAndFrees(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		s, half := newStore(t, kv.WithMaxMemory(smallCap, kv.RejectWrites)), padding[:smallCap/2]
		commit(t, s, []string{"a", "b"}, func(tx kv.Commands) {
			assert.NoError(t, tx.Set("a", half))
			assert.ErrorIs(t, tx.Set("b", half), kv.ErrFull)
			assert.ErrorIs(t, s.Set("outside", half), kv.ErrFull)
			sure(tx.Del("a"))
			assert.NoError(t, tx.Set("b", half))
		})
		abandon(t, s, []string{"b"}, false, func(tx kv.Commands) {
			sure(tx.Del("b"))
			assert.ErrorIs(t, s.Set("outside", half), kv.ErrFull, "b may come back")
		})
	})
}

func TestADirectoryOverTheCapOpensWhole(t *testing.T) {
	dir := t.TempDir()
	s := lazyStoreIn(t, dir)
	for _, key := range numbered(0, 8) {
		require.NoError(t, s.Set(key, padding[:smallCap/4], forAnHour))
	}
	require.NoError(t, s.Close())

	s = lazyStoreIn(t, dir, kv.WithMaxMemory(smallCap, kv.RejectWrites))
	assert.Equal(t, 8, s.Stats().Keys)
	assert.ErrorIs(t, s.Set("k", "v"), kv.ErrFull)
	require.NoError(t, s.Close())

	s = lazyStoreIn(t, dir, kv.WithMaxMemory(smallCap, kv.EvictExpiring))
	require.NoError(t, s.Set("k", "v"))
	left := kvtest.Dump(t, s)
	assert.Len(t, left, 4)
	require.NoError(t, s.Close())

	assert.Equal(t, left, kvtest.Dump(t, lazyStoreIn(t, dir)), "evicted keys stay gone")
}

func TestAHundredTimesTheCapStaysWithinTheMargin(t *testing.T) {
	const writers, valueLen, perKey = 4, 500, 10
	value := padding[:valueLen]
	for name, test := range map[string]struct {
		write  func(s *kv.Store, key string) error
		margin int
	}{
		"whole values": {write: func(s *kv.Store, key string) error {
			return s.Set(key, strings.Repeat(value, perKey), forAnHour)
		}},
		"collections": {margin: writers * perKey * valueLen / 2, write: func(s *kv.Store, key string) error {
			return s.Atomic([]string{key}, func(tx kv.Commands) (err error) {
				for _, field := range numbered(0, perKey) {
					err = errors.Join(err, failure(tx.HSet(key, field, value)))
				}
				return errors.Join(err, failure(tx.Expire(key, time.Hour)))
			})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
				s := newStore(t, kv.WithMaxMemory(smallCap, kv.EvictExpiring)) // it has one shard, so Stats is exact
				var wg sync.WaitGroup
				for w := range writers {
					wg.Go(func() {
						for _, key := range numbered(0, 100*smallCap/(writers*perKey*valueLen)) {
							if !assert.NoError(t, test.write(s, strconv.Itoa(w)+":"+key)) ||
								!assert.LessOrEqual(t, int(s.Stats().Bytes), smallCap+test.margin) {
								return
							}
						}
					})
				}
				wg.Wait()
				assert.Greater(t, int(s.Stats().Bytes), smallCap/2)
				sure(s.Del(sure(s.Keys("*"))...))
				assert.Zero(t, s.Stats().Bytes)
			})
		})
	}
}

func TestAGrowingKeyStaysWithinTheMargin(t *testing.T) {
	for name, grow := range map[string]func(s *kv.Store, names []string) error{
		"SAdd":   func(s *kv.Store, names []string) error { return failure(s.SAdd("k", names...)) },
		"RPush":  func(s *kv.Store, names []string) error { return failure(s.RPush("k", names...)) },
		"Append": func(s *kv.Store, names []string) error { return failure(s.Append("k", strings.Join(names, ""))) },
		"small members": func(s *kv.Store, names []string) error {
			members := make([]int32, len(names))
			for i, name := range names {
				members[i] = int32(sure(strconv.Atoi(name)))
			}
			return failure(kv.SetOf[int32](s, "k").Add(members...))
		},
		"pointers": func(s *kv.Store, names []string) error {
			members := make([]*byte, len(names))
			for i := range members {
				members[i] = new(byte)
			}
			return failure(kv.SetOf[*byte](s, "k").Add(members...))
		},
	} {
		for _, batch := range []int{1, 100, 1000, 2500, 13_000} {
			s := storeFor(t, kv.WithMaxMemory(smallCap, kv.RejectWrites))
			for n := 0; grow(s, numbered(n, batch)) == nil; n += batch {
				bytes := s.Stats().Bytes
				require.LessOrEqual(t, bytes, smallCap+bytes/2, "%s of %d", name, batch)
			}
		}
	}
}
