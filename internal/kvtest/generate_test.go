package kvtest_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

func newStore(t *testing.T) *kv.Store {
	s := kv.New()
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func repeat[T any](n int, next func() T) (all []T) {
	for range n {
		all = append(all, next())
	}
	return all
}

func TestGeneratorDrawsEveryCommand(t *testing.T) {
	var want []string
	for m := range reflect.TypeFor[kv.Commands]().Methods() {
		if m.Name != "WithContext" {
			want = append(want, m.Name)
		}
	}
	g, drawn := kvtest.NewGenerator(1, kvtest.Options{}), map[string]bool{}
	for range 10_000 {
		drawn[g.Next().Method] = true
	}
	assert.ElementsMatch(t, want, slices.Collect(maps.Keys(drawn)))
	assert.ElementsMatch(t, want, g.Methods(0))
}

func TestGeneratorRepeatsItsSeed(t *testing.T) {
	lines := func(seed uint64) []string {
		g := kvtest.NewGenerator(seed, kvtest.Options{})
		return repeat(200, func() string { return g.Next().String() })
	}
	assert.Equal(t, lines(1), lines(1))
	assert.NotEqual(t, lines(1), lines(2))
}

func TestGeneratorKeepsToItsKeys(t *testing.T) {
	for _, handles := range []bool{false, true} {
		g := kvtest.NewGenerator(1, kvtest.Options{Prefix: "{tag}", Handles: handles})
		pool := g.Keys()
		for _, call := range repeat(1000, g.Next) {
			for _, key := range call.Keys {
				require.True(t, strings.HasPrefix(key, "{tag}") && slices.Contains(pool, key), call)
			}
		}
	}
}

func TestGeneratedCallsMostlySucceed(t *testing.T) {
	for _, handles := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			const calls = 15_000
			g, s := kvtest.NewGenerator(1, kvtest.Options{Handles: handles}), newStore(t)
			succeeded, successes, keys := map[string]bool{}, 0, 0
			for _, call := range repeat(calls, g.Next) {
				if _, err := call.Do(s); err == nil {
					succeeded[call.Method] = true
					successes++
				}
				n, err := s.DBSize()
				require.NoError(t, err)
				keys += n
			}
			assert.ElementsMatch(t, g.Methods(0), slices.Collect(maps.Keys(succeeded)))
			assert.Greater(t, successes, calls*6/10)
			assert.Greater(t, keys/calls, len(g.Keys())/2, "keys held on average")
		})
	}
}

func TestUntimedCallsIgnoreTheClock(t *testing.T) {
	play := func(pause time.Duration) (answers []string, end kvtest.State) {
		synctest.Test(t, func(t *testing.T) {
			g, s := kvtest.NewGenerator(1, kvtest.Options{Without: kvtest.Timed | kvtest.Random}), newStore(t)
			for _, call := range repeat(3000, g.Next) {
				answer, _ := call.Do(s)
				answers = append(answers, answer)
				time.Sleep(pause)
			}
			end = kvtest.Dump(t, s)
		})
		return answers, end
	}
	wantAnswers, wantEnd := play(0)
	answers, end := play(24 * time.Hour)
	assert.Equal(t, wantAnswers, answers)
	assert.Equal(t, wantEnd, end)
}

func TestOnlyCallsThatWriteChangeTheStore(t *testing.T) {
	for _, handles := range []bool{false, true} {
		g, s := kvtest.NewGenerator(1, kvtest.Options{Without: kvtest.Writes, Handles: handles}), newStore(t)
		g.Fill(t, s, 10, g.Keys())
		before := g.Snapshot(t, s, g.Keys())
		for _, call := range repeat(2000, g.Next) {
			_, _ = call.Do(s)
		}
		assert.Equal(t, before, g.Snapshot(t, s, g.Keys()))
	}
}

func TestDump(t *testing.T) {
	s := newStore(t)
	for _, line := range []string{
		"SET s v EXAT 4102444800", "HSET h g 2 f 1", "RPUSH l b a b", "SADD t b a", "ZADD z 1.5 a -0 b",
	} {
		call, err := kvtest.Parse(line)
		require.NoError(t, err)
		_, err = call.Do(s)
		require.NoError(t, err)
	}
	assert.Equal(t, kvtest.State{
		"s": {Kind: kv.KindString, Sequence: []string{"v"}, Deadline: time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)},
		"h": {Kind: kv.KindHash, Scanned: []string{`"f" 1`, `"g" 2`}},
		"l": {Kind: kv.KindList, Sequence: []string{"b", "a", "b"}},
		"t": {Kind: kv.KindSet, Scanned: []string{"a", "b"}},
		"z": {Kind: kv.KindZSet, Sequence: []string{"b 0", "a 1.5"}, Scanned: []string{"a 1.5", "b 0"}},
	}, kvtest.Dump(t, s))
}
