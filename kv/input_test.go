package kv_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// assertRefused checks an error's kind, and that it names the command and key in
// subject, and the cause.
func assertRefused(t *testing.T, err, kind error, subject, cause string) {
	t.Helper()
	if assert.ErrorIs(t, err, kind, subject) {
		assert.ErrorContains(t, err, "kv: "+subject+": ")
		assert.ErrorContains(t, err, cause)
	}
}

// refuseEach makes calls that must all fail, on an empty store and on one whose key k
// holds a string. Dumping a store takes every lock, so one that is left held hangs.
func refuseEach(t *testing.T, calls func(c kv.Commands), opts ...kv.Option) {
	s := storeFor(t, opts...)
	for range 2 {
		before := kvtest.Dump(t, s)
		calls(s)
		commit(t, s, []string{"k", "to"}, calls)
		require.Equal(t, before, kvtest.Dump(t, s))
		require.NoError(t, s.Set("k", "1"))
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, test := range []struct {
		kind  error
		cause string
		lines []string
	}{
		{kv.ErrInvalid, "no keys", []string{
			"DEL", "EXISTS", "MGET", "MSET", "MSETNX", "SINTER", "SUNION", "SDIFF", "SINTERCARD 0",
			"SINTERSTORE k", "SUNIONSTORE k", "SDIFFSTORE k", "ZUNIONSTORE k 0", "ZINTERSTORE k 0", "ZDIFFSTORE k 0",
			"BLPOP 1", "BRPOP 1", "BZPOPMIN 1", "BZPOPMAX 1",
		}},
		{kv.ErrInvalid, "no values", []string{"LPUSH k", "RPUSH k", "LPUSHX k", "RPUSHX k"}},
		{kv.ErrInvalid, "no members", []string{"SADD k", "SREM k", "SMISMEMBER k", "ZREM k", "ZMSCORE k"}},
		{kv.ErrInvalid, "fields given", []string{"HSET k", "HDEL k", "HMGET k"}},
		{kv.ErrInvalid, "no entries", []string{"ZADD k"}},
		{kv.ErrInvalid, "NaN", []string{
			"ZADD k nan a", "ZADD k 1 a nan b", "ZADD k XX CH nan a", "ZINCRBY k nan a", "ZCOUNT k nan 1",
			"ZRANGEBYSCORE k 0 nan WITHSCORES", "ZREVRANGEBYSCORE k nan 0 WITHSCORES", "ZREMRANGEBYSCORE k 0 nan",
			"ZUNIONSTORE k 1 to WEIGHTS nan", "ZINTERSTORE k 1 to WEIGHTS nan", "INCRBYFLOAT k nan", "HINCRBYFLOAT k f nan",
		}},
		{kv.ErrInvalid, "cannot be combined", []string{"EXPIRE k 1 NX XX", "EXPIREAT k 1 GT LT", "ZADD k NX GT CH 1 a"}},
		{kv.ErrInvalid, "not positive", []string{"SET k v EX 0", "GETEX k EX -1", "MSET k v EX 0", "INCR k EX 0", "CAS k 1 2 EX 0"}},
		{kv.ErrInvalid, "2 weights given for 1 keys", []string{"ZUNIONSTORE k 1 to WEIGHTS 1 2"}},
		{kv.ErrInvalid, "-1 is negative", []string{"TAKE k -1"}},
		{kv.ErrInvalid, "are the same", []string{"COPY k k"}},
		{kv.ErrOutOfRange, "-1", []string{"LPOP k -1", "RPOP k -1", "SPOP k -1", "ZPOPMIN k -1", "ZPOPMAX k -1", "SETRANGE k -1 v"}},
		{kv.ErrOverflow, "infinite", []string{"INCRBYFLOAT k inf", "HINCRBYFLOAT k f -inf"}},
		{kv.ErrOverflow, "cannot subtract", []string{"DECRBY k -9223372036854775808"}},
		{kv.ErrTooLarge, "picks", []string{
			"SRANDMEMBER k -16777217", "HRANDFIELD k -16777217", "ZRANDMEMBER k -9223372036854775808 WITHSCORES",
		}},
		{kv.ErrTooLarge, "536870912", []string{"SETRANGE k 536870912 v", "SETRANGE k 9223372036854775807 v"}},
	} {
		for _, line := range test.lines {
			call, subject := mustParse(t, line), strings.Fields(line)[0]
			if len(call.Keys) > 0 {
				subject += ` "k"`
			}
			refuseEach(t, func(c kv.Commands) { assertRefused(t, failure(call.Do(c)), test.kind, subject, test.cause) })
		}
	}
}

func TestArgumentsThatOnlyGoCanSpellAreRefused(t *testing.T) {
	two := []expire.Rule{expire.Keep, expire.Never}
	refuseEach(t, func(c kv.Commands) {
		_, _, getSetErr := c.GetSet("k", "v", two...)
		for cause, calls := range map[string]map[string]error{
			"2 expiry rules": {
				"SET":         c.Set("k", "v", two...),
				"SETNX":       failure(c.SetNX("k", "v", two...)),
				"SETXX":       failure(c.SetXX("k", "v", two...)),
				"GETSET":      getSetErr,
				"MSET":        c.MSet(map[string]string{"k": "v"}, two...),
				"MSETNX":      failure(c.MSetNX(map[string]string{"k": "v"}, two...)),
				"INCR":        failure(c.Incr("k", two...)),
				"DECRBY":      failure(c.DecrBy("k", 1, two...)),
				"INCRBYFLOAT": failure(c.IncrByFloat("k", 1, two...)),
				"CAS":         failure(c.CompareAndSwap("k", "1", "2", two...)),
			},
			"not positive": {"EXPIRE": failure(c.Expire("k", 0)), "SET": kv.CounterOf(c, "k").Set(2, expire.After(-1))},
			"1970":         {"SET": c.Set("k", "v", expire.At(time.Time{}))},
			"unknown condition": {
				"EXPIRE": failure(c.Expire("k", time.Hour, 16)),
				"ZADD":   failure(c.ZAddIf("k", 16, 1, "a")),
			},
			"unknown aggregate": {"ZUNIONSTORE": failure(c.ZUnionStore("k", kv.Combine{Keys: []string{"to"}, Aggregate: 9}))},
			"Left or Right": {
				"LMOVE":  failure(c.LMove("k", "to", 2, kv.Left)),
				"BLMOVE": failure(c.BLMove(t.Context(), "k", "to", kv.Left, 2)),
			},
		} {
			for command, err := range calls {
				assertRefused(t, err, kv.ErrInvalid, command+` "k"`, cause)
			}
		}
	})
}

func TestMembersThatCouldNotBeFoundAgainAreRefused(t *testing.T) {
	type point struct{ X, Y float64 }
	for _, opts := range [][]kv.Option{nil, {kv.WithTextValues()}} {
		refuseEach(t, func(c kv.Commands) {
			checkMemberRefused(t, c, math.NaN())
			checkMemberRefused[any](t, c, point{1, math.NaN()})
			checkMemberRefused[any](t, c, []int{1})

			z, nan := kv.ZSetOf[float64](c, "k"), math.NaN()
			for command, err := range map[string]error{
				"ZSCORE": failure(z.Score(nan)), "ZRANK": failure(z.Rank(nan)),
				"ZREVRANK": failure(z.RevRank(nan)), "ZREM": failure(z.Rem(1, nan)),
			} {
				assertRefused(t, err, kv.ErrInvalid, command+` "k"`, "NaN")
			}
		}, opts...)
	}
}

func checkMemberRefused[T comparable](t *testing.T, c kv.Commands, bad T) {
	set, h := kv.SetOf[T](c, "k"), kv.TallyOf[T](c, "k")
	for command, err := range map[string]error{
		"SADD":      failure(set.Add(bad)),
		"SREM":      failure(set.Rem(bad)),
		"SISMEMBER": failure(set.Has(bad)),
		"SMOVE":     failure(set.Move("to", bad)),
		"HSET":      failure(h.Set(bad, 1)),
		"HSETNX":    failure(h.SetNX(bad, 1)),
		"HGET":      failure(h.Get(bad)),
		"HMGET":     failure(h.MGet(bad)),
		"HEXISTS":   failure(h.Has(bad)),
		"HDEL":      failure(h.Rem(bad)),
		"HINCRBY":   failure(h.IncrBy(bad, 1)),
	} {
		assertRefused(t, err, kv.ErrInvalid, command+` "k"`, "hashable and hold no NaN")
	}
}

func TestEveryErrorNamesACommandAndOneOfItsKeys(t *testing.T) {
	forEachWritePath(t, 0, func(t *testing.T, path writePath, g *kvtest.Generator) {
		s, refused := storeFor(t, path.opts...), 0
		for _, call := range drawCalls(g, 5000) {
			if call.Method == "Value.Update" {
				continue // the callback's error comes back as it is
			}
			_, err := call.Do(s)
			if errors.Is(err, kv.ErrNotFound) {
				require.Same(t, kv.ErrNotFound, err, call.String())
			} else if err != nil && len(call.Keys) > 0 && !call.Is(kvtest.Blocks) {
				refused++
				require.Regexp(t, fmt.Sprintf(`^kv: [A-Z]+ "(%s)": .+: .+`, strings.Join(call.Keys, "|")), err.Error(), call.String())
			}
		}
		assert.Greater(t, refused, 100)
	})
}

func TestAnErrorNamesTheKeyAtFault(t *testing.T) {
	s := storeFor(t)
	require.NoError(t, s.Set("bad", "v"))
	sure(s.RPush("l", "a"))
	sure(s.SAdd("s", "a"))
	for _, line := range []string{
		"LMOVE l bad LEFT LEFT", "BLMOVE l bad LEFT LEFT 1", "BLPOP none bad 1", "BZPOPMIN none bad 1",
		"SMOVE s bad a", "SUNION s bad", "SINTERSTORE to s bad", "ZUNIONSTORE to 2 s bad",
	} {
		assertRefused(t, failure(mustParse(t, line).Do(s)), kv.ErrWrongType, strings.Fields(line)[0]+` "bad"`, "holds a string")
	}
}

func TestNoScoreBecomesNaN(t *testing.T) {
	inf := math.Inf(1)
	s, extremes := storeFor(t), []float64{-inf, -math.MaxFloat64, 0, math.MaxFloat64, inf}
	for i, a := range extremes {
		for j, b := range extremes {
			sure(s.ZAdd("a", a, fmt.Sprint(i, j)))
			sure(s.ZAdd("b", b, fmt.Sprint(i, j)))
		}
	}
	for _, store := range []func(string, kv.Combine) (int, error){s.ZUnionStore, s.ZInterStore} {
		for _, how := range []zset.Aggregate{zset.Sum, zset.Min, zset.Max} {
			for _, weights := range [][]float64{nil, {0, 0}, {0, 1}, {1, 0}, {1, -1}, {inf, -inf}, {2, 2}} {
				sure(store("to", kv.Combine{Keys: []string{"a", "b"}, Weights: weights, Aggregate: how}))
				entries := sure(s.ZRange("to", 0, -1))
				require.Len(t, entries, 25)
				require.False(t, slices.ContainsFunc(entries, func(z kv.Z) bool { return math.IsNaN(z.Score) }), "%v, %v: %v", how, weights, entries)
			}
		}
	}

	for _, score := range []float64{inf, -inf} {
		sure(s.ZAdd("k", score, "m"))
		assertRefused(t, failure(s.ZIncrBy("k", -score, "m")), kv.ErrNotNumber, `ZINCRBY "k"`, "Inf")
		assert.Equal(t, score, sure(s.ZScore("k", "m")))
	}
}

// A matcher that backtracks at every star would not finish.
func TestPatternsNeverTakeExponentialTime(t *testing.T) {
	s, key := storeFor(t), strings.Repeat("a", 500)
	require.NoError(t, s.Set(key, "v"))
	for _, part := range []string{"a*", "*?", "*[a-c]", "**", `*\a`} {
		pattern := strings.Repeat(part, 100)
		assert.Equal(t, []string{key}, sure(s.Keys(pattern)), part)
		assert.Empty(t, sure(s.Keys(pattern+"b*")), part)
		for key, err := range s.Scan(pattern + "b*") {
			assert.Fail(t, "a match", "%s: %q, %v", part, key, err)
		}
	}
}
