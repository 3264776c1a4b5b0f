package kv_test

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
)

var openOn = backend.OpenOn.(func(journal.FS, string, ...kv.Option) (*kv.Store, error))

// The directories that tests use on a simulated disk.
var (
	dataDir   = sure(filepath.Abs("/srv/app/data"))
	backupDir = sure(filepath.Abs("/mnt/backup"))
)

// ballast is enough that deleting it starts a compaction.
var ballast = strings.Repeat("x", 1<<20+64<<10)

// A durableStore is a store on a simulated disk, which is closed when its test ends.
type durableStore struct {
	*kv.Store
	t    *testing.T
	disk *faultfs.FS
	opts []kv.Option
}

func openDurable(t *testing.T, disk *faultfs.FS, opts ...kv.Option) *durableStore {
	d := &durableStore{sure(openOn(disk, dataDir, opts...)), t, disk, opts}
	t.Cleanup(func() { assert.NoError(t, d.Close()) })
	return d
}

// runDurable runs test on a fake clock, with an empty store.
func runDurable(t *testing.T, test func(*testing.T, *durableStore), opts ...kv.Option) {
	synctest.Test(t, func(t *testing.T) { test(t, openDurable(t, faultfs.New(), opts...)) })
}

// reopenAfter closes the store and cuts the power for a while.
func (d *durableStore) reopenAfter(pause time.Duration) {
	require.NoError(d.t, d.Close())
	time.Sleep(pause)
	d.disk = d.disk.AfterPowerCut(nil)
	d.Store = sure(openOn(d.disk, dataDir, d.opts...))
}

func (d *durableStore) startCompaction() {
	require.NoError(d.t, d.Set("ballast", ballast))
	sure(d.Del("ballast"))
}

// compact needs a fake clock.
func (d *durableStore) compact() {
	before := d.files()
	d.startCompaction()
	time.Sleep(time.Second)
	require.NotContains(d.t, d.files(), before[0])
}

func (d *durableStore) files() []string { return sure(d.disk.ReadDir(dataDir)) }

// dumpOn returns what a directory holds.
func dumpOn(t *testing.T, disk *faultfs.FS, dir string) kvtest.State {
	s, err := openOn(disk, dir)
	require.NoError(t, err)
	return dumpAndClose(t, s)
}

func dumpAndClose(t *testing.T, s *kv.Store) kvtest.State {
	state := kvtest.Dump(t, s)
	require.NoError(t, s.Close())
	return state
}

func forEachPolicy(t *testing.T, test func(*testing.T, kv.SyncPolicy)) {
	t.Run("SyncAlways", func(t *testing.T) { test(t, kv.SyncAlways) })
	t.Run("SyncEverySecond", func(t *testing.T) { test(t, kv.SyncEverySecond) })
}

func TestRecordedAnswersAcrossReopening(t *testing.T) {
	forEachPolicy(t, func(t *testing.T, policy kv.SyncPolicy) {
		luck := rand.New(rand.NewPCG(uint64(policy), 0))
		var d *durableStore
		kvtest.RunCases(t, kvtest.Backend{
			FakeClock: true,
			Atomic:    policy == kv.SyncEverySecond,
			New: func(t *testing.T) kv.Commands {
				d = openDurable(t, faultfs.New(), kv.WithSync(policy))
				return d.Store
			},
			Reopen: func(*testing.T, kv.Commands) kv.Commands {
				if luck.IntN(3) == 0 {
					d.reopenAfter(0)
				}
				return d.Store
			},
		})
	})
}

func TestHandlesAndRecipesOnADurableStore(t *testing.T) {
	b := kvtest.Backend{FakeClock: true, New: func(t *testing.T) kv.Commands {
		d := openDurable(t, faultfs.New())
		t.Cleanup(func() { // whatever the test has left must also be on disk
			assert.Equal(t, kvtest.Dump(t, d), dumpOn(t, d.disk.AfterPowerCut(nil), dataDir))
		})
		return d.Store
	}}
	kvtest.RunHandles(t, b)
	kvtest.RunTextHandles(t, b)
	recipetest.Run(t, b)
}

