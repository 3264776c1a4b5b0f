package remote_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
)

var (
	callCount = flag.Int("calls", 50_000, "how many calls the differential test compares on one server")
	seed      = flag.Uint64("seed", 1, "the seed of the differential test")
)

func TestSameAsAStore(t *testing.T) {
	t.Parallel()
	parallel(t, "server", func(t *testing.T) {
		made := compare(t, dial(t, redistest.Start(t).URL()), *callCount, "")
		for method := range reflect.TypeFor[kv.Commands]().Methods() {
			assert.True(t, made[method.Name] || method.Name == "WithContext" || !portable(method.Name), "%s was not called", method.Name)
		}
	})
	parallel(t, "cluster on RESP2", func(t *testing.T) {
		compare(t, dial(t, redistest.StartCluster(t).URL()+"?protocol=2"), *callCount/10, "{tag}")
	})
}

// portable is false for sums of floats, unless the server's long double is that of x86.
func portable(method string) bool {
	return runtime.GOARCH == "amd64" || !strings.HasSuffix(method, "IncrByFloat")
}

// compare makes n calls on both a store and c, and returns their methods. Each round of
// calls starts from collections of another size, for a server encodes small ones differently.
func compare(t *testing.T, c kv.Commands, n int, prefix string) (made map[string]bool) {
	const round = 1000
	p := pair{t, recipetest.Store(t), c}
	options := kvtest.Options{Prefix: prefix}
	g, dice := kvtest.NewGenerator(*seed, options), rand.New(rand.NewPCG(*seed, 1))
	made = map[string]bool{}
	for done := 0; done < n; {
		fill, size := dice.Uint64(), []int{1, 3, 10, 200, 600}[dice.IntN(5)]
		for _, on := range []kv.Commands{p.store, p.server} {
			kvtest.NewGenerator(fill, options).Fill(t, on, size, g.Keys())
		}
		for end := min(done+round, n); done < end; {
			if call := g.Next(); p.settled(call) {
				p.do(call, done)
				made[call.Method] = true
				done++
			}
		}
		require.Equal(t, kvtest.Dump(t, p.store), kvtest.Dump(t, p.server), "after %d calls", done)
	}
	t.Logf("%d calls of %d methods, with seed %d", n, len(made), *seed)
	return made
}

// A pair is two back ends in the same state.
type pair struct {
	*testing.T
	store, server kv.Commands
}

// settled reports whether the outcome of a call is defined, and owes nothing to how fast the test runs.
func (p pair) settled(call kvtest.Call) bool {
	switch words := strings.Fields(call.String()); {
	case call.Is(kvtest.Blocks):
		sources := call.Keys
		if call.Method == "BLMove" {
			sources = sources[:1]
		}
		return len(sources) == 0 || must(p.store.Exists(sources...))(p.T) > 0
	case call.Is(kvtest.ByMember):
		all, _ := p.store.ZRange(call.Keys[0], 0, -1)
		return len(all) == 0 || all[0].Score == all[len(all)-1].Score
	case call.Is(kvtest.Timed) && call.Method != "TTL":
		unit := slices.IndexFunc(words, func(word string) bool { return word == "EX" || word == "PX" })
		ttl := words[max(unit+1, 2)]
		return len(ttl) > 4 || ttl == "100" // the others lapse within two seconds
	}
	return portable(call.Method)
}

func (p pair) do(call kvtest.Call, n int) {
	if call.Is(kvtest.Blocks) {
		call = must(kvtest.Parse(strings.TrimSuffix(call.String(), "0.01") + "60"))(p.T)
	}
	var pool []string
	if call.Is(kvtest.Random) {
		pool = p.pool(call)
	}
	want, wantErr := call.Do(p.store)
	got, gotErr := call.Do(p.server)
	if call.Is(kvtest.Writes) && strings.Contains(call.String(), "XAT ") {
		_, _ = p.server.Exists(call.Keys...) // or Redis 7.0 counts a key that was set with a past deadline
	}
	switch {
	case wantErr != nil || gotErr != nil:
	case call.Is(kvtest.Random):
		p.checkPicks(call, pool, want, got)
		return
	case call.Method == "TTL":
		require.InDelta(p, must(time.ParseDuration(want+"s"))(p.T), must(time.ParseDuration(got+"s"))(p.T), float64(patience), call)
		return
	case call.Is(kvtest.Timed):
		p.alignDeadlines(call)
	}
	if got != want {
		p.Fatalf("call %d: %s\n store: %.300s (%v)\nserver: %.300s (%v)", n, call, want, wantErr, got, gotErr)
	}
}

// alignDeadlines replaces deadlines that each back end took from its own clock by a fixed one.
func (p pair) alignDeadlines(call kvtest.Call) {
	for _, key := range call.Keys {
		want, err := p.store.ExpireTime(key)
		if errors.Is(err, kv.ErrNotFound) {
			continue
		}
		require.WithinDuration(p, want, must(p.server.ExpireTime(key))(p.T), patience, call)
		for _, on := range []kv.Commands{p.store, p.server} {
			must(on.ExpireAt(key, time.Date(2101, time.May, 1, 0, 0, 0, 0, time.UTC), kv.XX))(p.T)
		}
	}
}
