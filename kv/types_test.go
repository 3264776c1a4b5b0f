package kv_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// A keyType is one Go type that a key may have.
type keyType struct {
	name        string
	kind        kv.Kind
	write, read func(c kv.Commands, key string) error
}

func keyTypesOf[T int | string](element string) []keyType {
	var v T
	value := "value of type " + element
	if element == "string" {
		value = element
	}
	return []keyType{
		{value, kv.KindString,
			func(c kv.Commands, key string) error { return kv.ValueOf[T](c, key).Set(v) },
			func(c kv.Commands, key string) error { return failure(kv.ValueOf[T](c, key).Get()) }},
		{"hash from string to " + element, kv.KindHash,
			func(c kv.Commands, key string) error { return failure(kv.HashOf[string, T](c, key).Set("f", v)) },
			func(c kv.Commands, key string) error { return failure(kv.HashOf[string, T](c, key).Get("f")) }},
		{"hash from " + element + " to bool", kv.KindHash,
			func(c kv.Commands, key string) error { return failure(kv.HashOf[T, bool](c, key).Set(v, true)) },
			func(c kv.Commands, key string) error { return failure(kv.HashOf[T, bool](c, key).Get(v)) }},
		{"list of " + element, kv.KindList,
			func(c kv.Commands, key string) error { return failure(kv.ListOf[T](c, key).RPush(v)) },
			func(c kv.Commands, key string) error { return failure(kv.ListOf[T](c, key).Index(0)) }},
		{"set of " + element, kv.KindSet,
			func(c kv.Commands, key string) error { return failure(kv.SetOf[T](c, key).Add(v)) },
			func(c kv.Commands, key string) error { return failure(kv.SetOf[T](c, key).RandMember()) }},
		{"zset of " + element, kv.KindZSet,
			func(c kv.Commands, key string) error { return failure(kv.ZSetOf[T](c, key).Add(1, v)) },
			func(c kv.Commands, key string) error { return failure(kv.ZSetOf[T](c, key).Score(v)) }},
	}
}

var keyTypes = slices.Concat(keyTypesOf[int]("int"), keyTypesOf[string]("string"))

func TestOneKeyHasOneGoType(t *testing.T) {
	s := storeFor(t)
	for _, held := range keyTypes {
		for _, other := range keyTypes {
			if other.name == held.name {
				continue
			}
			sure(s.Del("k"))
			require.NoError(t, held.write(s, "k"))
			cause := fmt.Sprintf("it holds a %s, not a %s", held.name, other.name)
			refused := func(err error) {
				require.ErrorIs(t, err, kv.ErrWrongType, cause)
				require.ErrorContains(t, err, cause)
			}
			refused(other.read(s, "k"))
			if err := other.write(s, "k"); other.kind == kv.KindString { // Set replaces anything
				require.NoError(t, other.read(s, "k"), cause)
			} else {
				refused(err)
				require.NoError(t, held.read(s, "k"), cause)
			}
		}
	}
}

func TestKeyCommandsWorkOnEveryType(t *testing.T) {
	for _, held := range keyTypes {
		runFake(t, held.name, func(t *testing.T, s *kv.Store) {
			require.NoError(t, held.write(s, "k"))
			assert.Equal(t, held.kind, sure(s.Type("k")))
			assert.True(t, sure(s.Expire("k", time.Hour)))
			assert.True(t, sure(s.Copy("k", "copy", false)))
			require.NoError(t, s.Rename("k", "renamed"))
			for _, key := range []string{"copy", "renamed"} {
				assert.NoError(t, held.read(s, key))
				assert.Equal(t, time.Hour, sure(s.TTL(key)))
				assert.Equal(t, 1, sure(s.Del(key)))
			}
		})
	}
}

func TestCallsOnTwoKeysNeedOneTypeInBoth(t *testing.T) {
	s := storeFor(t)
	l, set := kv.ListOf[int](s, "ints"), kv.SetOf[int](s, "int set")
	sure(l.RPush(1))
	sure(set.Add(1))
	sure(s.RPush("l", "1"))
	sure(s.SAdd("s", "1"))
	sure(kv.ValueOf[int](s, "v").SetNX(1))
	for subject, err := range map[string]error{
		`LMOVE "l"`:             failure(l.Move("l", kv.Left, kv.Left)),
		`BLMOVE "l"`:            failure(l.BMove(t.Context(), "l", kv.Left, kv.Left)),
		`SMOVE "s"`:             failure(set.Move("s", 1)),
		`SUNION "s"`:            failure(set.Union("s")),
		`SDIFFSTORE "int set"`:  failure(s.SDiffStore("s", "s", "int set")),
		`ZUNIONSTORE "int set"`: failure(s.ZUnionStore("s", kv.Combine{Keys: []string{"int set"}})),
		`MGET "v"`:              failure(s.MGet("none", "v")),
	} {
		assertRefused(t, err, kv.ErrWrongType, subject, " int")
		assert.ErrorContains(t, err, " string")
	}
	assert.Equal(t, 5, sure(s.DBSize()))
}

