package kv_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// heard takes what a watch has to tell: "signal", "closed" or "nothing".
func heard(watch <-chan struct{}) string {
	synctest.Wait()
	select {
	case _, open := <-watch:
		if open {
			return "signal"
		}
		return "closed"
	default:
		return "nothing"
	}
}

// watch starts a watch and takes its first signal.
func (s scene) watch(ctx context.Context, keys ...string) <-chan struct{} {
	watch := s.Watch(ctx, keys...)
	require.Equal(s.t, "signal", heard(watch))
	require.Equal(s.t, "nothing", heard(watch))
	return watch
}

func TestWatchHearsEveryChangeAndNoRollback(t *testing.T) {
	forEachWritePath(t, 0, func(t *testing.T, path writePath, g *kvtest.Generator) {
		s := scene{storeFor(t, path.opts...), t}
		watches := map[string]<-chan struct{}{}
		for _, key := range g.Keys() {
			watches[key] = s.watch(t.Context(), key)
		}
		for round := range 8 {
			for _, method := range g.Methods(kvtest.Writes) {
				call := g.NextOf(method)
				if len(call.Keys) == 0 {
					continue
				}
				g.Fill(t, s.Store, 3, call.Keys)
				before := g.Snapshot(t, s.Store, call.Keys)
				for _, key := range call.Keys {
					heard(watches[key])
				}
				do := func(c kv.Commands) { _, _ = call.Do(c) }
				abandon(t, s.Store, call.Keys, false, do)
				for _, key := range call.Keys {
					require.Equal(t, "nothing", heard(watches[key]), "%s, undone", call)
				}
				if round%2 == 0 {
					do(s.Store)
				} else {
					commit(t, s.Store, call.Keys, do)
				}
				after := g.Snapshot(t, s.Store, call.Keys)
				for key, watch := range watches {
					if !assert.ObjectsAreEqual(before[key], after[key]) {
						require.Equal(t, "signal", heard(watch), "%s, on %s", call, key)
					}
				}
			}
		}
	})
}

func TestWatchSignalsOnlyForWritesToItsKeys(t *testing.T) {
	for script, want := range map[string]string{
		"SET missing v":                       "signal",
		"DEL a":                               "signal",
		"FLUSHDB":                             "signal",
		"INCR a; INCR a; SET missing v":       "signal",
		"SET other v; COPY a other REPLACE":   "nothing",
		"GET a; TTL a; KEYS *":                "nothing",
		"DEL missing; SET a v NX; LPUSH a no": "nothing",
	} {
		runScene(t, script, func(t *testing.T, s scene) {
			s.do("INCR a")
			watches := []<-chan struct{}{s.watch(t.Context(), "a", "missing", "a"), s.watch(t.Context(), "missing", "a")}
			s.do(script)
			for _, watch := range watches {
				assert.Equal(t, want, heard(watch))
				assert.Equal(t, "nothing", heard(watch), "signals coalesce")
			}
		})
	}
}

func TestWatchSignalsAtTheCommit(t *testing.T) {
	for script, want := range map[string]string{
		"SET a v":        "signal",
		"SET a v; DEL a": "signal",
		"GET a; SET b v": "nothing",
	} {
		runScene(t, script, func(t *testing.T, s scene) {
			end := s.hold("a b", script)
			watch := s.watch(t.Context(), "a")
			require.NoError(t, end(nil))
			assert.Equal(t, want, heard(watch))
		})
	}
}

func TestWatchSignalsExpiry(t *testing.T) {
	runScene(t, "unread", func(t *testing.T, s scene) {
		s.do("SET a v EX 5")
		began := time.Now()
		<-s.watch(t.Context(), "a")
		assert.Equal(t, 5*time.Second, time.Since(began))
	})
	runScene(t, "while held", func(t *testing.T, s scene) {
		s.do("SET a v EX 5")
		watch, end := s.watch(t.Context(), "a"), s.hold("a", "PERSIST a")
		time.Sleep(time.Minute)
		assert.Equal(t, "nothing", heard(watch))
		require.ErrorIs(t, end(errAbandon), errAbandon)
		time.Sleep(time.Second)
		assert.Equal(t, "signal", heard(watch))
	})
}

func TestWatchClosesWithItsContext(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		ctx, cancel := context.WithCancel(t.Context())
		ended, other := s.watch(ctx, "a", "b"), s.watch(t.Context(), "a")
		cancel()
		assert.Equal(t, "closed", heard(ended))
		s.do("SET a v")
		assert.Equal(t, "signal", heard(other))

		late := s.Watch(ctx, "a")
		heard(late)
		assert.Equal(t, "closed", heard(late))
	})
}

func TestWatchOfNoKeysIsClosed(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) { assert.Equal(t, "closed", heard(s.Watch(t.Context()))) })
}

func TestWatchDrivesAConsumerToTheLastElement(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		ctx, cancel := context.WithCancel(t.Context())
		taken := inBackground(func() (n int) {
			for range s.Watch(ctx, "q") {
				batch, _ := s.LPopN("q", 1)
				n += len(batch) // each pop is a write, and signals again
			}
			return n
		})
		var producers sync.WaitGroup
		for range 4 {
			producers.Go(func() {
				for range 500 {
					_, _ = s.RPush("q", "x")
				}
			})
		}
		producers.Wait()
		synctest.Wait()
		cancel()
		assert.Equal(t, 2000, <-taken)
	})
}

// A nosyContext reads the key k whenever it is asked anything.
type nosyContext struct {
	context.Context
	s *kv.Store
}

func (c nosyContext) Done() <-chan struct{} { sure(c.s.Exists("k")); return c.Context.Done() }
func (c nosyContext) Err() error            { sure(c.s.Exists("k")); return c.Context.Err() }

func TestAContextIsNotCalledUnderALock(t *testing.T) {
	runFake(t, "BLPop and Watch", func(t *testing.T, s *kv.Store) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		watch := s.Watch(nosyContext{ctx, s}, "k")
		_, _, err := s.BLPop(nosyContext{ctx, s}, "k")
		require.ErrorIs(t, err, context.DeadlineExceeded)
		for range watch {
		}

		var none context.Context
		require.Panics(t, func() { s.Watch(none, "k") })
		require.Zero(t, sure(s.Exists("k")))
	})
}
