package kv_test

import (
	"bytes"
	"fmt"
	"log"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/list"
	"github.com/quintet/quintet/set"
	"github.com/quintet/quintet/zset"
)

// A removalLog keeps what OnRemove is given.
type removalLog struct {
	mu   sync.Mutex
	seen []kv.Removal
}

func (l *removalLog) add(r kv.Removal) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seen = append(l.seen, r)
}

// take returns the removals since it was last called, as text. It needs a fake clock.
func (l *removalLog) take() (lines []string) {
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.seen {
		lines = append(lines, fmt.Sprint(r.Cause, " ", r.Kind, " ", r.Key, " ", contentsOf(r.Value)))
	}
	l.seen = nil
	return lines
}

func contentsOf(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case *hash.Hash[string, string]:
		return fmt.Sprint(v.Len(), v.At(0))
	case *list.List[string]:
		return fmt.Sprint(v.Range(0, -1))
	case *set.Set[string]:
		return fmt.Sprint(v.Len(), " ", v.At(0))
	case *zset.ZSet[string]:
		return fmt.Sprint(v.Range(0, -1))
	}
	return fmt.Sprintf("%T", value)
}

func TestEachKindIsReportedWithItsLastValue(t *testing.T) {
	long := padding[:30]
	scripts := map[string]string{
		"SET text old EX 9; SET text new KEEPTTL":                       "string text new",
		"SET " + long + " v EX 9":                                       "string " + long + " v",
		"INCR number; EXPIRE number 9; INCR number":                     "string number 2",
		"SET edited a EX 9; APPEND edited b":                            "string edited ab",
		"SET old v EX 9; RENAME old renamed":                            "string renamed v",
		"HSET h f old; EXPIRE h 9; HSET h f new":                        "hash h 1 {f new}",
		"RPUSH l a b; EXPIRE l 9; LPUSH l c":                            "list l [c a b]",
		"SADD s a b; EXPIRE s 9; SREM s a":                              "set s 1 b",
		"ZADD z 1 a; EXPIRE z 9; ZINCRBY z 2 a; ZADD z 2 b; ZADD z 4 c": "zset z [{b 2} {a 3} {c 4}]",
	}
	for cause, remove := range map[string]func(s *kv.Store){
		"expired": func(*kv.Store) { time.Sleep(10 * time.Second) },
		"evicted": func(s *kv.Store) { padToCap(s) },
	} {
		t.Run(cause, func(t *testing.T) {
			inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
				var removals removalLog
				s := scene{newStore(t, evicting, kv.WithOnRemove(removals.add)), t}
				var want []string
				for script, line := range scripts {
					s.do(script)
					want = append(want, cause+" "+line)
				}
				remove(s.Store)
				assert.ElementsMatch(t, want, removals.take())
				time.Sleep(time.Minute)
				assert.Empty(t, removals.take())
			})
		})
	}
}

func TestTypedValuesAreReportedAsTheyWereStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		values, ada := make(chan any), newCustomer("ada")
		s := storeFor(t, kv.WithOnRemove(func(r kv.Removal) { values <- r.Value }))
		require.NoError(t, kv.ValueOf[*customer](s, "value").Set(ada, expire.After(time.Second)))
		sure(kv.ListOf[*customer](s, "list").RPush(ada))
		sure(s.Expire("list", time.Minute))
		assert.Same(t, ada, <-values)
		assert.Equal(t, []*customer{ada}, (<-values).(*list.List[*customer]).Range(0, -1))
	})
}

func TestWhatACommandRemovesIsNotReported(t *testing.T) {
	var removals removalLog
	inScene(t, func(t *testing.T, s scene) {
		for _, line := range []string{"DEL k", "GETDEL k", "SET k w", "EXPIRE k 0", "SET j v; RENAME j k", "PERSIST k", "FLUSHDB"} {
			s.do("SET k v EX 1; " + line)
			time.Sleep(time.Minute)
			assert.Empty(t, removals.take(), line)
		}
	}, kv.WithOnRemove(removals.add))
}

