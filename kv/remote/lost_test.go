package remote_test

import (
	"context"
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
	"github.com/quintet/quintet/kv/lock"
	"github.com/quintet/quintet/kv/remote"
	"github.com/quintet/quintet/kv/seq"
)

const tag = "{lossy}"

// lossyClients are the kinds of go-redis client, each on its own servers and behind p.
var lossyClients = map[string]func(t *testing.T, p *proxy) redis.UniversalClient{
	"default": plainClient,
	"cluster": clusterClient,
	"cluster with retries on each node": func(t *testing.T, p *proxy) redis.UniversalClient {
		return redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{redistest.StartCluster(t)[0].Addr}, Dialer: p.dial, MaxRetries: 5})
	},
	"sentinel": func(t *testing.T, p *proxy) redis.UniversalClient {
		addrs := []string{redistest.StartSentinel(t).Addr}
		return redis.NewFailoverClient(&redis.FailoverOptions{MasterName: redistest.MasterName, SentinelAddrs: addrs, Dialer: p.dial})
	},
	"pipelining": func(t *testing.T, p *proxy) redis.UniversalClient {
		return must(closing(t, plainClient(t, p)).AutoPipeline())(t)
	},
	"pipelining, deferred": func(t *testing.T, p *proxy) redis.UniversalClient {
		return must(closing(t, plainClient(t, p)).AsyncAutoPipeline())(t)
	},
}

func plainClient(t *testing.T, p *proxy) redis.UniversalClient {
	return redis.NewClient(&redis.Options{Addr: redistest.Start(t).Addr, Dialer: p.dial})
}

func clusterClient(t *testing.T, p *proxy) redis.UniversalClient {
	return redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{redistest.StartCluster(t)[0].Addr}, Dialer: p.dial})
}

func TestLostReply(t *testing.T) {
	t.Parallel()
	for name, client := range lossyClients {
		parallel(t, name, func(t *testing.T) {
			p := newProxy(t)
			c := wrap(t, client(t, p))
			t.Run("no write is sent again", func(t *testing.T) { testEveryWriteIsSentOnce(t, p, c) })
			t.Run("a write takes effect once", func(t *testing.T) { testWritesTakeEffectOnce(t, p, c) })
			t.Run("a read is sent again", func(t *testing.T) {
				require.NoError(t, c.Set(tag, "v"))
				trap := p.drop(tag)
				assert.Equal(t, "v", must(c.Get(tag))(t))
				assert.EqualValues(t, 2, trap.runs.Load())
			})
		})
	}
}

func testEveryWriteIsSentOnce(t *testing.T, p *proxy, c *remote.Client) {
	g := kvtest.NewGenerator(1, kvtest.Options{Prefix: tag})
	for _, method := range g.Methods(kvtest.Writes) {
		marker := tag
		if method == "FlushDB" {
			marker = "FLUSHDB"
		}
		for lost, tries := 0, 0; lost < 3; tries++ {
			require.Less(t, tries, 200, "%s is never sent", method)
			trap, call := p.drop(marker), g.NextOf(method)
			if method == "GetEx" && strings.HasSuffix(call.String(), "KEEPTTL") {
				continue // a read
			}
			_, err := call.Do(c)
			if trap.runs.Load() == 0 {
				require.Error(t, err, call)
				require.NotErrorIs(t, err, kv.ErrUnknownOutcome, call)
				continue
			}
			require.ErrorIs(t, err, kv.ErrUnknownOutcome, call)
			require.EqualValues(t, 1, trap.runs.Load(), call)
			lost++
		}
	}
}

func testWritesTakeEffectOnce(t *testing.T, p *proxy, c *remote.Client) {
	ctx := t.Context()
	loses := func(key string, write func(key string) error) {
		t.Helper()
		p.drop(key)
		require.ErrorIs(t, write(key), kv.ErrUnknownOutcome, key)
	}

	loses("plain", func(key string) error { return errOf(c.Incr(key)) })
	assert.Equal(t, "1", must(c.Get("plain"))(t))

	loses("scripted", func(key string) error { return errOf(c.Incr(key, expire.After(time.Hour))) })
	assert.Equal(t, "1", must(c.Get("scripted"))(t))

	must(c.RPush("queue", "a", "b"))(t)
	loses("queue", func(key string) error { return errOf(kv.ListOf[string](c, key).BLPop(ctx)) })
	assert.Equal(t, []string{"b"}, must(c.LRange("queue", 0, -1))(t))

	for name, rule := range map[string]limit.Rule{
		"fixed":   limit.FixedWindow(5, time.Hour),
		"sliding": limit.SlidingWindow(5, time.Hour),
		"bucket":  limit.TokenBucket(1, time.Hour, 5),
	} {
		l := must(limit.New(c, name, rule))(t)
		loses("caller", func(key string) error { return errOf(l.Allow(ctx, key)) })
		assert.Equal(t, 4, must(l.AllowN(ctx, "caller", 0))(t).Remaining, name)
	}

	ids := must(seq.New(c, "ids"))(t)
	loses("ids", func(string) error { return errOf(ids.Next(ctx)) })
	assert.EqualValues(t, 2, must(ids.Next(ctx))(t), "one is skipped")

	mutex := lock.New(c, "mutex", time.Hour)
	loses("mutex", func(string) error { return errOf(mutex.TryAcquire(ctx)) })
	assert.NoError(t, errOf(mutex.TryAcquire(ctx)), "the lease that nobody holds is given back")
}

func TestReplyThatNeverComes(t *testing.T) {
	t.Parallel()
	s, p := redistest.Start(t), newProxy(t)

	t.Run("the client's time-out", func(t *testing.T) {
		c := wrap(t, redis.NewClient(&redis.Options{Addr: s.Addr, Dialer: p.dial, ReadTimeout: time.Second}))
		p.stall("timed")
		assert.ErrorIs(t, errOf(c.Incr("timed")), kv.ErrUnknownOutcome)
		assert.Equal(t, "1", must(c.Get("timed"))(t))
	})

	c := wrap(t, redis.NewClient(&redis.Options{Addr: s.Addr, Dialer: p.dial, ReadTimeout: -1}))
	// stalled returns c with a context that ends once a server has run a command on key.
	stalled := func(key string) kv.Commands {
		ctx, cancel := context.WithCancel(t.Context())
		trap := p.stall(key)
		go func() {
			defer cancel()
			for trap.runs.Load() == 0 && ctx.Err() == nil {
				time.Sleep(tick)
			}
		}()
		return c.WithContext(ctx)
	}
	t.Run("the context of a write", func(t *testing.T) {
		_, err := stalled("cut").Incr("cut")
		assert.ErrorIs(t, err, kv.ErrUnknownOutcome)
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, "1", must(c.Get("cut"))(t))
	})
	t.Run("the context of a read", func(t *testing.T) {
		assert.Equal(t, context.Canceled, errOf(stalled("cut").Get("cut")))
	})
}
