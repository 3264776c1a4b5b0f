package remote_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/remote"
)

func TestCluster(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	b := backendAt(t, nodes.URL())

	b.Run(t, "whole-store calls reach every master", func(t *testing.T, c kv.Commands) {
		var keys []string
		for i := range 2000 { // several pages of a scan on each
			keys = append(keys, "key:"+strconv.Itoa(i))
			require.NoError(t, c.Set(keys[i], "v"))
		}
		for _, node := range nodes {
			require.Positive(t, node.Client(t).DBSize(t.Context()).Val())
		}
		require.NoError(t, c.Set("other", "v"))
		assert.Equal(t, len(keys)+1, must(c.DBSize())(t))
		assert.ElementsMatch(t, keys, must(c.Keys("key:*"))(t))
		scanned := map[string]bool{}
		for key, err := range c.Scan("key:*") {
			require.NoError(t, err)
			scanned[key] = true
		}
		assert.Len(t, scanned, len(keys))

		require.NoError(t, c.FlushDB())
		for _, node := range nodes {
			assert.Zero(t, must(node.Client(t).DBSize(t.Context()).Result())(t))
		}
	})

	b.Run(t, "RandomKey", func(t *testing.T, c kv.Commands) {
		assert.Equal(t, kv.ErrNotFound, errOf(c.RandomKey()))
		for i, key := range onMaster {
			require.NoError(t, c.Set(key, "v"))
			require.EqualValues(t, 1, nodes[i].Client(t).DBSize(t.Context()).Val())
			eventually(t, "a pick of "+key, func() bool { return must(c.RandomKey())(t) == key })
		}
	})

	b.Run(t, "keys in different slots", func(t *testing.T, c kv.Commands) {
		for _, line := range []string{
			"DEL a b", "EXISTS a b", "MGET a b", "MSET a 1 b 2", "MSET a 1 b 2 EX 100", "MSETNX a 1 b 2",
			"RENAME a b", "RENAMENX a b", "COPY a b", "LMOVE a b LEFT LEFT", "BLMOVE a b LEFT LEFT 60",
			"BLPOP a b 60", "BZPOPMIN a b 60", "SMOVE a b m", "SUNION a b", "SINTERCARD 2 a b",
			"SDIFFSTORE a b", "ZUNIONSTORE a 1 b",
		} {
			_, err := must(kvtest.Parse(line))(t).Do(c)
			assert.ErrorIs(t, err, kv.ErrInvalid, line)
			assert.ErrorContains(t, err, "hash tag", line)
		}
		assert.Zero(t, must(c.DBSize())(t))
	})

	t.Run("slots are the server's", func(t *testing.T) {
		admin := nodes[0].Client(t)
		for _, key := range []string{"", "123456789", "{a}b", "a{b}{c}", "{}a", "a{}{b}", "{{a}}", "a{b", "a}b{", "}{a}", "\xff\x00é"} {
			assert.EqualValues(t, must(admin.ClusterKeySlot(t.Context(), key).Result())(t), remote.Slot(key), "%q", key)
		}
	})

	t.Run("a client that hides the cluster", func(t *testing.T) {
		c := wrap(t, struct{ redis.UniversalClient }{redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{nodes[0].Addr}})})
		for _, key := range onMaster {
			require.NoError(t, c.Set(key, "v"))
		}
		assert.ErrorContains(t, errOf(c.SUnion("a", "b")), "hash tag")
		for _, line := range []string{"KEYS *", "SCAN 0 MATCH *", "RANDOMKEY", "DBSIZE", "FLUSHDB"} {
			_, err := must(kvtest.Parse(line))(t).Do(c)
			assert.ErrorIs(t, err, kv.ErrInvalid, line)
		}
	})

	t.Run("URLs", func(t *testing.T) {
		seeds := "?addr=" + nodes[1].Addr + "&addr=" + nodes[2].Addr
		for _, rest := range []string{seeds, "/0" + seeds, "/0"} {
			c := dial(t, nodes.URL()+rest)
			for _, key := range onMaster {
				assert.NoError(t, c.Set(key, "v"), rest)
			}
		}
		assert.Error(t, errOf(remote.Dial(nodes.URL()+"/1")))
		assert.ErrorIs(t, errOf(remote.Dial(nodes.URL()+"/1"+seeds)), kv.ErrInvalid)
	})

	b.Run(t, "a slot on the move", func(t *testing.T, c kv.Commands) {
		ctx, key, from, to := t.Context(), "{f}moving", nodes[0].Client(t), nodes[1].Client(t)
		mark := func(node *redis.Client, state string, other *redis.Client) {
			require.NoError(t, node.Do(ctx, "CLUSTER", "SETSLOT", remote.Slot(key), state, other.ClusterMyID(ctx).Val()).Err())
		}
		mark(to, "IMPORTING", from)
		mark(from, "MIGRATING", to)
		assert.EqualValues(t, 1, must(c.Incr(key, expire.After(time.Hour)))(t))
		assert.EqualValues(t, 2, must(c.Incr(key))(t))
		mark(to, "NODE", to)
		mark(from, "NODE", to)
		assert.EqualValues(t, 3, must(c.Incr(key))(t))
		assert.Equal(t, "3", to.Get(ctx, key).Val())
	})

	b.Run(t, "a master that refuses", func(t *testing.T, c kv.Commands) {
		require.NoError(t, nodes[1].Client(t).Do(t.Context(), "ACL", "SETUSER", "default", "-flushdb", "-keys").Err())
		keys, err := c.Keys("*")
		assert.ErrorContains(t, err, "NOPERM")
		assert.Empty(t, keys)

		// Masters are asked in no fixed order, and the outcome is known if that one is first.
		for range 20 {
			for _, key := range onMaster {
				require.NoError(t, c.Set(key, "v"))
			}
			err := c.FlushDB()
			require.ErrorContains(t, err, "NOPERM")
			require.Equal(t, must(c.DBSize())(t) < len(onMaster), errors.Is(err, kv.ErrUnknownOutcome), err)
		}
	})
}
