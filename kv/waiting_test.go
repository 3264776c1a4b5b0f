package kv_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

// A scene is a store on a fake clock, driven by Redis command lines.
type scene struct {
	*kv.Store
	t *testing.T
}

func inScene(t *testing.T, test func(*testing.T, scene), opts ...kv.Option) {
	synctest.Test(t, func(t *testing.T) { test(t, scene{storeFor(t, opts...), t}) })
}

func runScene(t *testing.T, name string, test func(*testing.T, scene), opts ...kv.Option) {
	t.Run(name, func(t *testing.T) { inScene(t, test, opts...) })
}

// on runs commands, parted by semicolons, and returns the last answer.
func (s scene) on(c kv.Commands, script string) (answer string) {
	for line := range strings.SplitSeq(script, "; ") {
		answer, _ = mustParse(s.t, line).Do(c)
	}
	return answer
}

func (s scene) do(script string) string { return s.on(s.Store, script) }

func (s scene) expect(script, want string) {
	s.t.Helper()
	assert.Equal(s.t, want, s.do(script), script)
}

// start runs commands in the background, until they end or have to wait.
func (s scene) start(script string) <-chan string {
	return inBackground(func() string { return s.do(script) })
}

// hold starts a transaction that runs script, and stays open until end is called.
func (s scene) hold(keys, script string) (end func(error) error) {
	verdict := make(chan error)
	result := inBackground(func() error {
		return s.Atomic(strings.Fields(keys), func(tx kv.Commands) error {
			s.on(tx, script)
			return <-verdict
		})
	})
	return func(err error) error {
		verdict <- err
		return <-result
	}
}

// inBackground starts f, and returns once it has ended or has to wait.
func inBackground[T any](f func() T) <-chan T {
	result := make(chan T, 1)
	go func() { result <- f() }()
	synctest.Wait()
	return result
}

// resultNow returns a result that must come without any time passing.
func resultNow[T any](t *testing.T, result <-chan T) T {
	t.Helper()
	synctest.Wait()
	require.Len(t, result, 1, "the call is still waiting")
	return <-result
}

func stillWaiting[T any](t *testing.T, results ...<-chan T) {
	t.Helper()
	synctest.Wait()
	for _, result := range results {
		if len(result) > 0 {
			require.Fail(t, "the call did not wait", "it gave %v", <-result)
		}
	}
}

func TestWaitersAreServedInOrderByEveryWayOfFilling(t *testing.T) {
	kinds := []struct {
		pop, answer string
		fills       []string
	}{
		{"BLPOP q 60", `["q" "%d"]`, []string{
			"RPUSH q 0 1 2",
			"LPUSH q 2 1 0",
			"RPUSH p 0 1 2; LMOVE p q LEFT RIGHT; LMOVE p q LEFT RIGHT; BLMOVE p q LEFT RIGHT 1",
			"RPUSH p 0 1 2; RENAME p q",
			"RPUSH p 0 1 2; RENAMENX p q",
			"RPUSH p 0 1 2; COPY p q",
			"SET q text; RPUSH p 0 1 2; COPY p q REPLACE",
			"ZADD q 0 other; FLUSHDB; RPUSH q 0 1 2",
		}},
		{"BZPOPMIN q 60", `["q" "%d" %[1]d]`, []string{
			"ZADD q 2 2 1 1 0 0",
			"ZINCRBY q 0 0; ZINCRBY q 1 1; ZINCRBY q 2 2",
			"ZADD p 0 0 1 1 2 2; RENAME p q",
			"ZADD p 0 0 1 1 2 2; COPY p q",
			"ZADD p 0 0 1 1 2 2; ZUNIONSTORE q 1 p",
			"ZADD p 0 0 1 1 2 2; ZINTERSTORE q 1 p",
			"RPUSH q other; ZADD p 0 0 1 1 2 2; ZDIFFSTORE q 1 p",
		}},
	}
	for _, kind := range kinds {
		serve := func(t *testing.T, s scene, fill func()) {
			waiters := []<-chan string{s.start(kind.pop), s.start(kind.pop), s.start(kind.pop), s.start(kind.pop)}
			fill()
			for i, waiter := range waiters[:3] {
				assert.Equal(t, fmt.Sprintf(kind.answer, i), resultNow(t, waiter))
			}
			stillWaiting(t, waiters[3])
			s.expect("EXISTS q", "0")
		}
		for _, fill := range kind.fills {
			runScene(t, fill, func(t *testing.T, s scene) { serve(t, s, func() { s.do(fill) }) })
			runScene(t, "commit "+fill, func(t *testing.T, s scene) {
				serve(t, s, func() { require.NoError(t, s.hold("p q", strings.Replace(fill, "FLUSHDB", "DEL q", 1))(nil)) })
			})
		}
	}
}

