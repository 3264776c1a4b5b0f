package remote_test

import (
	"flag"
	"os"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv/remote"
)

const (
	patience = 30 * time.Second // for what must happen
	tick     = 5 * time.Millisecond
)

func TestMain(m *testing.M) {
	// The tests mostly wait for servers, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "8")
	logging.Disable()
	os.Exit(m.Run())
}

func dial(t *testing.T, url string) *remote.Client {
	t.Helper()
	c, err := remote.Dial(url)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	return c
}

// wrap returns a Client on rdb, and closes both when t ends.
func wrap(t *testing.T, rdb redis.UniversalClient) *remote.Client {
	c := remote.New(rdb)
	t.Cleanup(func() {
		assert.NoError(t, c.Close())
		_ = rdb.Close()
	})
	return c
}

// parallel runs test as a parallel subtest.
func parallel(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		test(t)
	})
}

// onServerAndCluster runs test on a new server and on a new cluster.
func onServerAndCluster(t *testing.T, test func(t *testing.T, url string)) {
	t.Parallel()
	parallel(t, "server", func(t *testing.T) { test(t, redistest.Start(t).URL()) })
	parallel(t, "cluster", func(t *testing.T) { test(t, redistest.StartCluster(t).URL()) })
}

// must returns a result that came with no error: must(c.Get(key))(t).
func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return v
	}
}

func errOf[T any](_ T, err error) error { return err }
