package kv_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// occupy holds keys for a time.
func (s scene) occupy(keys string, d time.Duration) {
	commit(s.t, s.Store, strings.Fields(keys), func(kv.Commands) { time.Sleep(d) })
}

// touchEveryShard writes and deletes so many keys that each shard gets some.
func (s scene) touchEveryShard() {
	for i := range 1000 {
		key := "other:" + strconv.Itoa(i)
		require.NoError(s.t, s.Set(key, "v"))
		commit(s.t, s.Store, []string{key}, func(tx kv.Commands) { _, _ = tx.Del(key) })
	}
}

func TestAtomicHoldsKeysAndNotShards(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		end := s.hold("a", "SET a 1")
		s.touchEveryShard()
		commit(t, s.Store, []string{"b"}, func(kv.Commands) { s.touchEveryShard() })
		require.NoError(t, end(nil))
	})
}

func TestAtomicIsIsolated(t *testing.T) {
	for _, c := range []struct{ line, committed, undone string }{
		{"GET a", `"2"`, `"1"`},
		{"MGET a free b", `["2" nil "new"]`, `["1" nil nil]`},
		{"LRANGE q 0 -1", `["x" "y"]`, `["x"]`},
		{"INCR a", "3", "2"},
		{"DEL a b", "2", "1"},
		{"COPY q free; LLEN free", "2", "1"},
		{"FLUSHDB; DBSIZE", "0", "0"},
	} {
		for verdict, want := range map[error]string{nil: c.committed, errAbandon: c.undone} {
			runScene(t, fmt.Sprint(c.line, " ", verdict), func(t *testing.T, s scene) {
				s.do("SET a 1; RPUSH q x")
				end := s.hold("a b q a", "INCR a; SET b new; RPUSH q y")
				s.expect("KEYS *", `{"a" "q"}`)
				s.expect("DBSIZE", "2")
				outside := s.start(c.line)
				time.Sleep(time.Hour)
				stillWaiting(t, outside)
				assert.Equal(t, verdict, end(verdict))
				assert.Equal(t, want, resultNow(t, outside))
			})
		}
	}
}

// Whoever waits for the held key a must not keep fn from the free keys for long.
func TestAtomicMayCallTheStoreWhateverWaitsForIt(t *testing.T) {
	for name, wait := range map[string]func(scene){
		"transactions":  func(s scene) { s.occupy("a b c", 0) },
		"writes":        func(s scene) { s.do("MSET a 1 b 1 c 1") },
		"blocking pops": func(s scene) { s.do("BLPOP c b a 60") },
		"flushes":       func(s scene) { s.do("FLUSHDB") },
	} {
		runScene(t, name, func(t *testing.T, s scene) {
			var waiters sync.WaitGroup
			defer waiters.Wait()
			commit(t, s.Store, []string{"a"}, func(kv.Commands) {
				for range 25 {
					waiters.Go(func() { wait(s) })
					synctest.Wait()
				}
				began := time.Now()
				s.expect("SET b v; GETDEL b", `"v"`)
				assert.Zero(t, time.Since(began))
				for range 25 {
					s.occupy("b", time.Microsecond)
					s.occupy("b c", time.Microsecond)
				}
				assert.Less(t, time.Since(began), 100*time.Millisecond)
			})
		})
	}
}

func TestNestedTransactionsDelayALineByLittleEach(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		end := s.hold("a", "GET a")
		for range 30 {
			go commit(t, s.Store, []string{"a"}, func(kv.Commands) { s.occupy("b", time.Millisecond) })
			synctest.Wait()
		}
		last := inBackground(func() time.Time { s.occupy("a b", 0); return time.Now() })
		began := time.Now()
		require.NoError(t, end(nil))
		assert.Less(t, (<-last).Sub(began), time.Second)
	})
}