func TestStringHandlesShareDataWithCommands(t *testing.T) {
	s := storeFor(t)
	sure(kv.ValueOf[string](s, "v").SetNX("4"))
	sure(kv.HashOf[string, string](s, "h").Set("f", "a"))
	sure(kv.ListOf[string](s, "l").RPush("a"))
	sure(kv.SetOf[string](s, "s").Add("a"))
	sure(kv.ZSetOf[string](s, "z").Add(2, "a"))

	assert.Equal(t, 2, sure(s.Append("v", "1")))
	assert.Equal(t, int64(42), sure(kv.CounterOf(s, "v").IncrBy(1)))
	assert.Equal(t, "42", sure(kv.ValueOf[string](s, "v").Get()))
	assert.Equal(t, "a", sure(s.HGet("h", "f")))
	assert.Equal(t, "a", sure(s.LPop("l")))
	assert.Equal(t, "a", sure(s.SPop("s")))
	assert.Equal(t, 2.0, sure(s.ZScore("z", "a")))
}

func TestAWrapperGoesOverText(t *testing.T) {
	s := storeFor(t)
	sure(kv.ListOf[parcel](struct{ kv.Commands }{s}, "k").RPush(parcel{7, "a"}))
	assert.JSONEq(t, `{"ID":7,"Name":"a"}`, sure(s.LIndex("k", 0)))
	assert.ErrorIs(t, failure(kv.ListOf[parcel](s, "k").Len()), kv.ErrWrongType)
}

func TestValuesAreAssignedAsGoAssignsThem(t *testing.T) {
	s, p := storeFor(t), &parcel{ID: 1}
	byPointer, byValue := kv.ValueOf[*parcel](s, "pointer"), kv.ValueOf[parcel](s, "value")
	require.NoError(t, byPointer.Set(p))
	require.NoError(t, byValue.Set(*p))
	sure(s.Copy("value", "copy", false))
	p.ID = 2
	assert.Same(t, p, sure(byPointer.Get()))
	assert.Equal(t, 1, sure(byValue.Get()).ID)
	require.NoError(t, byValue.Set(*p))
	assert.Equal(t, 1, sure(kv.ValueOf[parcel](s, "copy").Get()).ID)
}

func TestResultsAndArgumentsAreCopies(t *testing.T) {
	for _, size := range []int{3, 300} {
		s, names, inf := storeFor(t), numbered(0, size), math.Inf(1)
		fields, entries := map[string]string{}, []kv.Z{}
		for _, name := range names {
			fields[name], entries = name, append(entries, kv.Z{Member: name})
		}
		sure(s.HMSet("h", fields))
		sure(s.RPush("l", names...))
		sure(s.SAdd("s", names...))
		sure(s.ZAddMany("z", entries...))
		before := kvtest.Dump(t, s)

		clear(fields)
		clear(sure(s.HGetAll("h")))
		clear(sure(s.HMGet("h", names...)))
		for _, result := range [][]string{
			names, sure(s.Keys("*")), sure(s.HKeys("h")), sure(s.HVals("h")), sure(s.HRandField("h", size)),
			sure(s.LRange("l", 0, -1)), sure(s.LRange("l", 0, 1)), sure(s.SMembers("s")), sure(s.SRandMemberN("s", size)),
			sure(s.SInter("s")), sure(s.SUnion("s")), sure(s.SDiff("s")),
		} {
			clear(result[:cap(result)])
		}
		for _, result := range [][]kv.Z{
			entries, sure(s.ZRange("z", 0, -1)), sure(s.ZRevRange("z", 0, 1)), sure(s.ZRandMember("z", size)),
			sure(s.ZRangeByScore("z", -inf, inf, 0, -1)), sure(s.ZRangeByLex("z", zset.Incl(""), zset.Incl("a"), 0, -1)),
		} {
			clear(result[:cap(result)])
		}
		assert.Equal(t, before, kvtest.Dump(t, s))
	}
}

func TestStringsThatWereReadDoNotChange(t *testing.T) {
	s := storeFor(t)
	sure(s.Append("k", "abc"))
	part := sure(s.GetRange("k", 0, 1))
	sure(s.SetRange("k", 0, "x"))
	whole := sure(s.Get("k"))
	sure(s.SetRange("k", 0, "y"))
	names := slices.Concat(sure(s.Keys("*")), scanKeys(t, s), []string{sure(s.RandomKey())})
	sure(s.Del("k"))
	keyContainer.fill(s, numbered(0, 1000)) // one of them takes the place of k

	assert.Equal(t, "ab", part)
	assert.Equal(t, "xbc", whole)
	assert.Equal(t, []string{"k", "k", "k"}, names)
}

func TestACopySharesNothingWithItsSource(t *testing.T) {
	for _, test := range []struct {
		container
		line string
	}{
		{hashContainer, "COPY k to"}, {listContainer, "COPY k to"},
		{setContainer, "COPY k to"}, {setContainer, "SUNIONSTORE to k"}, {setContainer, "SDIFFSTORE to k"},
		{zsetContainer, "COPY k to"}, {zsetContainer, "ZINTERSTORE to 1 k"}, {zsetContainer, "ZDIFFSTORE to 1 k"},
	} {
		s := storeFor(t)
		test.fill(s, numbered(0, 300))
		sure(mustParse(t, test.line).Do(s))
		before := kvtest.Dump(t, s)["k"]
		test.drain(s, numbered(0, 200))
		test.fill(s, numbered(300, 200))
		assert.Equal(t, before, kvtest.Dump(t, s)["to"], "%s: %s", test.name, test.line)
	}
}