func TestAKeyThatLapsedUnsweptIsReportedOnceWhateverMeetsIt(t *testing.T) {
	meetings := map[string]func(s scene){
		"commit":   func(s scene) { _ = s.hold("k", "SET k new")(nil) },
		"rollback": func(s scene) { _ = s.hold("k", "SET k new")(errAbandon) },
		"Close":    func(s scene) { _ = s.Close() },
	}
	for _, line := range []string{
		"SET k new", "GET k", "DEL k", "RPUSH k new", "MSET k new", "RENAME other k", "COPY other k", "DBSIZE", "FLUSHDB",
	} {
		meetings[line] = func(s scene) { s.do(line) }
	}
	for name, meet := range meetings {
		t.Run(name, func(t *testing.T) {
			inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
				var removals removalLog
				s := scene{newStore(t, kv.WithOnRemove(removals.add)), t}
				s.do("MSET k old other new")
				lapseUnswept(t, s.Store, "k")
				removals.take()
				meet(s)
				assert.Equal(t, []string{"expired string k old"}, removals.take())
				time.Sleep(time.Minute)
				assert.Empty(t, removals.take())
			})
		})
	}
}

func TestAKeyThatLapsesInATransactionIsReportedAfterIt(t *testing.T) {
	for verdict, want := range map[error]string{nil: "expired list k [a b]", errAbandon: "expired list k [a]"} {
		var removals removalLog
		inScene(t, func(t *testing.T, s scene) {
			s.do("RPUSH k a; EXPIRE k 1")
			end := s.hold("k", "RPUSH k b")
			time.Sleep(time.Minute)
			assert.Empty(t, removals.take())
			assert.Equal(t, verdict, end(verdict))
			time.Sleep(time.Second)
			assert.Equal(t, []string{want}, removals.take())
		}, kv.WithOnRemove(removals.add))
	}
}

func TestAKeyThatLapsedOnDiskIsReportedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var removals removalLog
		dir := t.TempDir()
		s := lazyStoreIn(t, dir)
		require.NoError(t, s.Set("k", "v", expire.After(time.Second)))
		for _, want := range [][]string{{"expired string k v"}, nil} {
			require.NoError(t, s.Close())
			time.Sleep(time.Minute)
			s = lazyStoreIn(t, dir, kv.WithOnRemove(removals.add))
			time.Sleep(time.Second)
			assert.Equal(t, want, removals.take())
		}
	})
}

func TestRacingExpiriesAndEvictionsAreEachReportedOnce(t *testing.T) {
	const writers, each = 4, 1500
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		times, causes := map[string]int{}, map[kv.Cause]int64{}
		s := newStore(t, evicting, kv.WithOnRemove(func(r kv.Removal) {
			times[r.Key]++
			causes[r.Cause]++
		}))
		var wg sync.WaitGroup
		for w := range writers {
			wg.Go(func() {
				for i, key := range numbered(w*each, each) {
					assert.NoError(t, s.Set(key, padding[:100], expire.After(time.Duration(1+i%7)*time.Millisecond)))
					if _, _ = s.Get(strconv.Itoa(i)); i%50 == 0 {
						time.Sleep(time.Millisecond)
					}
				}
			})
		}
		wg.Wait()
		time.Sleep(time.Second)
		stats := s.Stats()
		require.NoError(t, s.Close())
		assert.Equal(t, map[kv.Cause]int64{kv.Expired: stats.Expired, kv.Evicted: stats.Evicted}, causes)
		assert.Len(t, times, writers*each)
		assert.EqualValues(t, writers*each, stats.Expired+stats.Evicted)
	})
}

func TestACallbackMayCallTheStore(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		var s *kv.Store
		s = newStore(t, evicting, kv.WithOnRemove(func(r kv.Removal) {
			assert.NoError(t, s.Atomic([]string{r.Key}, func(tx kv.Commands) error { return tx.Set(r.Key, "again") }))
			assert.NoError(t, failure(s.DBSize()))
		}))
		churn(t, s, "", 200) // together they pass the limit of the backlog
		time.Sleep(time.Hour)
		synctest.Wait()
		assert.Len(t, sure(s.MGet(numbered(0, 200)...)), 200)
	})
}

