package kv_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/kv"
)

// beforeSync has hook called before each sync of a file.
func (d *durableStore) beforeSync(hook func() error) {
	d.disk.Intercept(func(op faultfs.Op) error {
		if op.Name == "Sync" {
			return hook()
		}
		return nil
	})
}

// stallSyncs holds up every sync until resume is called.
func (d *durableStore) stallSyncs() (resume func()) {
	resumed := make(chan struct{})
	d.beforeSync(func() error { <-resumed; return nil })
	resume = sync.OnceFunc(func() { close(resumed) })
	d.t.Cleanup(resume)
	return resume
}

func TestWritersWaitForTheSyncAndReadersDoNot(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		popped := inBackground(func() error {
			_, _, err := d.BLPop(t.Context(), "jobs")
			return err
		})
		resume := d.stallSyncs()
		calls := []<-chan error{popped}
		for _, call := range []func() error{
			func() error { return failure(d.RPush("jobs", "a", "b")) },
			func() error { return failure(d.SetNX("jobs", "loses")) },
			func() error {
				return d.Atomic([]string{"jobs"}, func(tx kv.Commands) error { return failure(tx.SetNX("jobs", "loses")) })
			},
		} {
			synctest.Wait()
			calls = append(calls, inBackground(call))
		}
		stillWaiting(t, calls...)
		assert.Equal(t, []string{"b"}, sure(d.LRange("jobs", 0, -1)))
		resume()
		for _, call := range calls {
			require.NoError(t, <-call)
		}
		assert.Equal(t, []string{"b"}, dumpOn(t, d.disk.AfterPowerCut(nil), dataDir)["jobs"].Sequence)
	})
}

func TestConcurrentWritersShareASync(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		var syncs atomic.Int64
		d.beforeSync(func() error {
			syncs.Add(1)
			time.Sleep(time.Millisecond)
			return nil
		})
		var wg sync.WaitGroup
		for range 50 {
			wg.Go(func() {
				n := sure(d.Incr("n"))
				assert.LessOrEqual(t, n, countIn(dumpOn(t, d.disk.AfterPowerCut(nil), dataDir), "n"))
			})
		}
		wg.Wait()
		assert.LessOrEqual(t, syncs.Load(), int64(2))
	})
}

func TestSyncEverySecondLosesAtMostASecond(t *testing.T) {
	const gap, perSecond = 50 * time.Millisecond, 20
	for _, syncTakes := range []time.Duration{0, 600 * time.Millisecond, 5 * time.Second} {
		runDurable(t, func(t *testing.T, d *durableStore) {
			d.beforeSync(func() error { time.Sleep(syncTakes); return nil })
			luck, start := rand.New(rand.NewPCG(3, 0)), time.Now()
			for range 100 {
				time.Sleep(gap)
				n := sure(d.Incr("n"))
				sure(d.Append("text", strings.Repeat("x", 200))) // so that a batch has many sectors
				for _, luck := range []*rand.Rand{nil, luck} {
					state := dumpOn(t, d.disk.AfterPowerCut(luck), dataDir)
					require.LessOrEqual(t, n-countIn(state, "n"), int64(perSecond), "a sync takes %v", syncTakes)
					require.Contains(t, []int{0, 200}, 200*int(countIn(state, "n"))-len(strings.Join(state["text"].Sequence, "")))
				}
			}
			if syncTakes == 0 {
				assert.Equal(t, 100*gap, time.Since(start))
				time.Sleep(time.Second)
				assert.EqualValues(t, 100, countIn(dumpOn(t, d.disk.AfterPowerCut(nil), dataDir), "n"))
			}
		}, kv.WithSync(kv.SyncEverySecond))
	}
}

func TestSyncEverySecondWaitsOnlyForALargeBacklog(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		resume := d.stallSyncs()
		require.NoError(t, resultNow(t, inBackground(func() error { return d.Set("batch", ballast) })))
		large := inBackground(func() error { return d.Set("large", strings.Repeat(ballast, 16)) })
		stillWaiting(t, large)
		resume()
		require.NoError(t, <-large)
	}, kv.WithSync(kv.SyncEverySecond))
}

func TestSyncEverySecondReportsAFailureInTheBackground(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		d.beforeSync(func() error { return errDisk })
		require.NoError(t, d.Set("k", "v"))
		time.Sleep(time.Second)
		d.disk.Intercept(nil)
		assert.ErrorIs(t, d.Set("k", "refused"), errDisk)
		assert.ErrorIs(t, d.Backup(backupDir), errDisk)
		assert.Equal(t, "v", sure(d.Get("k")))
		assert.ErrorIs(t, d.Close(), errDisk)
	}, kv.WithSync(kv.SyncEverySecond))
}

func TestEveryWriterOfAFailedSyncIsTold(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		d.beforeSync(func() error { time.Sleep(time.Millisecond); return errDisk })
		var wg sync.WaitGroup
		for i := range 9 {
			wg.Go(func() { assert.ErrorIs(t, d.Set(strconv.Itoa(i), "v"), kv.ErrUnknownOutcome) })
		}
		wg.Go(func() {
			time.Sleep(time.Nanosecond)
			assert.ErrorIs(t, failure(d.LPop("missing")), kv.ErrUnknownOutcome)
		})
		wg.Wait()
		assert.ErrorIs(t, d.Close(), errDisk)
	})
}

func TestAFailedBackupLeavesNothingAndCanBeRetried(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		require.NoError(t, d.Set("k", "old"))
		d.disk.Intercept(func(op faultfs.Op) error {
			if op.Name == "WriteAt" && strings.Contains(op.Path, snapshot2) {
				return errDisk
			}
			return nil
		})
		require.ErrorIs(t, d.Backup(backupDir), errDisk)
		assert.Empty(t, sure(d.disk.ReadDir(backupDir)))
		d.disk.Intercept(nil)
		require.NoError(t, d.Set("k", "new"))
		require.NoError(t, d.Backup(backupDir))
		assert.Equal(t, []string{"new"}, dumpOn(t, d.disk, backupDir)["k"].Sequence)
	})
}

func TestABusyWriterDoesNotStarveABackup(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		d.beforeSync(func() error { time.Sleep(time.Millisecond); return nil })
		backup := inBackground(func() error { return d.Backup(backupDir) })
		for range 20 {
			sure(d.Incr("n"))
		}
		require.NoError(t, <-backup)
		assert.Less(t, countIn(dumpOn(t, d.disk, backupDir), "n"), int64(10))
	})
}
