package kv_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// A parcel is an element type that does not fit in an interface's word.
type parcel struct {
	ID   int
	Name string
}

// assertFree requires of each call that it allocates nothing and ends with want.
func assertFree(t *testing.T, want error, calls map[string]func() error) {
	t.Helper()
	for name, call := range calls {
		assert.ErrorIs(t, call(), want, name)
		// The average is rounded down, so a run is several calls.
		batch := func() {
			for range 10 {
				_ = call()
			}
		}
		assert.Zero(t, testing.AllocsPerRun(100, batch), name)
	}
}

// A name of more than 22 bytes is stored in two parts.
var keyPrefixes = map[string]string{"short keys": "", "long keys": strings.Repeat("long:", 10)}

func TestCommandsAllocateNothing(t *testing.T) {
	for name, prefix := range keyPrefixes {
		t.Run(name, func(t *testing.T) {
			s, names := storeFor(t), numbered(0, 100)
			str, n, h, l, set, z := prefix+"str", prefix+"n", prefix+"h", prefix+"l", prefix+"set", prefix+"z"
			found := map[string]func() error{
				"Get":         func() error { return failure(s.Get(str)) },
				"GetEx":       func() error { return failure(s.GetEx(str, expire.After(time.Hour))) },
				"Type":        func() error { return failure(s.Type(h)) },
				"TTL":         func() error { return failure(s.TTL(str)) },
				"ExpireTime":  func() error { return failure(s.ExpireTime(str)) },
				"HGet":        func() error { return failure(s.HGet(h, "7")) },
				"LIndex":      func() error { return failure(s.LIndex(l, -1)) },
				"LPos":        func() error { return failure(s.LPos(l, "7")) },
				"SRandMember": func() error { return failure(s.SRandMember(set)) },
				"ZScore":      func() error { return failure(s.ZScore(z, "7")) },
				"ZRank":       func() error { return failure(s.ZRank(z, "7")) },
				"ZRevRank":    func() error { return failure(s.ZRevRank(z, "7")) },
			}
			counted := map[string]func() error{
				"Exists":    func() error { return failure(s.Exists(str, h)) },
				"DBSize":    func() error { return failure(s.DBSize()) },
				"StrLen":    func() error { return failure(s.StrLen(str)) },
				"GetRange":  func() error { return failure(s.GetRange(str, 1, 2)) },
				"HExists":   func() error { return failure(s.HExists(h, "7")) },
				"HLen":      func() error { return failure(s.HLen(h)) },
				"HStrLen":   func() error { return failure(s.HStrLen(h, "7")) },
				"LLen":      func() error { return failure(s.LLen(l)) },
				"SIsMember": func() error { return failure(s.SIsMember(set, "7")) },
				"SCard":     func() error { return failure(s.SCard(set)) },
				"ZCard":     func() error { return failure(s.ZCard(z)) },
				"ZCount":    func() error { return failure(s.ZCount(z, 1, 5)) },
				"ZLexCount": func() error { return failure(s.ZLexCount(z, zset.Incl("1"), zset.Excl("5"))) },
			}
			assertFree(t, kv.ErrNotFound, found)
			assertFree(t, nil, counted)

			sure(s.SetNX(str, "value", expire.After(time.Hour)))
			sure(s.RPush(l, names...))
			sure(s.SAdd(set, names...))
			for _, name := range names {
				sure(s.HSet(h, name, "value"))
				sure(s.ZAdd(z, 1, name))
			}
			assertFree(t, nil, found)
			assertFree(t, nil, counted)
			assertFree(t, kv.ErrNotFound, map[string]func() error{
				"HGet":   func() error { return failure(s.HGet(h, "none")) },
				"LIndex": func() error { return failure(s.LIndex(l, 1000)) },
				"LPos":   func() error { return failure(s.LPos(l, "none")) },
				"LPop":   func() error { return failure(s.LPop("none")) },
				"ZScore": func() error { return failure(s.ZScore(z, "none")) },
				"ZRank":  func() error { return failure(s.ZRank(z, "none")) },
			})
			assertFree(t, nil, map[string]func() error{
				"Set":            func() error { return s.Set(str, "value") },
				"Set After":      func() error { return s.Set(str, "value", expire.After(time.Hour)) },
				"Set At":         func() error { return s.Set(str, "value", expire.At(year9999)) },
				"Set Keep":       func() error { return s.Set(str, "value", expire.Keep) },
				"SetXX":          func() error { return failure(s.SetXX(str, "value")) },
				"GetSet":         func() error { _, _, err := s.GetSet(str, "value"); return err },
				"CompareAndSwap": func() error { return failure(s.CompareAndSwap(str, "value", "value")) },
				"Expire":         func() error { return failure(s.Expire(str, time.Hour, kv.XX)) },
				"Persist":        func() error { return failure(s.Persist(str)) },
				"Incr":           func() error { return failure(s.Incr(n)) },
				"IncrBy After":   func() error { return failure(s.IncrBy(n, 1000, expire.After(time.Hour))) },
				"Decr":           func() error { return failure(s.Decr(n)) },
				"Take":           func() error { sure(s.IncrBy(n, 1e6)); _, _, err := s.Take(n, 1); return err },
				"HSet":           func() error { return failure(s.HSet(h, "7", "other")) },
				"LSet":           func() error { return s.LSet(l, 0, "other") },
				"queue":          func() error { sure(s.LPush(l, "v")); return failure(s.RPop(l)) },
				"stack":          func() error { sure(s.LPush(l, "v")); return failure(s.LPop(l)) },
				"LMove":          func() error { return failure(s.LMove(l, l, kv.Left, kv.Right)) },
				"BLPop":          func() error { sure(s.RPush(l, "v")); _, _, err := s.BLPop(context.Background(), l); return err },
				"SAdd":           func() error { return failure(s.SAdd(set, "7", "8")) },
				"ZAdd":           func() error { sure(s.ZAdd(z, 9, "7")); return failure(s.ZAdd(z, 0, "7")) },
				"ZIncrBy":        func() error { return failure(s.ZIncrBy(z, 1, "8")) },
			})
		})
	}
}