func TestACallbackMayPanicOrExit(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)

	var removals removalLog
	inScene(t, func(t *testing.T, s scene) {
		s.do("SET panic v EX 1; SET exit v EX 2; SET last v EX 3")
		time.Sleep(time.Minute)
		assert.Equal(t, []string{"expired string panic v", "expired string exit v", "expired string last v"}, removals.take())
	}, kv.WithOnRemove(func(r kv.Removal) {
		removals.add(r)
		time.Sleep(5 * time.Second) // so that the others wait behind it
		switch r.Key {
		case "panic":
			panic("the callback's fault")
		case "exit":
			runtime.Goexit()
		}
	}))
	assert.Contains(t, logged.String(), "the callback's fault")
}

func TestASlowCallbackSlowsWritersAndLosesNothing(t *testing.T) {
	const valueLen = 4 << 10
	for name, test := range map[string]struct {
		cap     kv.Option
		ttl     time.Duration
		backlog int64
	}{
		"evictions": {evicting, time.Hour, smallCap / 8},
		"expiries":  {kv.WithTextValues(), time.Nanosecond, 8 << 20},
	} {
		var delivered atomic.Int64
		runScene(t, name, func(t *testing.T, s scene) {
			most := int64(0)
			for _, key := range numbered(0, 4000) {
				require.NoError(t, s.Set(key, padding[:valueLen], expire.After(test.ttl)))
				time.Sleep(time.Microsecond)
				stats := s.Stats()
				most = max(most, stats.Expired+stats.Evicted-delivered.Load())
			}
			assert.InDelta(t, test.backlog/valueLen, most, float64(2+test.backlog/valueLen/10))
			left := s.Stats().Keys
			require.NoError(t, s.Close())
			assert.EqualValues(t, 4000-left, delivered.Load())
		}, test.cap, kv.WithOnRemove(func(kv.Removal) {
			time.Sleep(100 * time.Millisecond)
			delivered.Add(1)
		}))
	}
}

// withBlockedCallback runs test on a store whose backlog is past its limit until release is called.
func withBlockedCallback(t *testing.T, test func(t *testing.T, s scene, release func(), removals *removalLog)) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		var removals removalLog
		gate := make(chan struct{})
		s := scene{newStore(t, evicting, kv.WithOnRemove(func(r kv.Removal) {
			<-gate
			removals.add(r)
		})), t}
		churn(t, s, "", 100)
		s.do("MSET a 1 b 2")
		time.Sleep(time.Hour + time.Second)
		test(t, s, func() { close(gate) }, &removals)
	})
}

func TestABlockedCallbackStopsOnlyGrowth(t *testing.T) {
	withBlockedCallback(t, func(t *testing.T, s scene, release func(), removals *removalLog) {
		for line, want := range map[string]string{"EXISTS a": "1", "INCR a": "2", "DEL b": "1"} {
			assert.Equal(t, want, resultNow(t, s.start(line)), line)
		}
		assert.ErrorIs(t, s.Set("c", "v"), kv.ErrFull)
		write := inBackground(func() error { return s.Set("c", "v") })
		stillWaiting(t, write)
		release()
		assert.NoError(t, resultNow(t, write))
		assert.Len(t, removals.take(), 100)
	})
}

func TestCloseWaitsForTheCallback(t *testing.T) {
	withBlockedCallback(t, func(t *testing.T, s scene, release func(), removals *removalLog) {
		s.do("EXPIRE a 99")
		write := inBackground(func() error { return s.Set("c", "v") })
		closed := inBackground(s.Close)
		assert.ErrorIs(t, resultNow(t, write), kv.ErrClosed)
		stillWaiting(t, closed)
		release()
		assert.NoError(t, resultNow(t, closed))
		time.Sleep(time.Hour)
		assert.Len(t, removals.take(), 100)
	})
}

func TestACallbackMayCloseTheStore(t *testing.T) {
	inMemoryAndOnDisk(t, func(t *testing.T, newStore storeMaker) {
		var s *kv.Store
		closed := make(chan error)
		s = newStore(t, kv.WithOnRemove(func(kv.Removal) { closed <- s.Close() }))
		require.NoError(t, s.MSet(map[string]string{"a": "v", "b": "v"}, forAnHour))
		assert.NoError(t, <-closed)
		assert.NoError(t, <-closed)
		assert.ErrorIs(t, s.Set("k", "v"), kv.ErrClosed)
	})
}
