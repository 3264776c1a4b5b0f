package kv_test

import (
	"context"
	"runtime"
	"runtime/metrics"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestClosedStoreRefusesEverything(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		require.NoError(t, s.Close())
		require.NoError(t, s.Close())
		refusesEveryMethod(t, s.Store, kv.ErrClosed)
		assert.ErrorIs(t, s.Atomic([]string{"a"}, func(kv.Commands) error { return errAbandon }), kv.ErrClosed)
		assert.Equal(t, "closed", heard(s.Watch(t.Context(), "a")))
	})
}

func TestCloseWakesEveryWaiter(t *testing.T) {
	for _, after := range []time.Duration{0, time.Second} {
		runScene(t, after.String(), func(t *testing.T, s scene) {
			end := s.hold("held", "SET held v")
			var commands []<-chan string
			for _, line := range []string{
				"BLPOP q 60", "BRPOP p q 60", "BLMOVE q p LEFT LEFT 60", "BZPOPMIN z 60", "BZPOPMAX z 60",
				"BLPOP held 60", "GET held", "MGET q held", "FLUSHDB",
			} {
				commands = append(commands, s.start(line))
			}
			endless := inBackground(func() error { _, _, err := s.BLPop(context.Background(), "q"); return err })
			transaction := inBackground(func() error {
				return s.Atomic([]string{"held", "q"}, func(kv.Commands) error { return errAbandon })
			})
			watch := s.watch(t.Context(), "held", "p", "q")
			time.Sleep(after)

			require.NoError(t, s.Close())
			for _, command := range commands {
				assert.Equal(t, "error ErrClosed", resultNow(t, command))
			}
			assert.ErrorIs(t, resultNow(t, endless), kv.ErrClosed)
			assert.ErrorIs(t, resultNow(t, transaction), kv.ErrClosed)
			assert.Equal(t, "closed", heard(watch))
			assert.ErrorIs(t, end(nil), kv.ErrClosed)
		})
	}
}

func TestCloseInsideATransactionFailsIt(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		assert.ErrorIs(t, s.Atomic([]string{"a"}, func(kv.Commands) error { return s.Close() }), kv.ErrClosed)
	})
}

func TestCloseRacesWithEverything(t *testing.T) {
	for range 100 {
		inScene(t, func(t *testing.T, s scene) {
			ctx, cancel := context.WithCancel(t.Context())
			watch := s.watch(ctx, "p", "q")
			var calls sync.WaitGroup
			for _, call := range []func() error{
				func() error { _, err := s.BLMove(context.Background(), "p", "q", kv.Left, kv.Left); return err },
				func() error { _, _, err := s.BLPop(context.Background(), "q"); return err },
				func() error { time.Sleep(time.Millisecond); _, err := s.RPush("p", "x"); return err },
				func() error { time.Sleep(time.Millisecond); return s.FlushDB() },
				func() error {
					return s.Atomic([]string{"q", "k"}, func(tx kv.Commands) error {
						s.on(tx, "SET k v PX 1")
						time.Sleep(time.Millisecond)
						return nil
					})
				},
			} {
				calls.Go(func() {
					err := call()
					for err == nil {
						err = call()
					}
					assert.ErrorIs(t, err, kv.ErrClosed)
				})
			}
			time.Sleep(3 * time.Millisecond)
			calls.Go(cancel)
			calls.Go(func() { assert.NoError(t, s.Close()) })
			assert.NoError(t, s.Close())
			calls.Wait()
			heard(watch)
			assert.Equal(t, "closed", heard(watch))
		})
	}
}

func goroutinesCreated() uint64 {
	sample := []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// A timer that fires starts a goroutine, and one that stays fails the bubble. Many
// stores make their goroutines stand out from the runtime's own.
func TestNothingRunsInAnIdleOrClosedStore(t *testing.T) {
	const stores = 40
	for name, prepare := range map[string]func(scene){
		"no deadline":    func(s scene) { s.do("SET a v") },
		"all has lapsed": func(s scene) { s.do("SET a v PX 1") },
		"a far deadline": func(s scene) { s.do("SET a v EX 100000") },
		"watched":        func(s scene) { s.Watch(context.Background(), "a") },
		"closed":         func(s scene) { s.do("SET a v EX 60"); _ = s.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			runtime.GC() // starts the collector's workers
			synctest.Test(t, func(t *testing.T) {
				for range stores {
					prepare(scene{kv.New(), t})
				}
				time.Sleep(time.Second)
				before := goroutinesCreated()
				time.Sleep(time.Hour)
				assert.Less(t, goroutinesCreated()-before, uint64(stores/2))
			})
		})
	}
}