func TestEachWaiterPopsItsOwnEnd(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		right, left := s.start("BRPOP q 60"), s.start("BLPOP q 60")
		high, low := s.start("BZPOPMAX z 60"), s.start("BZPOPMIN z 60")
		s.do("RPUSH q a b c; ZADD z 1 a 2 b 3 c")
		assert.Equal(t, `["q" "c"]`, resultNow(t, right))
		assert.Equal(t, `["q" "a"]`, resultNow(t, left))
		assert.Equal(t, `["z" "c" 3]`, resultNow(t, high))
		assert.Equal(t, `["z" "a" 1]`, resultNow(t, low))
	})
}

func TestNewcomerNeverTakesWhatAWaiterNeeds(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		for range 100 {
			first := s.start("BLPOP q 60")
			s.expect("RPUSH q x; BLPOP q 1", "error DeadlineExceeded")
			require.Equal(t, `["q" "x"]`, resultNow(t, first))

			first = s.start("BZPOPMIN z 60")
			s.expect("ZADD z 1 x 2 y; BZPOPMIN z 1", `["z" "y" 2]`)
			require.Equal(t, `["z" "x" 1]`, resultNow(t, first))
		}
	})
}

func TestWaitersKeepTheirOrderWhileTheKeyIsHeld(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		waiters := []<-chan string{s.start("BLPOP q 60")}
		end := s.hold("q", "RPUSH q 0 1 2 3 4 5 6 7 8")
		for range 4 {
			waiters = append(waiters, s.start("BLPOP p q 60"), s.start("BLPOP q 60"))
		}
		time.Sleep(time.Second)
		stillWaiting(t, waiters...)
		require.NoError(t, end(nil))
		for i, waiter := range waiters {
			assert.Equal(t, fmt.Sprintf(`["q" "%d"]`, i), resultNow(t, waiter))
		}
	})
}

func TestWaitEndsExactlyOnTime(t *testing.T) {
	for name, disturb := range map[string]func(scene){
		"push and delete":  func(s scene) { _ = s.hold("q", "RPUSH q x; DEL q")(nil) },
		"push and undo":    func(s scene) { _ = s.hold("q", "RPUSH q x")(errAbandon) },
		"another kind":     func(s scene) { s.do("ZADD q 1 x") },
		"flush":            func(s scene) { s.do("FLUSHDB") },
		"held to the last": func(s scene) { end := s.hold("q", "RPUSH q x"); s.t.Cleanup(func() { _ = end(nil) }) },
	} {
		runScene(t, name, func(t *testing.T, s scene) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			began := time.Now()
			result := inBackground(func() error { _, _, err := s.BLPop(ctx, "q"); return err })
			time.Sleep(800 * time.Millisecond)
			disturb(s)
			assert.Equal(t, context.DeadlineExceeded, <-result)
			assert.Equal(t, time.Second, time.Since(began))
		})
	}
}

func TestWaiterThatLeavesGivesUpItsTurn(t *testing.T) {
	runScene(t, "time-out", func(t *testing.T, s scene) {
		first, hasty, last := s.start("BLPOP q 60"), s.start("BLPOP q 1"), s.start("BLPOP q 60")
		assert.Equal(t, "error DeadlineExceeded", <-hasty)
		s.do("RPUSH q a b")
		assert.Equal(t, `["q" "a"]`, resultNow(t, first))
		assert.Equal(t, `["q" "b"]`, resultNow(t, last))
	})
	runScene(t, "failure", func(t *testing.T, s scene) {
		mover, next := s.start("BLMOVE q text LEFT LEFT 60"), s.start("BLPOP q 60")
		s.do("SET text v; RPUSH q a")
		assert.Equal(t, "error ErrWrongType", resultNow(t, mover))
		assert.Equal(t, `["q" "a"]`, resultNow(t, next))
	})
}