func TestReopeningAfterRandomCallsGivesTheSameState(t *testing.T) {
	for name, c := range map[string]struct {
		calls kvtest.Options
		opts  []kv.Option
	}{
		"commands":  {},
		"handles":   {calls: kvtest.Options{Handles: true}},
		"long keys": {kvtest.Options{Prefix: strings.Repeat("long:", 10)}, []kv.Option{kv.WithSync(kv.SyncEverySecond)}},
		"evicting":  {opts: []kv.Option{kv.WithMaxMemory(4<<10, kv.EvictExpiring)}},
	} {
		t.Run(name, func(t *testing.T) {
			runDurable(t, func(t *testing.T, d *durableStore) {
				g := kvtest.NewGenerator(uint64(len(name)), c.calls)
				for round := range 40 {
					makeRandomCalls(t, g, d.Store)
					time.Sleep(300 * time.Millisecond)
					want := kvtest.Dump(t, d)
					if round%10 == 9 {
						dir := filepath.Join(backupDir, strconv.Itoa(round))
						require.NoError(t, d.Backup(dir))
						require.Equal(t, want, dumpOn(t, d.disk.AfterPowerCut(nil), dir), "backup in round %d", round)
					}
					d.reopenAfter(0)
					require.Equal(t, want, kvtest.Dump(t, d), "round %d", round)
				}
			}, c.opts...)
		})
	}
}

// makeRandomCalls makes some calls alone, some in a transaction, and some in one that fails.
func makeRandomCalls(t *testing.T, g *kvtest.Generator, s *kv.Store) {
	some := func(c kv.Commands) {
		for range 20 {
			_, _ = g.Next().Do(c)
		}
	}
	some(s)
	commit(t, s, g.Keys(), some)
	abandon(t, s, g.Keys(), false, some)
}

func TestADeadlineRunsOnWhileTheStoreIsClosed(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		require.NoError(t, d.Set("k", "v", expire.After(30*time.Second)))
		d.reopenAfter(20 * time.Second)
		time.Sleep(10*time.Second - 1)
		assert.Equal(t, "v", sure(d.Get("k")))
		time.Sleep(time.Nanosecond)
		assert.ErrorIs(t, failure(d.Get("k")), kv.ErrNotFound)
	})
}

func TestAnOlderValueDoesNotReturnWhenTheNewerLapses(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		require.NoError(t, d.Set("k", "old"))
		require.NoError(t, d.Set("k", "new", expire.After(5*time.Second)))
		d.reopenAfter(10 * time.Second)
		assert.ErrorIs(t, failure(d.Get("k")), kv.ErrNotFound)
	})
}

func TestReplayDoesNotReadTheClock(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		for _, key := range []string{"kept", "reused"} {
			sure(d.RPush(key, "a"))
			sure(d.Expire(key, time.Second))
			sure(d.RPush(key, "b"))
		}
		sure(d.Persist("kept"))
		d.reopenAfter(time.Hour)
		sure(d.SAdd("reused", "c"))
		d.reopenAfter(time.Hour)
		assert.Equal(t, []string{"a", "b"}, sure(d.LRange("kept", 0, -1)))
		assert.Equal(t, []string{"c"}, sure(d.SMembers("reused")))
	})
}

func TestAKeyThatLapsedWhileClosedIsReportedOnce(t *testing.T) {
	removed := make(chan string, 9)
	runDurable(t, func(t *testing.T, d *durableStore) {
		require.NoError(t, d.Set("k", "v", expire.After(time.Minute)))
		for range 2 {
			d.reopenAfter(time.Hour)
			time.Sleep(time.Second)
		}
	}, kv.WithOnRemove(func(r kv.Removal) { removed <- r.Key }))
	require.Len(t, removed, 1)
	assert.Equal(t, "k", <-removed)
}

func TestAWriteDuringCompactionWins(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		require.NoError(t, d.Set("k", "old"))
		resume := make(chan struct{})
		d.disk.Intercept(func(op faultfs.Op) error {
			if op.Name == "ReadAt" {
				<-resume
			}
			return nil
		})
		d.startCompaction()
		synctest.Wait()
		require.Contains(t, d.files(), "quintet-0000000002.snapshot.tmp")
		require.NoError(t, d.Set("k", "new"))
		close(resume)
		d.reopenAfter(0)
		assert.Equal(t, []string{"quintet-0000000002.log", "quintet-0000000002.snapshot"}, d.files())
		assert.Equal(t, "new", sure(d.Get("k")))
	})
}
