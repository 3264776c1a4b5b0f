package kvtest

import (
	"cmp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

// The keys that the tests of handles use. On a cluster they share a slot.
const (
	mainKey    = "{handles}main"
	otherKey   = "{handles}other"
	missingKey = "{handles}missing"
)

var handleKeys = []string{mainKey, otherKey, missingKey}

// samples are four different values. Where T is ordered they ascend, and so do
// their texts.
type samples[T any] [4]T

func (s samples[T]) all() (w, x, y, z T) { return s[0], s[1], s[2], s[3] }

// An order is not comparable.
type order struct {
	Items []string
	Paid  map[string]float64
	Due   time.Time
	Next  *order
}

// RunHandles tests every method of every typed handle, with several element
// types. Any back end must pass, whether it holds Go values or their text.
// The types are few, since each handle on another one takes half a second to compile.
func RunHandles(t *testing.T, b Backend) {
	runOrdered(t, b, "string", samples[string]{"", "a b", "b\x00\xff", "é"})
	runOrdered(t, b, "int", samples[int]{-7, 0, 42, 900})
	runOrdered(t, b, "float", samples[float64]{-0.1, 0, 1.0 / 3, 2e300})
	runComparable(t, b, "struct", samples[job]{{}, {1, `"<é>"`}, {1, "b"}, {2, "b"}})
	runAny(t, b, "pointer", samples[*job]{{}, {1, "a"}, {1, "b"}, {2, "b"}})
	runAny(t, b, "nested", samples[order]{
		{},
		{Items: []string{"tea", "cup"}, Paid: map[string]float64{"cash": 0.1, "card": 2}},
		{Due: time.Date(2030, time.May, 1, 2, 3, 4, 5, time.UTC)},
		{Next: &order{Items: []string{"pot"}}},
	})

	b.test(t, "Counter", testCounter)
	b.test(t, "Value/concurrent updates", testConcurrentUpdates)
	b.test(t, "Value/concurrent loads", testConcurrentLoads)
	b.test(t, "List/Rem of NaN", testListRemNaN)
	b.test(t, "NaN", testNaNIsRefused)
	b.test(t, "nothing given", testNothingGivenIsRefused)
	b.test(t, "time-outs", b.testTimeouts)
	if !b.Atomic { // where nothing waits, and time stands still
		b.test(t, "waiters", testWaiters)
		b.test(t, "expiry", testExpiry)
	}

	runKey(t, b, "Value", kv.ValueOf[job], func(v kv.Value[job]) error { return errOf(v.GetOrLoad(t.Context(), loads(job{}))) })
	runKey(t, b, "Counter", kv.CounterOf, func(n kv.Counter) error { return errOf(n.IncrBy(1)) })
	runKey(t, b, "Hash", kv.HashOf[id, job], func(h kv.Hash[id, job]) error { return errOf(h.Set(1, job{})) })
	runKey(t, b, "Tally", kv.TallyOf[id], func(h kv.Tally[id]) error { return errOf(h.IncrBy(1, 1)) })
	runKey(t, b, "List", kv.ListOf[job], func(l kv.List[job]) error { return errOf(l.RPush(job{})) })
	runKey(t, b, "Set", kv.SetOf[job], func(s kv.Set[job]) error { return errOf(s.Add(job{})) })
	runKey(t, b, "ZSet", kv.ZSetOf[id], func(z kv.ZSet[id]) error { return errOf(z.Add(1, 1)) })
}

func runAny[T any](t *testing.T, b Backend, name string, s samples[T]) {
	testWith(t, b, "Value/"+name, s, testValue, testValueUpdate, testValueGetOrLoad)
	testWith(t, b, "List/"+name, s, testListEnds, testListEdits, testListMoves)
}

func runComparable[T comparable](t *testing.T, b Backend, name string, s samples[T]) {
	runAny(t, b, name, s)
	testWith(t, b, "Hash/"+name, s, testHash)
	testWith(t, b, "Tally/"+name, s, testTally)
	testWith(t, b, "Set/"+name, s, testSet, testSetPicks, testSetAlgebra)
}

func runOrdered[T cmp.Ordered](t *testing.T, b Backend, name string, s samples[T]) {
	runComparable(t, b, name, s)
	testWith(t, b, "ZSet/"+name, s, testZSetScores, testZSetRanges, testZSetRemovals)
}

// test runs a test of handles on an empty store.
func (b Backend) test(t *testing.T, name string, test func(*testing.T, kv.Commands)) {
	b.Run(t, name, func(t *testing.T, c kv.Commands) {
		b.within(t, c, handleKeys, func(c kv.Commands) { test(t, c) })
	})
}

func testWith[T any](t *testing.T, b Backend, name string, s samples[T], tests ...func(*testing.T, kv.Commands, samples[T])) {
	for _, test := range tests {
		b.test(t, name, func(t *testing.T, c kv.Commands) { test(t, c, s) })
	}
}

// A handle is what every typed handle H does.
type handle[H any] interface {
	Key() string
	Del() (bool, error)
	Expire(ttl time.Duration, cond ...kv.Cond) (bool, error)
	TTL() (time.Duration, error)
	In(c kv.Commands) H
}

// runKey tests what all handles share. write creates the handle's key.
func runKey[H handle[H]](t *testing.T, b Backend, name string, open func(kv.Commands, string) H, write func(H) error) {
	b.test(t, name+"/key", func(t *testing.T, c kv.Commands) {
		h := open(c, mainKey)
		assert.Equal(t, mainKey, h.Key())
		gives(t, false)(h.Del())
		gives(t, false)(h.Expire(time.Hour))
		fails(t, kv.ErrNotFound)(h.TTL())

		require.NoError(t, write(h))
		gives(t, noDeadline)(h.TTL())
		gives(t, false)(h.Expire(time.Hour, kv.XX))
		gives(t, true)(h.Expire(time.Hour))
		gives(t, false)(h.Expire(2*time.Hour, kv.LT))
		fails(t, kv.ErrInvalid)(h.Expire(0))
		require.NoError(t, write(h))
		givesAbout(t, time.Hour)(h.TTL())

		require.NoError(t, c.Rename(mainKey, otherKey))
		gives(t, true)(c.Copy(otherKey, mainKey, false))
		require.NoError(t, write(h))
		gives(t, true)(h.Del())
		gives(t, 0)(c.Exists(mainKey))
	})

	b.test(t, name+"/In", func(t *testing.T, c kv.Commands) {
		elsewhere := kv.New()
		defer elsewhere.Close()
		h := open(elsewhere, mainKey)
		require.NoError(t, write(h.In(c)))
		gives(t, 1)(c.Exists(mainKey))
		gives(t, false)(h.Del())
		gives(t, true)(open(c, mainKey).In(elsewhere).In(c).Del())
	})

	b.test(t, name+"/wrong kind", func(t *testing.T, c kv.Commands) {
		if name == "List" {
			gives(t, 1)(c.SAdd(mainKey, "1"))
		} else {
			gives(t, 1)(c.RPush(mainKey, "1"))
		}
		changesNothing(t, c, func() { assert.ErrorIs(t, write(open(c, mainKey)), kv.ErrWrongType) })
	})
}

// changesNothing checks that fn leaves the keys, which hold text, as they were.
func changesNothing(t *testing.T, c kv.Commands, fn func()) {
	t.Helper()
	before := textState(t, c)
	fn()
	assert.Equal(t, before, textState(t, c))
}

func textState(t *testing.T, c kv.Commands) State {
	t.Helper()
	return snapshot(t, c, handleKeys, readText).Unordered()
}
