package remote_test

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
)

func TestWritesAcrossRestarts(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t, "--appendonly", "yes", "--appendfsync", "always")
	c := wrap(t, s.Client(t))

	var (
		wg       sync.WaitGroup
		outcomes sync.Map // by key
		written  atomic.Int64
		stop     atomic.Bool
	)
	finish := func() { stop.Store(true); wg.Wait() }
	defer finish()
	for w := range 4 {
		rules := []expire.Rule{expire.After(time.Hour)}[:w%2] // half of them run a script
		wg.Go(func() {
			for i := w; !stop.Load(); i += 4 {
				_, err := c.Incr(strconv.Itoa(i), rules...)
				if outcomes.Store(strconv.Itoa(i), err); err == nil {
					written.Add(1)
				}
			}
		})
	}
	progress := func() {
		goal := written.Load() + 50
		eventually(t, "writes to succeed", func() bool { return written.Load() > goal })
	}
	for range 3 {
		progress()
		require.NoError(t, s.Restart())
	}
	progress()
	finish()

	for key, outcome := range outcomes.Range {
		n := must(kv.CounterOf(c, key.(string)).Get())(t)
		switch err, _ := outcome.(error); {
		case err == nil:
			require.EqualValues(t, 1, n, "acknowledged")
		case errors.Is(err, kv.ErrUnknownOutcome):
			require.LessOrEqual(t, n, int64(1), err)
		default:
			require.Zero(t, n, err)
		}
	}
}

func TestServerThatIsDown(t *testing.T) {
	t.Parallel()
	s := redistest.Start(t)
	c := dial(t, s.URL()+"?dialer_retries=1")
	take := func() error { _, _, err := c.Take("stock", 0); return err }
	require.NoError(t, take())

	waiter := make(chan error)
	go func() { waiter <- errOf(kv.ListOf[string](c, "queue").BLPop(t.Context())) }()
	awaitBlocked(t, s, 1)
	s.Stop()
	assert.ErrorContains(t, <-waiter, `BLPOP "queue"`)

	err := take()
	assert.ErrorContains(t, err, `TAKE "stock"`)
	assert.NotErrorIs(t, err, kv.ErrUnknownOutcome, "it was never sent")

	require.NoError(t, s.Restart())
	eventually(t, "the script to be sent anew", func() bool { return take() == nil })
}

func TestSentinelFailover(t *testing.T) {
	t.Parallel()
	s := redistest.StartSentinel(t)
	c, replica := dial(t, s.URL()), s.Replica.Client(t)
	require.NoError(t, c.Set("before", "1"))
	eventually(t, "replication", func() bool { return replica.Exists(t.Context(), "before").Val() == 1 })

	s.Master.Stop()
	eventually(t, "the replica to take over", func() bool { return c.Set("after", "2") == nil })
	assert.Equal(t, map[string]string{"before": "1", "after": "2"}, must(c.MGet("before", "after"))(t))
}

func TestWritesFollowSlotsFromADeadMaster(t *testing.T) {
	t.Parallel()
	ctx, nodes := t.Context(), redistest.StartCluster(t, "--cluster-require-full-coverage", "no")
	c := wrap(t, redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{nodes[0].Addr}, ClusterStateReloadInterval: time.Hour}))
	require.NoError(t, c.Set(onMaster[2], "old"))

	dead := must(nodes[2].Client(t).ClusterMyID(ctx).Result())(t)
	nodes[2].Stop()
	for _, node := range nodes[:2] {
		require.NoError(t, node.Client(t).ClusterForget(ctx, dead).Err())
	}
	heir := nodes[0].Client(t)
	require.NoError(t, heir.ClusterAddSlots(ctx, int(heir.ClusterKeySlot(ctx, onMaster[2]).Val())).Err())
	eventually(t, "a write to reach the new master", func() bool { return c.Set(onMaster[2], "new") == nil })
	assert.Equal(t, "new", heir.Get(ctx, onMaster[2]).Val())
}
