package kv_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// diskScript is what a store does while its disk fails. A line is a command, a transaction of
// several, a backup, or closing and opening. The lines after the ballast run during a compaction.
var diskScript = []string{
	"RPUSH jobs a b c d",
	"SET wide " + strings.Repeat("w", 1500),
	"BLPOP jobs 1",
	"INCR from; DECR to; APPEND wide " + strings.Repeat("v", 700) + "; LPOP jobs",
	"SET ballast " + ballast,
	"DEL ballast",
	"HSET cart pen 2",
	"BLMOVE jobs doing LEFT RIGHT 1",
	"RENAME wide broad; ZADD rank 1 ada; SADD seen ada",
	"INCR from; DECR to",
	"BZPOPMIN rank 1",
	"APPEND broad " + strings.Repeat("u", 1100),
	"backup",
	"INCR from; DECR to",
	"reopen",
	"FLUSHDB",
	"SET last 1",
}

// A saga is diskScript, with the state after each number of its lines.
type saga struct {
	calls  [][]kvtest.Call
	states []kvtest.State
}

func newSaga(t *testing.T) *saga {
	s := storeFor(t)
	g := &saga{calls: make([][]kvtest.Call, len(diskScript)), states: []kvtest.State{{}}}
	for i, line := range diskScript {
		if line != "backup" && line != "reopen" {
			for command := range strings.SplitSeq(line, "; ") {
				g.calls[i] = append(g.calls[i], mustParse(t, command))
			}
			require.NoError(t, makeTogether(s, g.calls[i]))
		}
		g.states = append(g.states, kvtest.Dump(t, s))
	}
	return g
}

func makeTogether(s *kv.Store, calls []kvtest.Call) error {
	if len(calls) == 1 {
		return failure(calls[0].Do(s))
	}
	var keys []string
	for _, call := range calls {
		keys = append(keys, call.Keys...)
	}
	return s.Atomic(keys, func(tx kv.Commands) (err error) {
		for _, call := range calls {
			err = errors.Join(err, failure(call.Do(tx)))
		}
		return err
	})
}

// A playing is one run of a saga, on a fake clock.
type playing struct {
	*saga
	disk     *faultfs.FS
	acked    atomic.Int64 // lines
	backedUp atomic.Bool
}

// play runs the script up to the first write that fails, and returns every error. Each operation
// of the disk takes time, so that writes interleave with the compaction.
func (p *playing) play(t *testing.T, hook func(faultfs.Op) error) (reported error) {
	p.disk.Intercept(func(op faultfs.Op) error {
		time.Sleep(time.Millisecond + time.Duration(len(op.Path))) // no two goroutines wake together
		return hook(op)
	})
	s, err := openOn(p.disk, dataDir)
	for i := 0; i < len(diskScript) && err == nil; i++ {
		switch diskScript[i] {
		case "backup":
			time.Sleep(time.Second)
			reported = s.Backup(backupDir)
			p.backedUp.Store(reported == nil)
		case "reopen":
			if err = s.Close(); err == nil {
				s, err = openOn(p.disk, dataDir)
			}
		default:
			if err = makeTogether(s, p.calls[i]); err != nil {
				p.requireRefusals(t, s, err)
			}
		}
		if err == nil {
			p.acked.Add(1)
		}
	}
	if s != nil {
		err = errors.Join(err, s.Close())
	}
	return errors.Join(reported, err)
}

// requireRefusals checks a store whose write has just failed.
func (p *playing) requireRefusals(t *testing.T, s *kv.Store, failed error) {
	require.ErrorIs(t, failed, errDisk)
	want := p.states[p.acked.Load()]
	if errors.Is(failed, kv.ErrUnknownOutcome) {
		want = p.states[p.acked.Load()+1]
	}
	for _, err := range []error{
		s.Set("late", "v"),
		s.FlushDB(),
		s.Atomic([]string{"late"}, func(tx kv.Commands) error { return tx.Set("late", "v") }),
	} {
		require.ErrorIs(t, err, errDisk)
		require.NotErrorIs(t, err, kv.ErrUnknownOutcome)
	}
	require.True(t, assert.ObjectsAreEqual(want, kvtest.Dump(t, s)), "reads go on, and see no refused write")
	require.NoError(t, s.Atomic([]string{"late"}, func(tx kv.Commands) error { return failure(tx.Exists("late")) }))
	require.ErrorIs(t, s.Close(), errDisk)
}

