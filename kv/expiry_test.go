package kv_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// sure returns the result of a call that has no reason to fail.
func sure[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// failure returns the error of a call.
func failure[T any](_ T, err error) error { return err }

// lapseUnswept takes keys exactly to their deadline, while the sweeper rests from
// dropping a key that lapsed just before. It needs a fake clock.
func lapseUnswept(t *testing.T, s *kv.Store, keys ...string) {
	require.NoError(t, s.Set("decoy", "", expire.After(time.Millisecond)))
	for _, key := range keys {
		sure(s.Expire(key, 2*time.Millisecond))
	}
	dropped := s.Watch(t.Context(), append([]string{"none"}, keys...)...)
	<-dropped
	for range 2 {
		time.Sleep(time.Millisecond)
		synctest.Wait()
	}
	require.Empty(t, dropped, "the keys were swept")
}

func TestEveryCallTakesALapsedKeyAsMissing(t *testing.T) {
	for _, path := range writePaths {
		t.Run(path.name, func(t *testing.T) {
			g := kvtest.NewGenerator(1, kvtest.Options{Handles: path.handles})
			for _, method := range g.Methods(0) {
				for seed := range uint64(8) {
					synctest.Test(t, func(t *testing.T) { checkLapsed(t, path, g.NextOf(method), seed) })
				}
			}
		})
	}
}

// checkLapsed makes a call on two stores that are alike, but that some keys have
// lapsed in one and were deleted from the other.
func checkLapsed(t *testing.T, path writePath, call kvtest.Call, seed uint64) {
	var g *kvtest.Generator
	keys := slices.Clone(call.Keys)
	s, twin := storeFor(t, path.opts...), storeFor(t, path.opts...)
	for _, store := range []*kv.Store{s, twin} {
		if g = kvtest.NewGenerator(seed, kvtest.Options{Handles: path.handles}); len(keys) == 0 {
			keys = g.Keys()
		}
		g.Fill(t, store, 4, keys)
	}
	gone := keys
	if i := rand.New(rand.NewPCG(seed, 0)).IntN(len(keys)); seed >= 2 && !call.Is(kvtest.Random) {
		gone = keys[i : i+1]
	}
	sure(twin.Del(gone...))
	lapseUnswept(t, s, gone...)

	var got, want string
	if seed%2 == 0 || call.Is(kvtest.WholeStore|kvtest.Blocks) {
		got, _ = call.Do(s)
	} else {
		commit(t, s, keys, func(tx kv.Commands) { got, _ = call.Do(tx) })
	}
	want, _ = call.Do(twin)
	require.Equal(t, want, got, "%s with %q lapsed", call, gone)
	require.Equal(t, g.Snapshot(t, twin, keys).Unordered(), g.Snapshot(t, s, keys).Unordered(), "%s with %q lapsed", call, gone)
}

func TestWholeStoreCallsSkipABacklogOfLapsedKeys(t *testing.T) {
	for name, check := range map[string]func(*testing.T, *kv.Store){
		"Keys":      func(t *testing.T, s *kv.Store) { assert.Equal(t, []string{"live"}, sure(s.Keys("*"))) },
		"Scan":      func(t *testing.T, s *kv.Store) { assert.Equal(t, []string{"live"}, scanKeys(t, s)) },
		"DBSize":    func(t *testing.T, s *kv.Store) { assert.Equal(t, 1, sure(s.DBSize())) },
		"RandomKey": func(t *testing.T, s *kv.Store) { assert.Equal(t, "live", sure(s.RandomKey())) },
		"Stats": func(t *testing.T, s *kv.Store) {
			got := s.Stats()
			assert.Equal(t, [3]int{1, 0, 5001}, [3]int{got.Keys, got.Expiring, int(got.Expired)})
		},
	} {
		runFake(t, name, func(t *testing.T, s *kv.Store) {
			keys := numbered(0, 5000)
			keyContainer.fill(s, append(keys, "live"))
			lapseUnswept(t, s, keys...)
			check(t, s)
		})
	}
}

// runFake runs a subtest with a new store on a fake clock.
func runFake(t *testing.T, name string, test func(*testing.T, *kv.Store)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { test(t, storeFor(t)) })
	})
}

// ruledWrites each apply a rule to the key k, which holds "1".
var ruledWrites = map[string]func(*kv.Store, expire.Rule) error{
	"Set":            func(s *kv.Store, r expire.Rule) error { return s.Set("k", "1", r) },
	"SetXX":          func(s *kv.Store, r expire.Rule) error { return failure(s.SetXX("k", "1", r)) },
	"GetEx":          func(s *kv.Store, r expire.Rule) error { return failure(s.GetEx("k", r)) },
	"MSet":           func(s *kv.Store, r expire.Rule) error { return s.MSet(map[string]string{"k": "1"}, r) },
	"IncrBy":         func(s *kv.Store, r expire.Rule) error { return failure(s.IncrBy("k", 0, r)) },
	"IncrByFloat":    func(s *kv.Store, r expire.Rule) error { return failure(s.IncrByFloat("k", 0, r)) },
	"CompareAndSwap": func(s *kv.Store, r expire.Rule) error { return failure(s.CompareAndSwap("k", "1", "1", r)) },
	"Counter.Set":    func(s *kv.Store, r expire.Rule) error { return kv.CounterOf(s, "k").Set(1, r) },
	"Expire": func(s *kv.Store, r expire.Rule) error {
		if ttl, ok := r.Duration(); ok {
			return failure(s.Expire("k", ttl))
		}
		at, _ := r.Time()
		return failure(s.ExpireAt("k", at))
	},
}

