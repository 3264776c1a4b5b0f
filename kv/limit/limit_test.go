package limit_test

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

const (
	key  = "key"
	year = 365 * 24 * time.Hour
)

func limiter(t *testing.T, c kv.Commands, r limit.Rule) *limit.Limiter {
	l, err := limit.New(c, "name", r)
	require.NoError(t, err)
	return l
}

func ask(t *testing.T, l *limit.Limiter, n int) limit.Result {
	res, err := l.AllowN(t.Context(), key, n)
	assert.NoError(t, err)
	return res
}

// onlyKey returns the key of the one state in s.
func onlyKey(t *testing.T, s *kv.Store) string {
	keys, err := s.Keys("*")
	require.NoError(t, err)
	require.Len(t, keys, 1)
	return keys[0]
}

// eachKind runs test with each kind of rule, on an empty store and a fake clock.
func eachKind(t *testing.T, test func(*testing.T, *kv.Store, recipetest.Kind)) {
	for name, kind := range recipetest.Kinds {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, recipetest.Store(t), kind) })
		})
	}
}

func TestSuite(t *testing.T) { recipetest.InMemory(t, recipetest.Limit) }

func TestBadRules(t *testing.T) {
	const tooMany = (1<<50 + 1) * (strconv.IntSize / 64) // 0, which is also bad, where no int is too many
	rules := []limit.Rule{{}, limit.TokenBucket(0, 1, 1), limit.TokenBucket(1, 1, 0), limit.TokenBucket(1, 1, tooMany)}
	for _, kind := range recipetest.Kinds {
		rules = append(rules, kind(0, 1), kind(-1, 1), kind(tooMany, 1), kind(1, 0), kind(1, -1))
	}
	for _, r := range rules {
		_, err := limit.New(recipetest.Store(t), "name", r)
		assert.ErrorIs(t, err, kv.ErrInvalid, "%#v", r)
	}
}

func TestKeyName(t *testing.T) {
	s := recipetest.Store(t)
	ask(t, limiter(t, s, limit.SlidingWindow(1, time.Hour)), 1)
	assert.Equal(t, `quintet:limit:"name":sliding:1h0m0s:key`, onlyKey(t, s))
}

func TestStoreAndWrapperShareALimit(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		const n = 300
		rule := kind(n, time.Second)
		for range 3 {
			var allowed atomic.Int32
			var wg sync.WaitGroup
			for _, c := range []kv.Commands{s, recipetest.Wrapper{Commands: s}, s, recipetest.Wrapper{Commands: s}} {
				l := limiter(t, c, rule)
				wg.Go(func() {
					for range n / 2 {
						if ask(t, l, 1).Allowed {
							allowed.Add(1)
						}
					}
				})
			}
			wg.Wait()
			assert.EqualValues(t, n, allowed.Load())
			time.Sleep(time.Second)
		}
	})
}

// overtaken lets a rival in between a limiter's read and its write.
type overtaken struct {
	kv.Commands
	rival func()
}

func (o overtaken) Get(key string) (string, error) {
	defer o.rival()
	return o.Commands.Get(key)
}

func TestOvertakenSwapDecidesAgain(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		rule := kind(4, time.Second)
		for _, remaining := range []int{2, 0} { // the key is missing, and then it is there
			rival := sync.OnceFunc(func() { ask(t, limiter(t, s, rule), 1) })
			assert.Equal(t, limit.Result{Allowed: true, Remaining: remaining}, ask(t, limiter(t, overtaken{s, rival}, rule), 1))
		}
	})
}

func TestFailuresAreReturned(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		closing := overtaken{s, func() { assert.NoError(t, s.Close()) }}
		for _, c := range []kv.Commands{closing, recipetest.Wrapper{Commands: s}, s} {
			l := limiter(t, c, kind(1, time.Second))
			res, err := l.Allow(t.Context(), key)
			assert.ErrorIs(t, err, kv.ErrClosed)
			assert.Zero(t, res)
			assert.ErrorIs(t, l.Wait(t.Context(), key), kv.ErrClosed)
			assert.ErrorIs(t, l.Reset(t.Context(), key), kv.ErrClosed)
		}
	})
}

func TestRollbackGivesRequestsBack(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		rule := kind(3, time.Second)
		ask(t, limiter(t, s, rule), 1)
		assert.ErrorIs(t, s.Atomic([]string{onlyKey(t, s)}, func(tx kv.Commands) error {
			assert.Equal(t, limit.Result{Allowed: true}, ask(t, limiter(t, tx, rule), 2))
			return assert.AnError
		}), assert.AnError)
		assert.Equal(t, 2, ask(t, limiter(t, s, rule), 0).Remaining)
	})
}

