package kv_test

import (
	"iter"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// A container holds names: the store's keys, or the elements of the key k.
type container struct {
	name        string
	add, remove func(c kv.Commands, name string)
	scan        func(c kv.Commands) iter.Seq2[string, error]
}

var (
	keyContainer = container{
		"keys",
		func(c kv.Commands, name string) { sure(c.SetNX(name, "v")) },
		func(c kv.Commands, name string) { sure(c.Del(name)) },
		func(c kv.Commands) iter.Seq2[string, error] { return c.Scan("*") },
	}
	hashContainer = container{
		"hash",
		func(c kv.Commands, name string) { sure(c.HSet("k", name, "v")) },
		func(c kv.Commands, name string) { sure(c.HDel("k", name)) },
		func(c kv.Commands) iter.Seq2[string, error] {
			return scannedNames(c.HScan("k"), func(e hash.Entry[string, string]) string { return e.Field })
		},
	}
	setContainer = container{
		"set",
		func(c kv.Commands, name string) { sure(c.SAdd("k", name)) },
		func(c kv.Commands, name string) { sure(c.SRem("k", name)) },
		func(c kv.Commands) iter.Seq2[string, error] { return c.SScan("k") },
	}
	zsetContainer = container{
		"zset",
		func(c kv.Commands, name string) { sure(c.ZAdd("k", float64(len(name)), name)) },
		func(c kv.Commands, name string) { sure(c.ZRem("k", name)) },
		func(c kv.Commands) iter.Seq2[string, error] {
			return scannedNames(c.ZScan("k"), func(z kv.Z) string { return z.Member })
		},
	}
	// listContainer removes its oldest element, whatever the name.
	listContainer = container{
		name:   "list",
		add:    func(c kv.Commands, name string) { sure(c.RPush("k", name)) },
		remove: func(c kv.Commands, _ string) { sure(c.LPop("k")) },
	}
	// typedContainer holds names that are numbers.
	typedContainer = container{
		"typed zset",
		func(c kv.Commands, name string) { sure(kv.ZSetOf[int](c, "k").Add(0, sure(strconv.Atoi(name)))) },
		func(c kv.Commands, name string) { sure(kv.ZSetOf[int](c, "k").Rem(sure(strconv.Atoi(name)))) },
		func(c kv.Commands) iter.Seq2[string, error] {
			return scannedNames(kv.ZSetOf[int](c, "k").Scan(), func(e zset.Entry[int]) string { return strconv.Itoa(e.Member) })
		},
	}

	collections = []container{hashContainer, setContainer, zsetContainer, listContainer}
	scannable   = []container{keyContainer, hashContainer, setContainer, zsetContainer, typedContainer}
)

func scannedNames[E any](scan iter.Seq2[E, error], name func(E) string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		scan(func(e E, err error) bool { return yield(name(e), err) })
	}
}

func (c container) fill(on kv.Commands, names []string) {
	for _, name := range names {
		c.add(on, name)
	}
}

func (c container) drain(on kv.Commands, names []string) {
	for _, name := range names {
		c.remove(on, name)
	}
}

// numbered returns n names, counting from first.
func numbered(first, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = strconv.Itoa(first + i)
	}
	return names
}

