package kvtest

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

// RunTextHandles tests the typed handles of a back end that holds their text:
// that they share it with the string commands, and what they do with a value
// that has no text or a text that is no value.
func RunTextHandles(t *testing.T, b Backend) {
	runSpelling(t, b, "string", "a\xff", "a\xff")
	runSpelling(t, b, "int", -42, "-42")
	runSpelling(t, b, "float", 0.1, "0.1")
	runSpelling(t, b, "marshaler", level('x'), "x")
	runSpelling(t, b, "struct", job{7, "a"}, `{"ID":7,"Name":"a"}`)
	b.test(t, "numbers", testNumbersAreText)

	b.test(t, "unencodable/type", testUnencodableType)
	b.test(t, "unencodable/value", testUnencodableValue)
	b.test(t, "unencodable/among others", testUnencodableAmongOthers)

	b.test(t, "undecodable/Value", testUndecodableValue)
	b.test(t, "undecodable/Hash", testUndecodableHash)
	b.test(t, "undecodable/List", testUndecodableList)
	b.test(t, "undecodable/Set", testUndecodableSet)
	b.test(t, "undecodable/ZSet", testUndecodableZSet)
	if !b.Atomic { // where nothing waits
		b.test(t, "undecodable/awaited", testUndecodableAwaited)
	}

	b.test(t, "List.Rem of another spelling", testRemOfAnotherSpelling)
}

// runSpelling checks that handles write value as text, and read text as value.
func runSpelling[T comparable](t *testing.T, b Backend, name string, value T, text string) {
	b.test(t, "spelling/"+name, func(t *testing.T, c kv.Commands) {
		reset := func() { gives(t, 2)(c.Del(mainKey, otherKey)) }

		require.NoError(t, kv.ValueOf[T](c, mainKey).Set(value))
		gives(t, text)(c.Get(mainKey))
		require.NoError(t, c.Set(otherKey, text))
		gives(t, value)(kv.ValueOf[T](c, otherKey).Get())
		reset()

		gives(t, true)(kv.HashOf[T, T](c, mainKey).Set(value, value))
		gives(t, map[string]string{text: text})(c.HGetAll(mainKey))
		gives(t, true)(c.HSet(otherKey, text, text))
		gives(t, map[T]T{value: value})(kv.HashOf[T, T](c, otherKey).GetAll())
		reset()

		gives(t, 1)(kv.ListOf[T](c, mainKey).RPush(value))
		givesInOrder(t, text)(c.LRange(mainKey, 0, -1))
		gives(t, 1)(c.RPush(otherKey, text))
		gives(t, value)(kv.ListOf[T](c, otherKey).LPop())

		gives(t, 1)(kv.SetOf[T](c, otherKey).Add(value))
		gives(t, 0)(c.SAdd(otherKey, text))
		givesInOrder(t, text)(c.SMembers(otherKey))
	})
}

func testNumbersAreText(t *testing.T, c kv.Commands) {
	require.NoError(t, kv.ValueOf[int](c, mainKey).Set(41))
	gives(t, int64(42))(c.Incr(mainKey))
	gives(t, 42.0)(kv.ValueOf[float64](c, mainKey).Get())

	gives(t, int64(2))(kv.TallyOf[id](c, otherKey).IncrBy(7, 2))
	gives(t, int64(3))(c.HIncrBy(otherKey, "7", 1))
	gives(t, int64(3))(kv.TallyOf[id](c, otherKey).Get(7))
	gives(t, 1)(c.Del(otherKey))

	z := kv.ZSetOf[int](c, otherKey)
	gives(t, 2)(z.AddMany(entry(9, 1), entry(10, 1)))
	gives(t, true)(c.ZAdd(otherKey, 1, "8"))
	givesInOrder(t, entry("10", 1), entry("8", 1), entry("9", 1))(c.ZRange(otherKey, 0, -1))
	givesInOrder(t, entry(10, 1), entry(8, 1), entry(9, 1))(z.Range(0, -1))
}

func testUnencodableType(t *testing.T, c kv.Commands) {
	type hidden struct{ ID, secret int }
	assert.ErrorIs(t, kv.ValueOf[hidden](c, mainKey).Set(hidden{1, 2}), kv.ErrEncoding)
	gives(t, 0)(c.Exists(mainKey))
}

