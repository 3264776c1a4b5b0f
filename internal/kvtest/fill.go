package kvtest

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// listVariety is how many different elements a filled list holds.
const listVariety = 11

// Fill puts the given keys of the pool in a random state. Most get a value of
// their kind, with size elements in a random order if it is a collection, and
// some of those a deadline in 2100. The rest are deleted.
func (g *Generator) Fill(t testing.TB, c kv.Commands, size int, keys []string) {
	t.Helper()
	for _, key := range keys {
		_, err := c.Del(key)
		require.NoError(t, err)
		if g.oneIn(5) {
			continue
		}
		numbers := g.rand.Perm(size + size/4 + 1)[:size] // so that two sets differ
		require.NoError(t, g.groupOf(key).fill(c, key, numbers))
		if g.oneIn(2) {
			_, err = c.ExpireAt(key, time.Date(2100, time.June, 1, 0, 0, g.rand.IntN(60), 0, time.UTC))
			require.NoError(t, err)
		}
	}
}

func (g *Generator) groupOf(key string) group {
	return g.groups[slices.IndexFunc(g.groups, func(gr group) bool { return slices.Contains(gr.keys, key) })]
}

// textFillers make a key of each kind out of numbers.
var textFillers = map[kv.Kind]func(c kv.Commands, key string, numbers []int) error{
	kv.KindString: func(c kv.Commands, key string, numbers []int) error {
		return c.Set(key, strconv.Itoa(numbers[0]%8))
	},
	kv.KindHash: func(c kv.Commands, key string, numbers []int) error {
		return errOf(c.HMSet(key, mapOf(numbers, strconv.Itoa, strconv.Itoa)))
	},
	kv.KindList: func(c kv.Commands, key string, numbers []int) error {
		return errOf(c.RPush(key, convert(numbers, func(n int) string { return strconv.Itoa(n % listVariety) })...))
	},
	kv.KindSet: func(c kv.Commands, key string, numbers []int) error {
		return errOf(c.SAdd(key, convert(numbers, strconv.Itoa)...))
	},
	kv.KindZSet: func(c kv.Commands, key string, numbers []int) error {
		return errOf(c.ZAddMany(key, scored(numbers, strconv.Itoa)...))
	},
}

// scored makes a member of each number, with scores that tie in pairs.
func scored[M string | id](numbers []int, member func(int) M) []zset.Entry[M] {
	return convert(numbers, func(n int) zset.Entry[M] { return entry(member(n), float64(n/2)) })
}

func mapOf[F comparable, V any](numbers []int, field func(int) F, value func(int) V) map[F]V {
	m := make(map[F]V, len(numbers))
	for _, n := range numbers {
		m[field(n)] = value(n)
	}
	return m
}

func convert[A, B any](from []A, fn func(A) B) []B {
	to := make([]B, len(from))
	for i, a := range from {
		to[i] = fn(a)
	}
	return to
}

func errOf(_ any, err error) error { return err }