func TestNobodyIsStarvedByOverlappingTransactions(t *testing.T) {
	for name, call := range map[string]func(scene){
		"transaction":  func(s scene) { s.occupy("a b", 0) },
		"one key":      func(s scene) { s.do("GET a") },
		"several keys": func(s scene) { s.do("MGET a b") },
		"flush":        func(s scene) { s.do("FLUSHDB") },
	} {
		runScene(t, name, func(t *testing.T, s scene) {
			var (
				streams sync.WaitGroup
				served  atomic.Bool
			)
			giveUp := time.Now().Add(time.Minute)
			for _, key := range []string{"a", "b", "a", "b"} { // the two are never free together
				streams.Go(func() {
					for !served.Load() && time.Now().Before(giveUp) {
						s.occupy(key, time.Second)
					}
				})
				time.Sleep(300 * time.Millisecond)
			}
			call(s)
			served.Store(true)
			assert.True(t, time.Now().Before(giveUp))
			streams.Wait()
		})
	}
}

func TestTransfersInAnyKeyOrderKeepTheirSum(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		accounts := []string{"a", "b", "c", "d", "e"}
		sum := func() (total int) {
			balances, err := s.MGet(accounts...)
			assert.NoError(t, err)
			for _, text := range balances {
				n, _ := strconv.Atoi(text)
				total += n
			}
			return total
		}
		var clerks sync.WaitGroup
		for seed := range uint64(8) {
			clerks.Go(func() {
				r := rand.New(rand.NewPCG(seed, 1))
				for range 150 {
					from, to := accounts[r.IntN(5)], accounts[r.IntN(5)]
					verdict := []error{nil, nil, errAbandon}[r.IntN(3)]
					assert.Equal(t, verdict, s.Atomic([]string{from, to}, func(tx kv.Commands) error {
						_, _ = tx.Decr(from)
						time.Sleep(time.Duration(r.IntN(3)) * time.Millisecond)
						s.occupy("audit", 0)
						_, _ = tx.Incr(to)
						return verdict
					}))
					if seed < 2 {
						s.occupy("audit "+from, 0)
						assert.Zero(t, sum())
					}
				}
			})
		}
		clerks.Wait()
		assert.Zero(t, sum())
	})
}

func TestAtomicLetsGoWhenFnDoesNotReturn(t *testing.T) {
	for name, c := range map[string]struct {
		leave     func()
		recovered any
	}{
		"panic":  {func() { panic(errAbandon) }, errAbandon},
		"Goexit": {runtime.Goexit, nil},
	} {
		runScene(t, name, func(t *testing.T, s scene) {
			s.do("RPUSH q x")
			recovered := make(chan any)
			go func() {
				defer func() { recovered <- recover() }()
				commit(t, s.Store, []string{"q"}, func(tx kv.Commands) {
					s.on(tx, "RPUSH q y")
					time.Sleep(time.Second)
					c.leave()
				})
			}()
			synctest.Wait()
			reader := s.start("LRANGE q 0 -1")
			assert.Equal(t, c.recovered, <-recovered)
			assert.Equal(t, `["x"]`, resultNow(t, reader))
		})
	}
}

func TestAtomicRefusesNoKeys(t *testing.T) {
	assert.ErrorIs(t, storeFor(t).Atomic(nil, func(kv.Commands) error { return errAbandon }), kv.ErrInvalid)
}

func TestAtomicKeepsItsOwnCopyOfTheKeys(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		keys := []string{"a"}
		commit(t, s.Store, keys, func(tx kv.Commands) {
			keys[0] = "b"
			s.on(tx, "SET a 1")
		})
		s.expect("MGET a b", `["1" nil]`)
	})
}

// refusesEveryMethod checks that each method, given sound arguments, fails with want.
func refusesEveryMethod(t *testing.T, c kv.Commands, want error) {
	for _, handles := range []bool{false, true} {
		g, open := kvtest.NewGenerator(1, kvtest.Options{Handles: handles}), storeFor(t)
		for _, method := range g.Methods(0) {
			for range 5 {
				call := g.NextOf(method)
				require.NoError(t, open.FlushDB())
				if _, err := call.Do(open); err == nil || errors.Is(err, kv.ErrNotFound) || errors.Is(err, context.DeadlineExceeded) {
					_, err = call.Do(c)
					assert.ErrorIs(t, err, want, "%s", call)
				}
			}
		}
	}
}

