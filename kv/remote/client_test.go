package remote_test

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
	"github.com/quintet/quintet/kv/remote"
)

// everyCallFails requires each method of c to fail with want, where its arguments are valid.
func everyCallFails(t *testing.T, c kv.Commands, want error) {
	t.Helper()
	g := kvtest.NewGenerator(1, kvtest.Options{})
	for _, method := range g.Methods(0) {
		var err error
		for try := 0; try < 50 && !errors.Is(err, want); try++ {
			_, err = g.NextOf(method).Do(c)
			require.Error(t, err, method)
			require.NotErrorIs(t, err, kv.ErrUnknownOutcome, method)
		}
		require.ErrorIs(t, err, want, method)
	}
}

func TestClose(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t)
	rdb := s.Client(t)

	dialed := dial(t, s.URL()+"?client_name=dialed")
	connected := func() bool { return strings.Contains(rdb.ClientList(t.Context()).Val(), "name=dialed") }
	require.True(t, connected())
	bound := dialed.WithContext(t.Context())
	require.NoError(t, dialed.Close())
	everyCallFails(t, bound, kv.ErrClosed)
	eventually(t, "Dial's connections to close", func() bool { return !connected() })

	lent := remote.New(rdb)
	require.NoError(t, lent.Close())
	everyCallFails(t, lent, kv.ErrClosed)
	assert.NoError(t, rdb.Ping(t.Context()).Err(), "the caller's client stays open")

	require.NoError(t, rdb.Close())
	everyCallFails(t, remote.New(rdb), kv.ErrClosed)
}

func TestWithContext(t *testing.T) {
	t.Parallel()
	c := dial(t, redistest.Start(t).URL())
	ctx, cancel := context.WithCancel(t.Context())
	bound := c.WithContext(ctx)
	require.NoError(t, bound.Set("k", "v"))

	cancel()
	everyCallFails(t, bound, context.Canceled)
	assert.Equal(t, []string{"k"}, must(c.Keys("*"))(t))
	assert.Equal(t, "v", must(bound.WithContext(context.Background()).Get("k"))(t))
}

func TestRingIsRefused(t *testing.T) {
	t.Parallel()
	c := wrap(t, redis.NewRing(&redis.RingOptions{Addrs: map[string]string{"only": redistest.Start(t).Addr}}))
	everyCallFails(t, c, kv.ErrInvalid)
	assert.ErrorContains(t, c.Set("k", "v"), "Ring")
}

func TestWrappedClientOfOneServer(t *testing.T) {
	t.Parallel()
	c := wrap(t, struct{ redis.UniversalClient }{redistest.Start(t).Client(t)})
	pop := startPop(t.Context(), t, c, "queue")
	awaitWaiters(t, c, 1)
	must(c.RPush("queue", "a", "b"))(t)
	assert.Equal(t, popResult{value: "a"}, pop())
	assert.Equal(t, "queue", must(c.RandomKey())(t))
}

func TestFullServer(t *testing.T) {
	t.Parallel()
	c := dial(t, redistest.Start(t, "--maxmemory", "1").URL())
	assert.ErrorIs(t, c.Set("k", "v"), kv.ErrFull)
	assert.ErrorIs(t, errOf(c.Incr("k", expire.After(time.Hour))), kv.ErrFull)
	assert.ErrorIs(t, errOf(must(limit.New(c, "l", limit.FixedWindow(1, time.Hour)))(t).Allow(t.Context(), "k")), kv.ErrFull)
	assert.Zero(t, must(c.DBSize())(t))
}

func TestEdges(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t)
	b := backendAt(t, s.URL())

	b.Run(t, "a type that kv lacks", func(t *testing.T, c kv.Commands) {
		require.NoError(t, s.Client(t).Do(t.Context(), "XADD", "k", "*", "f", "v").Err())
		_, err := c.Type("k")
		assert.ErrorIs(t, err, kv.ErrWrongType)
		assert.ErrorContains(t, err, "stream")
	})

	b.Run(t, "deadlines", func(t *testing.T, c kv.Commands) {
		require.NoError(t, c.Set("k", "v", expire.After(math.MaxInt64)))
		assert.Greater(t, must(c.TTL("k"))(t), math.MaxInt64-time.Hour)
		require.NoError(t, c.Set("k", "v", expire.At(time.Unix(1<<60, 0))))
		assert.Equal(t, time.Duration(math.MaxInt64), must(c.TTL("k"))(t))

		at := time.Date(2100, time.May, 1, 0, 0, 0, 0, time.UTC)
		must(c.ExpireAt("k", at.Add(1999*time.Microsecond)))(t)
		assert.Equal(t, time.Millisecond, must(c.ExpireTime("k"))(t).Sub(at))
		assert.NoError(t, c.Set("k", "v", expire.After(time.Nanosecond)), "it must not round to 0")
	})

	b.Run(t, "an index beyond 32 bits", func(t *testing.T, c kv.Commands) {
		must(c.RPush("k", "a"))(t)
		for _, index := range []int{math.MinInt, math.MaxInt, math.MaxInt/2 + 1} {
			assert.ErrorIs(t, c.LSet("k", index, "b"), kv.ErrOutOfRange)
		}
	})

	b.Run(t, "more arguments than Lua can unpack", func(t *testing.T, c kv.Commands) {
		values := map[string]string{}
		for i := range 10_000 {
			values[strconv.Itoa(i)] = "v"
		}
		assert.True(t, must(c.MSetNX(values, expire.After(time.Hour)))(t))
		assert.Equal(t, len(values), must(c.DBSize())(t))
	})
}