func testUnencodableValue(t *testing.T, c kv.Commands) {
	bad, refused := job{Name: "\xff"}, fails(t, kv.ErrEncoding)
	v := kv.ValueOf[job](c, mainKey)
	assert.ErrorIs(t, v.Set(bad), kv.ErrEncoding)
	refused(v.SetNX(bad))
	refused(v.GetOrLoad(patient(t), loads(bad)))
	refused(kv.HashOf[job, job](c, mainKey).Set(job{}, bad))
	refused(kv.HashOf[job, job](c, mainKey).SetNX(bad, job{}))
	refused(kv.TallyOf[job](c, mainKey).IncrBy(bad, 1))
	refused(kv.ListOf[job](c, mainKey).LPush(bad))
	refused(kv.SetOf[job](c, mainKey).Add(bad))
	gives(t, 0)(c.Exists(mainKey))
}

// A level below zero has no text.
type level int

var errNegative = errors.New("negative level")

func (l level) MarshalText() ([]byte, error) {
	if l < 0 {
		return nil, errNegative
	}
	return []byte{byte(l)}, nil
}

func (l *level) UnmarshalText(text []byte) error {
	*l = level(text[0])
	return nil
}

func testUnencodableAmongOthers(t *testing.T, c kv.Commands) {
	const old, good, bad level = 1, 2, -1
	refused := fails(t, kv.ErrEncoding)
	check := func(created error, calls func()) {
		t.Helper()
		require.NoError(t, created)
		changesNothing(t, c, calls)
		gives(t, 1)(c.Del(mainKey))
	}

	v := kv.ValueOf[level](c, mainKey)
	check(v.Set(old), func() {
		assert.ErrorIs(t, v.Set(bad, inAnHour), kv.ErrEncoding)
		refused(v.Update(func(level) (level, error) { return bad, nil }))
	})
	h := kv.HashOf[level, level](c, mainKey)
	check(errOf(h.Set(old, old)), func() {
		refused(h.MSet(map[level]level{old: good, good: bad}))
		refused(h.MSet(map[level]level{old: good, bad: good}))
		refused(h.Rem(old, bad))
	})
	l := kv.ListOf[level](c, mainKey)
	check(errOf(l.RPush(old)), func() {
		refused(l.LPush(good, bad))
		refused(l.RPush(good, bad))
		assert.ErrorIs(t, l.Set(0, bad), kv.ErrEncoding)
	})
	s := kv.SetOf[level](c, mainKey)
	check(errOf(s.Add(old)), func() {
		refused(s.Add(good, bad))
		refused(s.Rem(old, bad))
	})
	z := kv.ZSetOf[level](c, mainKey)
	check(errOf(z.Add(1, old)), func() {
		refused(z.Add(1, bad))
		refused(z.AddMany(entry(good, 1), entry(bad, 1)))
		refused(z.Rem(old, bad))
	})
}

// junk is the text of no integer and of no job.
const junk = "junk"

// losesNothing gives mainKey a deadline, and checks that each call fails with
// ErrEncoding and leaves all as it was.
func losesNothing(t *testing.T, c kv.Commands, calls func(refused func(any, error))) {
	t.Helper()
	gives(t, true)(c.ExpireAt(mainKey, time.Date(2100, time.January, 1, 0, 0, 0, 0, time.UTC)))
	before := textState(t, c)
	calls(func(_ any, err error) {
		t.Helper()
		assert.ErrorIs(t, err, kv.ErrEncoding)
		require.Equal(t, before, textState(t, c))
	})
}

func testUndecodableValue(t *testing.T, c kv.Commands) {
	v := kv.ValueOf[int](c, mainKey)
	require.NoError(t, c.MSet(map[string]string{mainKey: junk, otherKey: "1"}))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(v.Get())
		refused(v.GetDel())
		refused(v.GetEx(inAnHour))
		refused(v.Update(func(int) (int, error) { return 1, nil }))
		refused(kv.MGetOf[int](c, otherKey, mainKey))
	})
}

func testUndecodableHash(t *testing.T, c kv.Commands) {
	gives(t, 2)(c.HMSet(mainKey, map[string]string{"1": junk, junk: "1"}))
	losesNothing(t, c, func(refused func(any, error)) {
		values, fields := kv.HashOf[string, int64](c, mainKey), kv.HashOf[int, int64](c, mainKey)
		refused(values.Get("1"))
		refused(values.MGet(junk, "1"))
		refused(values.GetAll())
		refused(collect(values.Scan()))
		refused(fields.GetAll())
		refused(collect(fields.Scan()))
	})
}

