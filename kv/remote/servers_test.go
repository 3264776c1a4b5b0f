package remote_test

import (
	"flag"
	"io"
	"os"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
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
	redis.SetLogger(&logged)
	os.Exit(m.Run())
}

func dial(t *testing.T, url string) *remote.Client {
	t.Helper()
	c, err := remote.Dial(url)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	return c
}

// closing closes c when t ends, if the test has not.
func closing[C io.Closer](t *testing.T, c C) C {
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// wrap returns a Client on rdb, and closes both when t ends.
func wrap(t *testing.T, rdb redis.UniversalClient) *remote.Client {
	return closing(t, remote.New(closing(t, rdb)))
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	require.Eventually(t, done, patience, tick, "waiting for "+what)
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

// onMaster holds a key that belongs on each master of a cluster.
var onMaster = [...]string{"b", "c", "a"}