func TestWaitOnARepeatedKeyTakesOneElement(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		waiter := s.start("BLPOP a b a 60")
		require.NoError(t, s.hold("a b", "RPUSH b y; RPUSH a x z")(nil))
		assert.Equal(t, `["a" "x"]`, resultNow(t, waiter))
		s.expect("BLPOP a 1", `["a" "z"]`) // a place left behind would keep these waiting
		s.expect("BLPOP b 1", `["b" "y"]`)
	})
}

func TestWaiterFallsBackOnItsLaterKey(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		mover, both := s.start("BLMOVE a held LEFT LEFT 60"), s.start("BLPOP a b 60")
		end := s.hold("held", "LLEN held")
		s.do("RPUSH a x; RPUSH b y")
		synctest.Wait()
		require.NoError(t, end(nil))
		assert.Equal(t, `"x"`, resultNow(t, mover))
		assert.Equal(t, `["b" "y"]`, resultNow(t, both))
	})
}

func TestBlockingMovesChain(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		last := s.start("BLPOP d 60")
		var movers []<-chan string
		for _, keys := range []string{"c d", "a b", "b b", "b a", "a c"} {
			movers = append(movers, s.start("BLMOVE "+keys+" LEFT RIGHT 60"))
		}
		s.do("RPUSH a x")
		for _, mover := range movers {
			assert.Equal(t, `"x"`, resultNow(t, mover))
		}
		assert.Equal(t, `["d" "x"]`, resultNow(t, last))
		s.expect("DBSIZE", "0")
	})
}

func TestCancelRacingAPushLosesNothing(t *testing.T) {
	s := storeFor(t)
	popped := make(chan []string)
	for round := range 100_000 {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			var got []string
			if _, v, err := s.BLPop(ctx, "q"); err == nil {
				got = append(got, v)
			}
			popped <- got
		}()
		if round%4 != 0 {
			runtime.Gosched()
		}
		if round%3 == 0 {
			go cancel()
		}
		_, _ = s.RPush("q", "x")
		if round%3 == 1 {
			runtime.Gosched()
		}
		cancel()
		delivered := <-popped
		if queued, _ := s.LPopN("q", 2); len(delivered)+len(queued) != 1 {
			t.Fatalf("round %d: delivered %q, queued %q", round, delivered, queued)
		}
	}
}

func TestNoElementIsLeftWhileSomeoneWaitsForIt(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		r, keys := rand.New(rand.NewPCG(1, 1)), []string{"a", "b", "c"}
		for round := range 300 {
			ctx, cancel := context.WithCancel(t.Context())
			var calls sync.WaitGroup
			wants, results := make([][]string, 6), make([]chan string, 6)
			var pushed, found []string
			for i := range wants {
				wants[i], results[i] = []string{keys[r.IntN(3)], keys[r.IntN(3)]}, make(chan string, 1)
				calls.Go(func() {
					if _, v, err := s.BLPop(ctx, wants[i]...); err == nil {
						results[i] <- v
					}
				})
				key, v := keys[r.IntN(3)], strconv.Itoa(i)
				pushed = append(pushed, v)
				calls.Go(func() {
					if i%2 == 0 {
						s.do("RPUSH " + key + " " + v)
					} else {
						commit(t, s.Store, []string{key}, func(tx kv.Commands) { s.on(tx, "RPUSH "+key+" "+v) })
					}
				})
			}
			synctest.Wait()
			for i, result := range results {
				if len(result) > 0 {
					found = append(found, <-result)
				} else {
					s.expect("EXISTS "+strings.Join(wants[i], " "), "0")
				}
			}
			cancel()
			calls.Wait()
			for _, key := range keys {
				left, _ := s.LPopN(key, len(pushed))
				found = append(found, left...)
			}
			require.ElementsMatch(t, pushed, found, "round %d", round)
		}
	})
}
