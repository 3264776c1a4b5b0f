package kv_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

func TestStatsCount(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		s := scene{newStore(t), t}
		expect := func(want kv.Stats) {
			t.Helper()
			got := s.Stats()
			assert.Equal(t, got.Keys > 0, got.Bytes > 0)
			got.Bytes = 0
			assert.Equal(t, want, got)
		}
		expect(kv.Stats{})
		s.do("SET a 1; SET b 2 EX 9; HSET h f v; EXPIRE h 9; PERSIST h")
		expect(kv.Stats{Keys: 3, Expiring: 1})
		s.do("GET a; GET none; MGET a b none; HGET h none; EXISTS a none; TTL b")
		expect(kv.Stats{Keys: 3, Expiring: 1, Hits: 4, Misses: 2})

		end := s.hold("a none", "GET a; GET none; EXPIRE a 9")
		require.ErrorIs(t, end(errAbandon), errAbandon)
		expect(kv.Stats{Keys: 3, Expiring: 1, Hits: 5, Misses: 3})

		s.start("BLPOP x y z 1")
		s.start("BZPOPMIN x 60")
		expect(kv.Stats{Keys: 3, Expiring: 1, Waiters: 2, Hits: 5, Misses: 3})
		time.Sleep(10 * time.Second)
		expect(kv.Stats{Keys: 2, Waiters: 1, Hits: 5, Misses: 3, Expired: 1})
		time.Sleep(time.Minute)
		s.do("EXPIRE a 9; FLUSHDB")
		expect(kv.Stats{Hits: 5, Misses: 3, Expired: 1})
	})
}

func TestStatsAgreeWithTheKeys(t *testing.T) {
	withGenerators(t, func(t *testing.T, newStore storeMaker, g *kvtest.Generator) {
		s := newStore(t)
		for _, call := range drawCalls(g, 1000) {
			_, _ = call.Do(s)
			stats, keys, expiring := s.Stats(), sure(s.Keys("*")), 0
			for _, key := range keys {
				if sure(s.TTL(key)) > 0 {
					expiring++
				}
			}
			require.Equal(t, []int{len(keys), expiring}, []int{stats.Keys, stats.Expiring}, call)
		}
		sure(s.Del(g.Keys()...))
		assert.Zero(t, s.Stats().Bytes)
	})
}

func TestAWriteThatMakesRoomCountsOneHit(t *testing.T) {
	s := storeFor(t, evicting)
	require.NoError(t, s.Set("k", "old"))
	churn(t, s, "", 400)
	_, _, err := s.GetSet("k", padding[:1000])
	require.NoError(t, err)
	assert.EqualValues(t, 1, s.Stats().Hits)
}

func TestStatsLeaveOutKeysThatLapsedUnswept(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		s.do("SET k v")
		lapseUnswept(t, s.Store, "k")
		assert.Equal(t, kv.Stats{Expired: 2}, s.Stats())
	})
}

func TestStatsAllocateNothing(t *testing.T) {
	s := storeFor(t)
	churn(t, s, "", 100)
	assert.Zero(t, testing.AllocsPerRun(10, func() { s.Stats() }))
}

func TestCausesHaveNames(t *testing.T) {
	assert.Equal(t, []string{"expired", "evicted", "none"}, []string{kv.Expired.String(), kv.Evicted.String(), kv.Cause(0).String()})
}