// Every bubble's clock starts at the same time, so a state from late in one is from the future in the next.
func TestClockSetBackStandsStill(t *testing.T) {
	for name, kind := range recipetest.Kinds {
		rule := kind(2, time.Second)
		var state map[string]string
		synctest.Test(t, func(t *testing.T) {
			s := recipetest.Store(t)
			time.Sleep(time.Hour)
			ask(t, limiter(t, s, rule), 1)
			state, _ = s.MGet(onlyKey(t, s))
		})
		synctest.Test(t, func(t *testing.T) {
			s := recipetest.Store(t)
			require.NoError(t, s.MSet(state, expire.After(time.Second)))
			l := limiter(t, s, rule)
			assert.Equal(t, limit.Result{Allowed: true}, ask(t, l, 1), name)
			time.Sleep(time.Hour - time.Minute)
			assert.Equal(t, limit.Result{RetryAfter: time.Minute + time.Second}, ask(t, l, 2), name)
		})
	}
}

func TestLongestWaitSaturates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := recipetest.Store(t)
		const n = 1000
		for _, rule := range []limit.Rule{
			limit.FixedWindow(n, math.MaxInt64), limit.SlidingWindow(n, math.MaxInt64), limit.TokenBucket(1, year, n),
		} {
			l := limiter(t, s, rule)
			assert.True(t, ask(t, l, n).Allowed)
			assert.Equal(t, limit.Result{RetryAfter: math.MaxInt64}, ask(t, l, n))
		}
	})
}

// The running total passes 2⁵² several times, for the key never lapses.
func TestBusySlidingWindowStaysSmallAndExact(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const calls, each = 8, 1 << (strconv.IntSize - 17)
		s := recipetest.Store(t)
		l := limiter(t, s, limit.SlidingWindow(calls*each, calls*time.Second))
		for i := range 200 {
			require.Equal(t, limit.Result{Allowed: true, Remaining: max(calls-1-i, 0) * each}, ask(t, l, each))
			if i >= calls {
				require.Equal(t, limit.Result{RetryAfter: 3 * time.Second}, ask(t, l, 3*each))
			}
			size, err := s.StrLen(onlyKey(t, s))
			require.NoError(t, err)
			require.LessOrEqual(t, size, 2*calls*16)
			time.Sleep(time.Second)
		}
	})
}

func TestAllowOnAKnownKeyAllocatesNothing(t *testing.T) {
	modeltest.SkipUnderRace(t) // it empties pools at random
	const runs, batch = 100, 10
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		for _, n := range []int{1, 1e9} { // refused and allowed
			l, ctx := limiter(t, s, kind(n, time.Hour)), t.Context()
			ask(t, l, 1)
			// The average is rounded down, which hides only the doubling of a sliding window's buffer.
			assert.Zero(t, testing.AllocsPerRun(runs, func() {
				for range batch {
					_, _ = l.Allow(ctx, key)
				}
			}), n)
		}
	})
}

func TestEveryAllowedRequestIsHeardByAWatch(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		l := limiter(t, s, kind(10, time.Hour))
		ask(t, l, 1)
		watch := s.Watch(t.Context(), onlyKey(t, s))
		for range 3 {
			<-watch
			ask(t, l, 1)
			require.Len(t, watch, 1)
		}
	})
}

func TestStateOutlivesBeingReadAndCopied(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		l := limiter(t, s, kind(10, time.Hour))
		ask(t, l, 1)
		name := onlyKey(t, s)
		_, err := s.Copy(name, "copy", false)
		require.NoError(t, err)
		before, err := s.Get(name)
		require.NoError(t, err)
		kept := strings.Clone(before)
		ask(t, l, 1)
		assert.Equal(t, 7, ask(t, l, 1).Remaining)
		copied, err := s.Get("copy")
		require.NoError(t, err)
		assert.Equal(t, [2]string{kept, kept}, [2]string{before, copied})
	})
}

func TestRequestsWaitInTurnWithTransactions(t *testing.T) {
	eachKind(t, func(t *testing.T, s *kv.Store, kind recipetest.Kind) {
		l := limiter(t, s, kind(1000, time.Hour))
		ask(t, l, 1)
		name := onlyKey(t, s)
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				for i := range 20 {
					assert.NoError(t, s.Atomic([]string{name}, func(kv.Commands) error { time.Sleep(time.Microsecond); return nil }))
					ask(t, l, 1)
					_, err := l.Allow(t.Context(), strconv.Itoa(i))
					assert.NoError(t, err)
				}
			})
		}
		wg.Wait()
		assert.Equal(t, 1000-81, ask(t, l, 0).Remaining)
	})
}