func shuffledNames(names []string) []string {
	names = slices.Clone(names)
	modeltest.Rand().Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

// requireSeen scans, calls disturb from the loop body at one step, and requires that
// the scan yields all of want.
func (c container) requireSeen(t *testing.T, s *kv.Store, want []string, at int, disturb func()) {
	seen, step := map[string]bool{}, 0
	for name, err := range c.scan(s) {
		if seen[sure(name, err)] = true; step == at {
			disturb()
		}
		step++
	}
	require.Greater(t, step, at, "the scan ended early")
	missed := slices.DeleteFunc(slices.Clone(want), func(name string) bool { return seen[name] })
	require.Empty(t, missed, "disturbed at step %d", at)
}

func TestScansSeeWhatIsThereThroughout(t *testing.T) {
	const size = 1500
	all, extra := numbered(0, size), numbered(size, 2*size)
	mixed := shuffledNames(all)
	tenth, rest, held := mixed[:size/10], mixed[size/10:], slices.Concat(all, extra, []string{"k"})
	refill := func(c container, tx kv.Commands) {
		c.drain(tx, rest)
		c.fill(tx, rest)
	}

	for name, test := range map[string]struct {
		survivors []string
		disturb   func(*testing.T, container, *kv.Store)
	}{
		"growth":    {all, func(_ *testing.T, c container, s *kv.Store) { c.fill(s, extra) }},
		"shrinking": {tenth, func(_ *testing.T, c container, s *kv.Store) { c.drain(s, rest) }},
		"refilling": {tenth, func(_ *testing.T, c container, s *kv.Store) { refill(c, s) }},
		"rollback": {all, func(t *testing.T, c container, s *kv.Store) {
			abandon(t, s, held, false, func(tx kv.Commands) { c.drain(tx, rest); c.fill(tx, extra); c.drain(tx, tenth) })
		}},
		"refilling at one instant": {all, func(t *testing.T, c container, s *kv.Store) {
			commit(t, s, held, func(tx kv.Commands) { refill(c, tx) })
		}},
		"rebuilding at one instant": {all, func(t *testing.T, c container, s *kv.Store) {
			commit(t, s, held, func(tx kv.Commands) { sure(tx.Del(held...)); c.fill(tx, mixed) })
		}},
	} {
		for _, c := range scannable {
			t.Run(name+"/"+c.name, func(t *testing.T) {
				for _, at := range []int{0, size / 2} {
					s := storeFor(t)
					c.fill(s, all)
					c.requireSeen(t, s, test.survivors, at, func() { test.disturb(t, c, s) })
				}
			})
		}
	}
}

func TestScansSurviveReplacement(t *testing.T) {
	all := numbered(0, 1000)
	for _, test := range []struct {
		container
		lines []string
	}{
		{hashContainer, nil},
		{typedContainer, nil},
		{setContainer, []string{"SUNIONSTORE k other k", "SINTERSTORE k other", "SDIFFSTORE k other none"}},
		{zsetContainer, []string{"ZUNIONSTORE k 2 other k", "ZINTERSTORE k 1 other", "ZDIFFSTORE k 2 other none"}},
	} {
		for _, line := range append(test.lines, "RENAME other k", "COPY other k REPLACE") {
			t.Run(test.name+"/"+line, func(t *testing.T) {
				s := storeFor(t)
				test.fill(s, shuffledNames(all))
				require.NoError(t, s.Rename("k", "other"))
				test.fill(s, all)
				test.requireSeen(t, s, all, 300, func() { sure(mustParse(t, line).Do(s)) })
			})
		}
	}
}

func TestScanBodyMayWriteTheElementItIsGiven(t *testing.T) {
	for _, c := range scannable {
		t.Run(c.name, func(t *testing.T) {
			s := storeFor(t)
			c.fill(s, numbered(0, 1000))
			scan := c.scan(s)
			for _, err := range scan {
				require.NoError(t, err)
				break // a later run starts afresh
			}
			for name, err := range scan {
				c.remove(s, sure(name, err))
			}
			assert.Zero(t, sure(s.DBSize()))
		})
	}
}

func TestScansEndWithTheirError(t *testing.T) {
	lastError := func(t *testing.T, c container, disturb func(*kv.Store) error) (last error) {
		s := storeFor(t)
		c.fill(s, numbered(0, 1000))
		for _, err := range c.scan(s) {
			require.NoError(t, last, "the scan went on")
			if last = err; err == nil {
				require.NoError(t, disturb(s))
			}
		}
		return last
	}
	for _, c := range scannable {
		t.Run(c.name, func(t *testing.T) {
			assert.NoError(t, lastError(t, c, (*kv.Store).FlushDB))
			assert.ErrorIs(t, lastError(t, c, (*kv.Store).Close), kv.ErrClosed)
			if c.name != keyContainer.name {
				assert.ErrorIs(t, lastError(t, c, func(s *kv.Store) error { return s.Set("k", "v") }), kv.ErrWrongType)
			}
		})
	}
}
