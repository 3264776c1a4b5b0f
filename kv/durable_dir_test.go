package kv_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// openReal returns a store on the real disk, which is closed when t ends.
func openReal(t *testing.T, dir string) *kv.Store {
	s, err := kv.Open(dir)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func TestADirectoryHasOneStoreAtATime(t *testing.T) {
	dir := t.TempDir()
	s := openReal(t, dir)
	assert.ErrorIs(t, failure(kv.Open(dir)), kv.ErrLocked)
	assert.ErrorIs(t, s.Backup(dir), kv.ErrLocked)
	require.NoError(t, s.Set("k", "v"))
	require.NoError(t, s.Close())
	assert.Equal(t, "v", sure(openReal(t, dir).Get("k")))
}

func TestOpenRefusesBadArguments(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	assert.ErrorIs(t, failure(kv.Open("")), kv.ErrInvalid)
	assert.ErrorIs(t, failure(kv.Open(file, kv.WithSync(9))), kv.ErrInvalid)
	assert.NoDirExists(t, file)
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	assert.ErrorAs(t, failure(kv.Open(file)), new(*fs.PathError))
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	root := filepath.Join(t.TempDir(), "new")
	require.NoError(t, openReal(t, filepath.Join(root, "data")).Backup(filepath.Join(root, "backup")))
	modes := map[string]int{}
	require.NoError(t, filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		modes[info.Mode().String()]++
		return err
	}))
	assert.Equal(t, map[string]int{"drwx------": 3, "-rw-------": 6}, modes)
}

func TestAStoreStaysPutWhenTheWorkingDirectoryChanges(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	s := openReal(t, "data")
	t.Chdir(t.TempDir())
	require.NoError(t, s.Set("k", ballast))
	sure(s.Del("k"))
	require.NoError(t, s.Close())
	assert.FileExists(t, filepath.Join(dir, "data", snapshot2))
	assert.NoFileExists(t, filepath.Join(dir, "data", logName(1)))
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	others := image{}
	for _, name := range []string{
		"notes.tmp", "app.log", "quintet-1.log", logName(0), logName(1) + ".bak", "old-" + logName(1),
	} {
		others[name] = "mine"
	}
	synctest.Test(t, func(t *testing.T) {
		d := openDurable(t, others.with(snapshot2+".tmp", "the store's").disk())
		assert.Equal(t, others, imageOf(d.disk).without(logName(1)))
		d.startCompaction()
		d.reopenAfter(0)
		assert.Equal(t, others, imageOf(d.disk).without(logName(2)).without(snapshot2))
	})
}

// diskUse lets compaction finish first.
func (d *durableStore) diskUse() (bytes int) {
	synctest.Wait()
	for _, text := range imageOf(d.disk) {
		bytes += len(text)
	}
	return bytes
}

func TestDiskUseFollowsLiveData(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		for i := range 600 {
			require.NoError(t, d.Set(strconv.Itoa(i%100), ballast[:32<<10]))
			if i%50 == 49 {
				require.LessOrEqual(t, d.diskUse(), int(1<<20+d.Stats().Bytes*3/2+1<<10))
			}
		}
		d.reopenAfter(0)
		assert.Equal(t, 100, sure(d.DBSize()))
		require.NoError(t, d.FlushDB())
		assert.Less(t, d.diskUse(), 100)
	})
}

func TestALongKeyIsNotRepeatedForEachElement(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		key := ballast[:100<<10]
		sure(d.RPush(key, strings.Split("abcdefgh", "")...))
		d.compact()
		assert.Less(t, d.diskUse(), 2*len(key))
	})
}

func TestBackupsDoNotPileUpLogs(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		for i := range 50 {
			sure(d.Incr("n"))
			require.NoError(t, d.Backup(filepath.Join(backupDir, strconv.Itoa(i))))
			synctest.Wait()
			require.Less(t, len(d.files()), 20)
		}
		d.reopenAfter(0)
		assert.Equal(t, "50", sure(d.Get("n")))
	})
}

func TestBackupRefusals(t *testing.T) {
	assert.ErrorIs(t, storeFor(t).Backup(t.TempDir()), kv.ErrInvalid)
	runDurable(t, func(t *testing.T, d *durableStore) {
		assert.ErrorIs(t, d.Backup(""), kv.ErrInvalid)
		require.NoError(t, d.Set("k", "first"))
		require.NoError(t, d.Backup(backupDir))
		require.NoError(t, d.Set("k", "second"))
		assert.ErrorIs(t, d.Backup(backupDir), kv.ErrInvalid)
		assert.Equal(t, []string{"first"}, dumpOn(t, d.disk, backupDir)["k"].Sequence)

		files, other := imageOf(d.disk), filepath.Join(backupDir, "other")
		d.disk.WriteFile(filepath.Join(dataDir, logName(1)), files[logName(1)][:headerLen])
		assert.ErrorIs(t, d.Backup(other), kv.ErrCorrupt)
		assert.Empty(t, sure(d.disk.ReadDir(other)))

		require.NoError(t, d.Close())
		assert.ErrorIs(t, d.Backup(other), kv.ErrClosed)
	})
}

func TestABackupIsOneInstant(t *testing.T) {
	const writers = 4
	d := openDurable(t, faultfs.New())
	var (
		wg    sync.WaitGroup
		acked [writers]atomic.Int64
	)
	// Each writer counts up in its key a and then in its key b, and also in c and the total at once.
	step := func(w int) {
		name := strconv.Itoa(w)
		sure(d.Incr("a" + name))
		sure(d.Incr("b" + name))
		assert.NoError(t, d.Atomic([]string{"c" + name, "total"}, func(tx kv.Commands) error {
			sure(tx.Incr("c" + name))
			return failure(tx.Incr("total"))
		}))
		acked[w].Add(1)
	}
	d.disk.Intercept(func(op faultfs.Op) error {
		if strings.HasPrefix(op.Path, backupDir) { // writers go on throughout
			step(0)
		}
		runtime.Gosched()
		return nil
	})
	var stop atomic.Bool
	defer wg.Wait()
	defer stop.Store(true)
	for w := 1; w < writers; w++ {
		wg.Go(func() {
			for !stop.Load() {
				step(w)
			}
		})
	}
	for round := range 10 {
		var least [writers]int64
		for w := range least {
			least[w] = acked[w].Load()
		}
		dir := filepath.Join(backupDir, strconv.Itoa(round))
		require.NoError(t, d.Backup(dir))
		state, sum := dumpOn(t, d.disk.AfterPowerCut(nil), dir), int64(0)
		for w := range writers {
			name := strconv.Itoa(w)
			a, b, c := countIn(state, "a"+name), countIn(state, "b"+name), countIn(state, "c"+name)
			assert.True(t, least[w] <= c && c <= b && b <= a && a <= c+1, "at least %d: %d, %d, %d", least[w], a, b, c)
			sum += c
		}
		assert.Equal(t, sum, countIn(state, "total"))
	}
}

func countIn(state kvtest.State, key string) int64 {
	if e, ok := state[key]; ok {
		return sure(strconv.ParseInt(e.Sequence[0], 10, 64))
	}
	return 0
}
