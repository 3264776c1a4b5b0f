package redistest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// A Cluster is three masters, which hold a third of the slots each, in order.
type Cluster []*Server

// StartCluster starts a cluster, each node as [Start] does, and waits until it serves.
func StartCluster(t testing.TB, args ...string) Cluster {
	t.Helper()
	const masters, slots = 3, 1 << 14
	var (
		cluster Cluster
		admins  []*redis.Client
	)
	for i := range masters {
		s := Start(t, append([]string{"--cluster-enabled", "yes"}, args...)...)
		admin := s.Client(t)
		require.NoError(t, admin.Do(t.Context(), "CLUSTER", "SET-CONFIG-EPOCH", i+1).Err())
		require.NoError(t, admin.ClusterAddSlotsRange(t.Context(), i*slots/masters, (i+1)*slots/masters-1).Err())
		for _, other := range cluster {
			require.NoError(t, admin.Do(t.Context(), "CLUSTER", "MEET", host, other.port(), other.option("--cluster-port")).Err())
		}
		cluster, admins = append(cluster, s), append(admins, admin)
	}
	for _, admin := range admins {
		await(t, "the cluster to form", func() bool {
			return strings.Contains(admin.ClusterInfo(t.Context()).Val(), "cluster_state:ok")
		})
	}
	return cluster
}

// URL returns the URL of one node.
func (c Cluster) URL() string { return c[0].URL() }

// MasterName is what a [Sentinel] calls its master.
const MasterName = "main"

// A Sentinel is one sentinel, and the master and the replica that it watches.
type Sentinel struct {
	*Server
	Master, Replica *Server
}

// StartSentinel starts all three, and waits until the sentinel can fail over.
func StartSentinel(t testing.TB) Sentinel {
	t.Helper()
	master := Start(t, "--repl-diskless-sync-delay", "0")
	replica := Start(t, "--replicaof", host, master.port())
	admin := replica.Client(t)
	await(t, "the replica to catch up", func() bool {
		return strings.Contains(admin.Info(t.Context(), "replication").Val(), "master_link_status:up")
	})

	s := Sentinel{Start(t, "--sentinel"), master, replica}
	watcher := redis.NewSentinelClient(&redis.Options{Addr: s.Addr})
	defer watcher.Close()
	require.NoError(t, watcher.Monitor(t.Context(), MasterName, host, master.port(), "1").Err())
	require.NoError(t, watcher.Set(t.Context(), MasterName, "down-after-milliseconds", "2000").Err())
	await(t, "the sentinel to find the replica", func() bool {
		replicas := watcher.Replicas(t.Context(), MasterName).Val()
		return len(replicas) == 1 && replicas[0]["master-link-status"] == "ok"
	})
	return s
}

// URL returns the URL that reaches the master through the sentinel.
func (s Sentinel) URL() string { return s.Server.URL() + "?master_name=" + MasterName }

func (s *Server) port() string { return s.option("--port") }

func (s *Server) option(name string) string { return s.args[slices.Index(s.args, name)+1] }

func await(t testing.TB, what string, done func() bool) {
	t.Helper()
	require.Eventually(t, done, patience, 20*time.Millisecond, "waiting for "+what)
}