func TestKeysLastUntilTheNanosecondOfTheirDeadline(t *testing.T) {
	for name, write := range ruledWrites {
		runFake(t, name, func(t *testing.T, s *kv.Store) {
			for _, ttl := range []time.Duration{1, time.Millisecond + 1, time.Second - 1, 1000*time.Hour + 7} {
				for _, absolute := range []bool{false, true} {
					rule, deadline := expire.After(ttl), time.Now().Add(ttl)
					if absolute {
						rule = expire.At(deadline)
					}
					require.NoError(t, s.Set("k", "1"))
					require.NoError(t, write(s, rule))
					require.WithinDuration(t, deadline, sure(s.ExpireTime("k")), 0)
					time.Sleep(ttl - 1)
					require.Equal(t, time.Nanosecond, sure(s.TTL("k")))
					time.Sleep(time.Nanosecond)
					require.ErrorIs(t, failure(s.Get("k")), kv.ErrNotFound)
				}
			}
		})
	}
}

var year9999 = time.Date(9999, time.December, 31, 23, 59, 59, 999_999_000, time.UTC)

func TestFarDeadlinesSaturate(t *testing.T) {
	rules := []expire.Rule{expire.After(math.MaxInt64), expire.At(year9999), expire.At(time.Unix(1<<62, 0))}
	for name, write := range ruledWrites {
		runFake(t, name, func(t *testing.T, s *kv.Store) {
			for i, rule := range rules {
				require.NoError(t, s.Set("k", "1"))
				require.NoError(t, write(s, rule))
				time.Sleep(time.Hour)
				assert.Equal(t, "1", sure(s.Get("k")), "rule %d", i)
				assert.Greater(t, sure(s.TTL("k")), math.MaxInt64-2*time.Hour, "rule %d", i)
				assert.Greater(t, sure(s.ExpireTime("k")).Year(), 2290, "rule %d", i)
			}
		})
	}
}

// This runs on the real clock too, whose wall and monotonic readings drift apart.
func TestExpireTimeGivesBackWhatExpireAtWasGiven(t *testing.T) {
	test := func(t *testing.T) {
		s, now := storeFor(t), time.Now().Round(0)
		require.NoError(t, s.Set("k", "1"))
		rising := []time.Time{now.Add(time.Hour), now.Add(time.Hour + 1), now.AddDate(290, 0, 0), time.Unix(2e10, 0), year9999}
		for _, at := range rising {
			sure(s.ExpireAt("k", at, kv.NX))
			assert.False(t, sure(s.ExpireAt("k", at, kv.LT)), "%v is not earlier", at)
			sure(s.ExpireAt("k", at, kv.GT))
			assert.Equal(t, at.UTC(), sure(s.ExpireTime("k")).UTC())
		}
	}
	t.Run("real", test)
	t.Run("fake", func(t *testing.T) { synctest.Test(t, test) })
}

func TestATransferOntoItselfKeepsTheDeadline(t *testing.T) {
	moves := map[string][]string{
		"RPUSH k a":  {"RENAME k k", "LTRIM k 0 0", "LSET k 0 b"},
		"SADD k a":   {"SMOVE k k a"},
		"ZADD k 1 a": {"ZADD k 2 a", "ZINCRBY k 1 a"},
	}
	for _, ends := range []string{"LEFT LEFT", "LEFT RIGHT", "RIGHT LEFT", "RIGHT RIGHT"} {
		moves["RPUSH k a"] = append(moves["RPUSH k a"], "LMOVE k k "+ends, fmt.Sprintf("BLMOVE k k %s 1", ends))
	}
	for fill, lines := range moves {
		for _, line := range lines {
			runFake(t, line, func(t *testing.T, s *kv.Store) {
				sure(mustParse(t, fill).Do(s))
				sure(s.Expire("k", time.Minute))
				sure(mustParse(t, line).Do(s))
				assert.Equal(t, time.Minute, sure(s.TTL("k")))
				commit(t, s, []string{"k"}, func(tx kv.Commands) { sure(mustParse(t, line).Do(tx)) })
				assert.Equal(t, time.Minute, sure(s.TTL("k")))
			})
		}
	}
}

func TestADeadlineDoesNotOutliveItsKey(t *testing.T) {
	for _, c := range collections {
		runFake(t, c.name, func(t *testing.T, s *kv.Store) {
			c.add(s, "old")
			sure(s.Expire("k", time.Second))
			c.remove(s, "old")
			c.add(s, "new")
			time.Sleep(time.Minute)
			assert.Zero(t, sure(s.TTL("k")))
		})
	}
}