// A wreck is a disk at the moment of a crash, with what had been acknowledged.
type wreck struct {
	where    string
	disk     *faultfs.FS
	acked    int64
	backedUp bool
}

func (p *playing) crash(where string) wreck {
	acked, backedUp := p.acked.Load(), p.backedUp.Load()
	return wreck{where, p.disk.AfterKill(), acked, backedUp}
}

// check opens a wreck after a kill, and after power cuts of which all but one keep some unsynced data.
func (g *saga) check(t *testing.T, w wreck, luck *rand.Rand, cuts int) {
	defer func() {
		if t.Failed() {
			t.Logf("%s, after %d lines", w.where, w.acked)
		}
	}()
	g.checkOn(t, w, w.disk.AfterPowerCut(nil))
	for range cuts - 1 {
		g.checkOn(t, w, w.disk.AfterPowerCut(luck))
	}
	g.checkOn(t, w, w.disk)
}

func (g *saga) checkOn(t *testing.T, w wreck, disk *faultfs.FS) {
	s, err := openOn(disk, dataDir)
	require.NoError(t, err)
	state := kvtest.Dump(t, s)
	allowed := g.states[w.acked:min(int(w.acked)+2, len(g.states))]
	require.True(t, slices.ContainsFunc(allowed, func(want kvtest.State) bool { return assert.ObjectsAreEqual(want, state) }),
		"the state is that before the line under way, or after it")

	// What has been recovered must be safe to build on.
	require.NoError(t, s.Set("next", "life"))
	state["next"] = kvtest.Entry{Kind: kv.KindString, Sequence: []string{"life"}}
	cut := disk.AfterPowerCut(nil)
	require.NoError(t, s.Close())
	require.True(t, assert.ObjectsAreEqual(state, dumpOn(t, cut, dataDir)), "a second crash loses nothing")

	if line := slices.Index(diskScript, "backup"); w.acked >= int64(line) {
		files, _ := disk.ReadDir(backupDir)
		if s, err = openOn(disk, backupDir); !w.backedUp && errors.Is(err, kv.ErrCorrupt) {
			return
		}
		require.NoError(t, err)
		if state := dumpAndClose(t, s); w.backedUp || slices.Contains(files, logName(2)) || len(state) > 0 {
			require.Equal(t, g.states[line], state, "the backup")
		}
	}
}

var errDisk = errors.New("the disk is full")

func TestACrashAtEachOperationKeepsWhatWasAcknowledged(t *testing.T) {
	g, luck := newSaga(t), rand.New(rand.NewPCG(1, 0))
	synctest.Test(t, func(t *testing.T) {
		p := &playing{saga: g, disk: faultfs.New()}
		var (
			mu     sync.Mutex
			wrecks []wreck
		)
		require.NoError(t, p.play(t, func(op faultfs.Op) error {
			mu.Lock()
			defer mu.Unlock()
			wrecks = append(wrecks, p.crash(fmt.Sprint("before ", op)))
			return nil
		}))
		require.Equal(t, []string{logName(2), snapshot2, logName(3)}, sure(p.disk.ReadDir(dataDir)))
		for _, w := range append(wrecks, p.crash("at the end")) {
			g.check(t, w, luck, 3)
		}
		t.Logf("%d operations", len(wrecks))
	})
}

func TestAFailureOfEachOperationIsReportedAndLosesNothing(t *testing.T) {
	g, luck := newSaga(t), rand.New(rand.NewPCG(2, 0))
	for nth, more := int64(1), true; more && !t.Failed(); nth++ {
		synctest.Test(t, func(t *testing.T) {
			var (
				count  atomic.Int64
				failed faultfs.Op
			)
			p := &playing{saga: g, disk: faultfs.New()}
			reported := p.play(t, func(op faultfs.Op) error {
				if count.Add(1) != nth {
					return nil
				}
				failed = op
				return errDisk
			})
			where := fmt.Sprint("after the failure of operation ", nth, failed)
			if more = count.Load() >= nth; more && failed.Name != "Close" { // closing after reading loses nothing
				require.ErrorIs(t, reported, errDisk, where)
			}
			require.NotErrorIs(t, reported, kv.ErrCorrupt, where)
			require.Zero(t, p.disk.InUse(), "files and locks left open %s", where)
			g.check(t, p.crash(where), luck, 1)
		})
	}
}