func TestTransactionRefusesWhatItDoesNotHold(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		s.do("RPUSH q x")
		commit(t, s.Store, []string{"q"}, func(tx kv.Commands) {
			refusesEveryMethod(t, tx, kv.ErrUndeclaredKey)
			for _, line := range []string{"DEL q p", "RENAME q p", "MSET q 1 p 1", "BLPOP q p 1", "LMOVE q p LEFT LEFT", "SUNIONSTORE q p"} {
				assert.Equal(t, "error ErrUndeclaredKey", s.on(tx.WithContext(t.Context()), line), line)
			}
			assert.ErrorContains(t, tx.Rename("q", "stranger"), `"stranger"`)
		})
		s.expect("LRANGE q 0 -1", `["x"]`)
		s.expect("DBSIZE", "1")
	})
}

func TestTransactionIsClosedOnceFnReturns(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		var committed, undone kv.Commands
		commit(t, s.Store, []string{"a"}, func(tx kv.Commands) { committed = tx })
		abandon(t, s.Store, []string{"a"}, true, func(tx kv.Commands) { undone = tx })
		for _, tx := range []kv.Commands{committed, undone} {
			assert.ErrorIs(t, tx.Set("a", "late"), kv.ErrClosed)
			refusesEveryMethod(t, tx, kv.ErrClosed)
		}
		s.expect("DBSIZE", "0")
	})
}

func TestWriteRacingTheCommitCountsOrFails(t *testing.T) {
	s := storeFor(t)
	for range 200 {
		pushed := make(chan int)
		commit(t, s, []string{"q"}, func(tx kv.Commands) {
			go func() {
				n := 0
				for ; n < 100; n++ {
					if _, err := tx.RPush("q", "x"); err != nil {
						assert.ErrorIs(t, err, kv.ErrClosed)
						break
					}
				}
				pushed <- n
			}()
			runtime.Gosched()
		})
		want := <-pushed
		got, _ := s.LPopN("q", 1000)
		require.Len(t, got, want)
	}
}

func TestBlockingPopsDoNotWaitInATransaction(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		outside := s.start("BLPOP q 60")
		commit(t, s.Store, []string{"p", "q"}, func(tx kv.Commands) {
			for _, line := range []string{"BLPOP p q 1", "BRPOP q 1", "BLMOVE q p LEFT LEFT 1", "BZPOPMIN q 1", "BZPOPMAX q 1"} {
				assert.Equal(t, "error ErrNotFound", s.on(tx, line), line)
			}
			assert.Equal(t, `["q" "x"]`, s.on(tx, "RPUSH q x y; BLPOP p q 1"))
		})
		assert.Equal(t, `["q" "y"]`, resultNow(t, outside))
	})
}

func TestTimeStandsStillInATransaction(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		s.do("SET saved v EX 2; SET left v EX 2")
		var size <-chan string
		commit(t, s.Store, []string{"saved", "left", "new"}, func(tx kv.Commands) {
			s.on(tx, "SET new v EX 5")
			time.Sleep(time.Minute)
			size = s.start("DBSIZE")
			assert.Equal(t, "3", s.on(tx, "EXISTS saved left new"))
			assert.Equal(t, "2", s.on(tx, "TTL left"))
			assert.Equal(t, "1", s.on(tx, "EXPIRE saved 100"))
		})
		assert.Equal(t, "1", resultNow(t, size))
		s.expect("TTL saved", "40")
	})
}

func TestTransactionReadsTheClockOnceItHasItsKeys(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		s.do("SET a v EX 1")
		go s.occupy("b", time.Minute)
		synctest.Wait()
		commit(t, s.Store, []string{"a", "b"}, func(tx kv.Commands) { assert.Equal(t, "0", s.on(tx, "EXISTS a")) })
	})
}
