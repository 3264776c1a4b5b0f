package remote_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/remote"
)

type popResult struct {
	value string
	err   error
}

// startPop starts a blocking pop, and returns a function that waits for its result.
func startPop(ctx context.Context, t *testing.T, c kv.Commands, key string) func() popResult {
	done := make(chan popResult, 1)
	go func() {
		_, value, err := c.BLPop(ctx, key)
		done <- popResult{value, err}
	}()
	return func() (r popResult) {
		t.Helper()
		select {
		case r = <-done:
		case <-time.After(patience):
			t.Fatalf("the pop of %q does not end", key)
		}
		return r
	}
}

func awaitWaiters(t *testing.T, c *remote.Client, n int) {
	t.Helper()
	eventually(t, "pops to wait", func() bool { _, waiters := c.Waiting(); return waiters == n })
}

func TestPopsEnd(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t)
	// Of two pops of one key, one is at the server and one is in line.
	check := func(ctx context.Context, c *remote.Client, on kv.Commands, end func(), want error) {
		t.Helper()
		first, second := startPop(ctx, t, on, "queue"), startPop(ctx, t, on, "queue")
		awaitWaiters(t, c, 2)
		awaitBlocked(t, s, 1)
		end()
		assert.ErrorIs(t, first().err, want)
		assert.ErrorIs(t, second().err, want)
		lines, _ := c.Waiting()
		assert.Zero(t, lines)
	}
	c := dial(t, s.URL())

	ctx, cancel := context.WithCancel(t.Context())
	check(ctx, c, c, cancel, context.Canceled)

	ctx, cancel = context.WithCancel(t.Context())
	check(t.Context(), c, c.WithContext(ctx), cancel, context.Canceled)

	check(t.Context(), c, c, func() { assert.NoError(t, c.Close()) }, kv.ErrClosed)
}

func TestPopWithAnEndedContextTakesNothing(t *testing.T) {
	t.Parallel()
	c := dial(t, redistest.Start(t).URL())
	must(c.RPush("queue", "a"))(t)
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	assert.Equal(t, popResult{err: context.DeadlineExceeded}, startPop(ctx, t, c, "queue")())
	assert.Equal(t, 1, must(c.LLen("queue"))(t))
}

func TestWaitEndsWhenTheKeyTakesAnotherKind(t *testing.T) {
	t.Parallel()
	c := dial(t, redistest.Start(t).URL())
	pop := startPop(t.Context(), t, c, "queue")
	awaitWaiters(t, c, 1)
	require.NoError(t, c.Set("queue", "text"))
	assert.ErrorIs(t, pop().err, kv.ErrWrongType)
}

func TestWaitersAreServedInOrder(t *testing.T) {
	t.Parallel()
	c := dial(t, redistest.Start(t).URL())
	values := []string{"a", "b", "c", "d", "e"}
	var pops []func() popResult
	for i := range values {
		ctx, cancel := context.WithCancel(t.Context())
		quitter := startPop(ctx, t, c, "queue")
		awaitWaiters(t, c, i+1)
		pops = append(pops, startPop(t.Context(), t, c, "queue"))
		awaitWaiters(t, c, i+2)
		cancel()
		require.Equal(t, context.Canceled, quitter().err)
	}
	must(c.RPush("queue", values...))(t)
	for i, pop := range pops {
		assert.Equal(t, popResult{value: values[i]}, pop())
	}
}

// With ContextTimeoutEnabled, go-redis hangs up at the deadline of any context that it is shown.
func TestNoElementIsLostToAnEndingContext(t *testing.T) {
	t.Parallel()
	c := wrap(t, redis.NewClient(&redis.Options{Addr: redistest.Start(t).Addr, ContextTimeoutEnabled: true, PoolSize: 64}))
	brief := func() time.Duration { return rand.N(3 * time.Millisecond) }
	var wg sync.WaitGroup
	for w := range 20 {
		queue := kv.ListOf[string](c, strconv.Itoa(w))
		wg.Go(func() {
			for i := range 150 {
				var pushing sync.WaitGroup
				pushing.Go(func() {
					time.Sleep(brief())
					assert.NoError(t, errOf(queue.RPush(strconv.Itoa(i))))
				})
				ctx, cancel := context.WithTimeout(t.Context(), brief())
				value, err := queue.BLPop(ctx)
				cancel()
				pushing.Wait()
				held, _ := queue.LPopN(2)
				if err == nil {
					held = append(held, value)
				} else {
					assert.Equal(t, context.DeadlineExceeded, err)
				}
				assert.Equal(t, []string{strconv.Itoa(i)}, held, "delivered or queued, but not both")
			}
		})
	}
	wg.Wait()
}

func TestWaitersLeaveConnectionsForOthers(t *testing.T) {
	t.Parallel()
	const waiters = 100
	for name, tc := range map[string]struct {
		options    redis.Options
		keys       int
		mostBlocks func(poolSize int) int
	}{
		"one key":          {redis.Options{}, 1, func(int) int { return 1 }},
		"a key each":       {redis.Options{}, waiters, func(n int) int { return n / 4 }},
		"one connection":   {redis.Options{PoolSize: 1}, waiters, func(int) int { return 0 }},
		"few active":       {redis.Options{PoolSize: 8, MaxActiveConns: 8}, waiters, func(int) int { return 2 }},
		"a short time-out": {redis.Options{ReadTimeout: 999 * time.Millisecond}, 1, func(int) int { return 0 }},
	} {
		parallel(t, name, func(t *testing.T) {
			s := redistest.Start(t)
			tc.options.Addr = s.Addr
			rdb := redis.NewClient(&tc.options)
			c := wrap(t, rdb)
			var pops []func() popResult
			for i := range waiters {
				pops = append(pops, startPop(t.Context(), t, c, strconv.Itoa(i%tc.keys)))
			}
			awaitWaiters(t, c, waiters)
			for range 50 {
				time.Sleep(tick)
				must(c.Incr("bystander"))(t)
				require.LessOrEqual(t, blocked(t, rdb), tc.mostBlocks(rdb.Options().PoolSize))
			}
			for i := range waiters {
				must(c.RPush(strconv.Itoa(i%tc.keys), "job"))(t)
			}
			for _, pop := range pops {
				require.Equal(t, popResult{value: "job"}, pop())
			}
		})
	}
}

// blocked returns how many connections are blocked on a server.
func blocked(t *testing.T, rdb *redis.Client) int {
	return must(strconv.Atoi(rdb.InfoMap(t.Context(), "clients").Item("Clients", "blocked_clients")))(t)
}

func awaitBlocked(t *testing.T, s *redistest.Server, n int) {
	t.Helper()
	admin := s.Client(t)
	eventually(t, "pops to block", func() bool { return blocked(t, admin) >= n })
}