func testUndecodableList(t *testing.T, c kv.Commands) {
	l := kv.ListOf[int](c, mainKey)
	gives(t, 1)(c.RPush(mainKey, junk))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(l.Index(0))
		refused(l.LPop())
		refused(l.RPop())
		refused(l.BLPop(patient(t)))
		refused(l.BRPop(patient(t)))
		refused(l.Move(otherKey, kv.Left, kv.Right))
		refused(l.BMove(patient(t), otherKey, kv.Right, kv.Left))
	})

	gives(t, 3)(l.RPush(1, 2))
	gives(t, 1)(c.RPush(otherKey, "9"))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(l.Move(otherKey, kv.Left, kv.Right))
		refused(l.Move(mainKey, kv.Left, kv.Right))
	})

	gives(t, 5)(l.LPush(3, 4))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(l.Range(0, -1))
		refused(l.LPopN(4))
		refused(l.RPopN(4))
		refused(l.LPopN(9))
	})
	givesInOrder(t, 4, 3)(l.LPopN(2))
}

func testUndecodableSet(t *testing.T, c kv.Commands) {
	s := kv.SetOf[int](c, mainKey)
	gives(t, 1)(c.SAdd(mainKey, junk))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(s.RandMember())
		refused(s.Pop())
	})

	gives(t, 2)(s.Add(1, 2))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(s.Members())
		refused(s.RandMemberN(3))
		refused(s.Inter(mainKey))
		refused(s.Union(missingKey))
		refused(s.Diff(missingKey))
		refused(collect(s.Scan()))
		refused(s.PopN(3))
	})
}

func testUndecodableZSet(t *testing.T, c kv.Commands) {
	z := kv.ZSetOf[int](c, mainKey)
	gives(t, true)(c.ZAdd(mainKey, 0.1, junk))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(z.BPopMin(patient(t)))
		refused(z.BPopMax(patient(t)))
	})

	gives(t, 2)(z.AddMany(entry(1, -1), entry(2, inf)))
	losesNothing(t, c, func(refused func(any, error)) {
		refused(z.Range(0, -1))
		refused(z.RevRange(0, -1))
		refused(z.RangeByScore(0, 1, 0, -1))
		refused(z.RevRangeByScore(1, 0, 0, -1))
		refused(collect(z.Scan()))
		refused(z.PopMin(2))
		refused(z.PopMax(3))
	})
}

func testUndecodableAwaited(t *testing.T, c kv.Commands) {
	var wg sync.WaitGroup
	wg.Go(func() { fails(t, kv.ErrEncoding)(kv.ListOf[int](c, mainKey).BLPop(patient(t))) })
	time.Sleep(moment)
	gives(t, 2)(c.RPush(mainKey, junk, "1"))
	wg.Wait()
	givesInOrder(t, junk, "1")(c.LRange(mainKey, 0, -1))
}

func testRemOfAnotherSpelling(t *testing.T, c kv.Commands) {
	const (
		own      = `{"ID":7,"Name":"a"}`
		spaced   = `{ "Name": "a", "ID": 7 }`
		extended = `{"id":7,"name":"\u0061","tries":2}`
		another  = `{"ID":8,"Name":"a"}`
	)
	l := kv.ListOf[job](c, mainKey)
	gives(t, 7)(c.RPush(mainKey, spaced, another, own, junk, extended, own, spaced))
	read, err := l.Index(0)
	gives(t, job{7, "a"})(read, err)

	gives(t, 1)(l.Rem(1, read))
	givesInOrder(t, spaced, another, junk, extended, own, spaced)(c.LRange(mainKey, 0, -1))
	gives(t, 2)(l.Rem(-2, read))
	givesInOrder(t, spaced, another, junk, extended)(c.LRange(mainKey, 0, -1))
	gives(t, 1)(l.Rem(1, read))
	givesInOrder(t, another, junk, extended)(c.LRange(mainKey, 0, -1))
	gives(t, 1)(l.Rem(0, read))
	givesInOrder(t, another, junk)(c.LRange(mainKey, 0, -1))
}