func TestHandlesAllocateNothing(t *testing.T) {
	t.Run("string", func(t *testing.T) { checkHandlesAreFree(t, "a", "b") })
	t.Run("int", func(t *testing.T) { checkHandlesAreFree(t, 1000, 2000) })
	t.Run("struct", func(t *testing.T) { checkHandlesAreFree(t, parcel{1, "a"}, parcel{2, "b"}) })
}

func checkHandlesAreFree[T comparable](t *testing.T, a, b T) {
	s, ctx := storeFor(t), context.Background()
	reads := func(c kv.Commands) map[string]func() error {
		return map[string]func() error{
			"Value.Get":      func() error { return failure(kv.ValueOf[T](c, "v").Get()) },
			"Value.In":       func() error { return failure(kv.ValueOf[T](nil, "v").In(c).Get()) },
			"Value.TTL":      func() error { return failure(kv.ValueOf[T](c, "v").TTL()) },
			"Value.GetEx":    func() error { return failure(kv.ValueOf[T](c, "v").GetEx(expire.After(time.Hour))) },
			"Hash.Get":       func() error { return failure(kv.HashOf[T, T](c, "h").Get(a)) },
			"List.Index":     func() error { return failure(kv.ListOf[T](c, "l").Index(0)) },
			"Set.RandMember": func() error { return failure(kv.SetOf[T](c, "set").RandMember()) },
			"ZSet.Score":     func() error { return failure(kv.ZSetOf[int](c, "z").Score(1000)) },
			"ZSet.Rank":      func() error { return failure(kv.ZSetOf[int](c, "z").Rank(1000)) },
			"ZSet.RevRank":   func() error { return failure(kv.ZSetOf[int](c, "z").RevRank(1000)) },
		}
	}
	assertFree(t, kv.ErrNotFound, reads(s))

	sure(kv.ValueOf[T](s, "v").SetNX(a))
	sure(kv.HashOf[T, T](s, "h").Set(a, b))
	sure(kv.ListOf[T](s, "l").RPush(a, a))
	sure(kv.SetOf[T](s, "set").Add(a))
	sure(kv.ZSetOf[int](s, "z").Add(1, 1000))
	assertFree(t, nil, reads(s))
	commit(t, s, []string{"v", "h", "l", "set", "z"}, func(tx kv.Commands) { assertFree(t, nil, reads(tx)) })

	keep := func(v T) (T, error) { return v, nil }
	load := func(context.Context) (T, error) { return b, nil }
	list := func() kv.List[T] { return kv.ListOf[T](s, "l") }
	assertFree(t, nil, map[string]func() error{
		"Value.Set":       func() error { return kv.ValueOf[T](s, "v").Set(b) },
		"Value.Set After": func() error { return kv.ValueOf[T](s, "v").Set(b, expire.After(time.Hour)) },
		"Value.SetNX":     func() error { return failure(kv.ValueOf[T](s, "v").SetNX(b, expire.After(time.Hour))) },
		"Value.Update":    func() error { return failure(kv.ValueOf[T](s, "v").Update(keep)) },
		"Value.GetOrLoad": func() error { return failure(kv.ValueOf[T](s, "v").GetOrLoad(ctx, load, expire.After(time.Hour))) },
		"Value.Expire":    func() error { return failure(kv.ValueOf[T](s, "v").Expire(time.Hour, kv.XX)) },
		"Value.Del":       func() error { return failure(kv.ValueOf[T](s, "none").Del()) },
		"Counter.Get":     func() error { return failure(kv.CounterOf(s, "n").Get()) },
		"Counter.Set":     func() error { return kv.CounterOf(s, "n").Set(1e6, expire.After(time.Hour)) },
		"Counter.IncrBy":  func() error { return failure(kv.CounterOf(s, "n").IncrBy(1000, expire.After(time.Hour))) },
		"Counter.Take":    func() error { _, _, err := kv.CounterOf(s, "n").Take(1); return err },
		"Tally.IncrBy":    func() error { return failure(kv.TallyOf[T](s, "tally").IncrBy(a, 1000)) },
		"Hash.Set":        func() error { return failure(kv.HashOf[T, T](s, "h").Set(a, a)) },
		"Hash.Has":        func() error { return failure(kv.HashOf[T, T](s, "h").Has(a)) },
		"Hash.Rem":        func() error { return failure(kv.HashOf[T, T](s, "h").Rem(b)) },
		"Hash.Len":        func() error { return failure(kv.HashOf[T, T](s, "h").Len()) },
		"List queue":      func() error { sure(list().LPush(a)); return failure(list().RPop()) },
		"List stack":      func() error { sure(list().LPush(a)); return failure(list().LPop()) },
		"List.BLPop":      func() error { sure(list().RPush(a)); return failure(list().BLPop(ctx)) },
		"List.Move":       func() error { return failure(list().Move("l", kv.Left, kv.Right)) },
		"List.BMove":      func() error { return failure(list().BMove(ctx, "l", kv.Left, kv.Right)) },
		"List.Set":        func() error { return list().Set(0, a) },
		"List.Trim":       func() error { sure(list().LPush(a)); return list().Trim(0, 1) },
		"List.Rem":        func() error { return failure(list().Rem(1, b)) },
		"List.Len":        func() error { return failure(list().Len()) },
		"Set.Add":         func() error { sure(kv.SetOf[T](s, "set").Add(a, b)); return failure(kv.SetOf[T](s, "set").Rem(b)) },
		"Set.Has":         func() error { return failure(kv.SetOf[T](s, "set").Has(a)) },
		"Set.Len":         func() error { return failure(kv.SetOf[T](s, "set").Len()) },
		"ZSet.Add":        func() error { return failure(kv.ZSetOf[int](s, "z").Add(2, 1000)) },
		"ZSet.AddIf":      func() error { return failure(kv.ZSetOf[int](s, "z").AddIf(kv.GT, 3, 1000)) },
		"ZSet.AddMany":    func() error { return failure(kv.ZSetOf[int](s, "z").AddMany(zset.Entry[int]{Member: 1000})) },
		"ZSet.IncrBy":     func() error { return failure(kv.ZSetOf[int](s, "z").IncrBy(1, 1000)) },
		"ZSet.Count":      func() error { return failure(kv.ZSetOf[int](s, "z").Count(0, 5)) },
		"ZSet.Len":        func() error { return failure(kv.ZSetOf[int](s, "z").Len()) },
	})
}

