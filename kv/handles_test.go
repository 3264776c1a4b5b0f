package kv_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// wrappedBackend hides the store behind a type that only embeds its commands.
func wrappedBackend() kvtest.Backend {
	type wrapper struct{ kv.Commands }
	return kvtest.Backend{New: func(t *testing.T) kv.Commands { return wrapper{storeFor(t)} }, FakeClock: true}
}

func TestHandlesInMemory(t *testing.T) {
	t.Run("store", func(t *testing.T) { kvtest.RunHandles(t, storeBackend()) })
	t.Run("atomic", func(t *testing.T) { kvtest.RunHandles(t, atomicBackend()) })
}

func TestHandlesOverText(t *testing.T) {
	for name, b := range map[string]kvtest.Backend{
		"store":   storeBackend(kv.WithTextValues()),
		"atomic":  atomicBackend(kv.WithTextValues()),
		"wrapper": wrappedBackend(),
	} {
		t.Run(name, func(t *testing.T) {
			kvtest.RunHandles(t, b)
			kvtest.RunTextHandles(t, b)
		})
	}
}

func TestHandlesAnswerAlikeInMemoryAndOverText(t *testing.T) {
	for seed := range uint64(4) {
		synctest.Test(t, func(t *testing.T) {
			g := kvtest.NewGenerator(seed, kvtest.Options{Handles: true, Without: kvtest.Random})
			memory := storeFor(t)
			others := []kv.Commands{storeFor(t, kv.WithTextValues()), wrappedBackend().New(t)}
			for step := range 3000 {
				call := g.Next()
				want, _ := call.Do(memory)
				for _, text := range others {
					got, err := call.Do(text)
					require.Equal(t, want, got, "seed %d, step %d: %s on a %T: error %v", seed, step, call, text, err)
				}
				if step%100 == 99 {
					want := g.Snapshot(t, memory, g.Keys()).Unordered()
					for _, text := range others {
						require.Equal(t, want, g.Snapshot(t, text, g.Keys()).Unordered(), "seed %d, step %d", seed, step)
					}
					time.Sleep(time.Second)
				}
			}
		})
	}
}

func TestRemOfAPointerPrefersThatPointer(t *testing.T) {
	l := kv.ListOf[*int](storeFor(t), "k")
	first, second := new(1), new(1)
	sure(l.RPush(first, second))
	require.Equal(t, 1, sure(l.Rem(0, second)))
	require.Same(t, first, sure(l.Index(0)))
	require.Equal(t, 1, sure(l.Rem(0, new(1))))
}

func TestAPutBackGivesNoListAnothersDeadline(t *testing.T) {
	for name, tc := range map[string]struct {
		ttl, wait time.Duration
		later     []string
	}{
		"one that has passed":      {time.Millisecond, 2 * time.Millisecond, []string{"junk"}},
		"one read before the wait": {time.Hour, time.Minute, []string{"junk"}},
		"a list that has more":     {time.Hour, time.Millisecond, []string{"junk", "2"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := storeFor(t)
				sure(s.RPush("k", "1"))
				sure(s.Expire("k", tc.ttl))
				_, err := kv.ListOf[int](beforePop{s, func() {
					sure(s.LPop("k")) // another worker is first
					time.Sleep(tc.wait)
					sure(s.RPush("k", tc.later...))
				}}, "k").BLPop(t.Context())
				require.ErrorIs(t, err, kv.ErrEncoding)
				require.Equal(t, tc.later, sure(s.LRange("k", 0, -1)))
				require.Zero(t, sure(s.TTL("k")))
			})
		})
	}
}

// beforePop calls a function ahead of each BLPop.
type beforePop struct {
	kv.Commands
	do func()
}

func (b beforePop) BLPop(ctx context.Context, keys ...string) (key, value string, err error) {
	b.do()
	return b.Commands.BLPop(ctx, keys...)
}
