package kv_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
	"github.com/quintet/quintet/kv/lock"
)

var evicting = kv.WithMaxMemory(smallCap, kv.EvictExpiring)

// churn writes n small keys that may be evicted. About 300 of them fit under smallCap.
func churn(t *testing.T, c kv.Commands, prefix string, n int) {
	for i := range n {
		require.NoError(t, c.Set(prefix+strconv.Itoa(i), padding[:100], forAnHour))
	}
}

func TestEvictionSparesWhatMustStay(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		s, ctx := scene{newStore(t, evicting), t}, t.Context()
		s.do("SET plain v; SET persisted v EX 99; PERSIST persisted; SET replaced v EX 99; SET replaced v; SET held v EX 99")
		s.do("SET committed v EX 99")
		commit(t, s.Store, []string{"committed"}, func(tx kv.Commands) { sure(tx.Persist("committed")) })
		abandon(t, s.Store, []string{"plain"}, false, func(tx kv.Commands) { sure(tx.Expire("plain", time.Hour)) })
		lease := sure(lock.New(s.Store, "lock", time.Hour).TryAcquire(ctx))
		var limiters []*limit.Limiter
		for _, rule := range []limit.Rule{
			limit.FixedWindow(1, time.Hour), limit.SlidingWindow(1, time.Hour), limit.TokenBucket(1, time.Hour, 1),
		} {
			l := sure(limit.New(s.Store, "limit", rule))
			require.True(t, sure(l.Allow(ctx, "user")).Allowed)
			limiters = append(limiters, l)
		}
		end, kept := s.hold("held", "GET held"), s.Stats().Keys

		churn(t, s, "", 1000)
		var err error
		permanent := 0
		for ; err == nil; permanent++ {
			err = s.Set("permanent"+strconv.Itoa(permanent), "v")
		}
		assert.ErrorIs(t, err, kv.ErrFull)
		assert.EqualValues(t, 1000, s.Stats().Evicted)
		assert.Equal(t, kept+permanent-1, s.Stats().Keys)

		assert.NoError(t, lease.Extend(ctx))
		for _, l := range limiters {
			assert.False(t, sure(l.Allow(ctx, "user")).Allowed)
			assert.ErrorIs(t, failure(l.Allow(ctx, "newcomer")), kv.ErrFull)
		}
		require.NoError(t, end(nil))
		assert.NoError(t, s.Set("last", "v"), "the key that was held may go now")
		s.expect("EXISTS held", "0")
	})
}

func TestAValueCannotPassForALease(t *testing.T) {
	s := storeFor(t, evicting)
	for i := range 1000 {
		require.NoError(t, s.Set(strconv.Itoa(i), "quintet:lock:"+padding[:100], forAnHour))
	}
}

func TestAWriteThatCanNeverFitEvictsNothing(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		s := newStore(t, evicting)
		require.NoError(t, s.Set("permanent", padding[:smallCap/2]))
		churn(t, s, "", 100)
		before := s.Stats()
		for name, write := range map[string]func(value string) error{
			"Set":      func(v string) error { return s.Set("k", v, forAnHour) },
			"replace":  func(v string) error { return s.Set("0", v, forAnHour) },
			"MSet":     func(v string) error { return s.MSet(map[string]string{"a": v[:len(v)/2], "b": v[len(v)/2:]}) },
			"SetRange": func(v string) error { return failure(s.SetRange("k", len(v), "x")) },
			"RPush":    func(v string) error { return failure(s.RPush("k", v)) },
			"key":      func(v string) error { return failure(s.Incr(v)) },
			"typed":    func(v string) error { return kv.ValueOf[[]string](s, "k").Set([]string{v}) },
			"Atomic": func(v string) error {
				return s.Atomic([]string{"k"}, func(tx kv.Commands) error { return tx.Set("k", v) })
			},
		} {
			assert.ErrorIs(t, write(padding[:smallCap+1]), kv.ErrFull, name)
			assert.ErrorIs(t, write(padding[:smallCap/2]), kv.ErrFull, name)
			require.Equal(t, before, s.Stats(), name)
		}
		assert.NoError(t, s.Set("k", padding[:smallCap/3]))
	})
}

func TestAWriteEvictsNoKeyThatItNames(t *testing.T) {
	for _, line := range []string{"COPY a b", "SUNIONSTORE b a", "SADD a " + padding[:smallCap/4+1]} {
		inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
			s := scene{newStore(t, evicting), t}
			s.do("SADD a " + padding[:smallCap/4] + "; EXPIRE a 99")
			for _, key := range numbered(0, 4) {
				require.NoError(t, s.Set(key, padding[:smallCap/8], forAnHour))
				for range 10 {
					sure(s.Get(key))
				}
			}
			s.expect(line, "1")
			assert.Positive(t, s.Stats().Evicted)
			assert.Positive(t, sure(s.TTL("a")))
		})
	}
}

func TestKeysInUseOutlastAScan(t *testing.T) {
	s := storeFor(t, evicting)
	hot := numbered(0, 100)
	churn(t, s, "", len(hot))
	for round := range 20 {
		for range 3 {
			require.Len(t, sure(s.MGet(hot...)), len(hot), "round %d", round)
		}
		churn(t, s, "scan"+strconv.Itoa(round)+":", 500)
	}
}

func TestKeysNoLongerInUseGiveWay(t *testing.T) {
	const keys = 250
	s, misses := storeFor(t, evicting), 0
	for _, first := range []int{0, keys} {
		for range 30 {
			misses = 0
			for _, key := range shuffledNames(numbered(first, keys)) {
				if sure(s.SetNX(key, padding[:100], forAnHour)) {
					misses++
				}
			}
		}
	}
	assert.Less(t, misses, keys/20)
}