func TestHandlesAllocateNoMoreThanTheirCommands(t *testing.T) {
	s := storeFor(t)
	set, h := kv.SetOf[string](s, "set"), kv.HashOf[string, string](s, "h")
	l, z := kv.ListOf[string](s, "l"), kv.ZSetOf[string](s, "z")
	sure(set.Add("a", "b"))
	sure(h.Set("a", "b"))
	sure(l.RPush("a", "b"))
	sure(z.Add(1, "a"))
	for name, pair := range map[string][2]func(){
		"MGet":    {func() { sure(kv.MGetOf[string](s, "a", "b")) }, func() { sure(s.MGet("a", "b")) }},
		"HMGet":   {func() { sure(h.MGet("a", "b")) }, func() { sure(s.HMGet("h", "a", "b")) }},
		"HGetAll": {func() { sure(h.GetAll()) }, func() { sure(s.HGetAll("h")) }},
		"LRange":  {func() { sure(l.Range(0, -1)) }, func() { sure(s.LRange("l", 0, -1)) }},
		"SInter":  {func() { sure(set.Inter("set")) }, func() { sure(s.SInter("set", "set")) }},
		"ZRange":  {func() { sure(z.Range(0, -1)) }, func() { sure(s.ZRange("z", 0, -1)) }},
	} {
		assert.LessOrEqual(t, testing.AllocsPerRun(100, pair[0]), testing.AllocsPerRun(100, pair[1]), name)
	}
}
