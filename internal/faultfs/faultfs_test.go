package faultfs_test

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/internal/journal"
)

const missing = "(missing)"

var (
	root = string(filepath.Separator)
	dir  = filepath.Join(root, "dir")
	path = filepath.Join(dir, "file")
)

// written returns a file system with an unsynced directory, file and text.
func written(t *testing.T, text string) (*faultfs.FS, journal.File) {
	disk := faultfs.New()
	require.NoError(t, disk.MkdirAll(dir, 0))
	f, err := disk.OpenFile(path, os.O_CREATE, 0)
	require.NoError(t, err)
	_, err = f.WriteAt([]byte(text), 0)
	require.NoError(t, err)
	return disk, f
}

func syncNames(t *testing.T, disk *faultfs.FS) {
	require.NoError(t, errors.Join(disk.SyncDir(root), disk.SyncDir(dir)))
}

func read(t *testing.T, disk *faultfs.FS) string {
	f, err := disk.OpenFile(path, os.O_RDONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return missing
	}
	require.NoError(t, err)
	text, err := io.ReadAll(io.NewSectionReader(f, 0, 1<<20))
	require.NoError(t, err)
	return string(text)
}

func TestOnlyWhatIsSyncedOutlastsAPowerCut(t *testing.T) {
	disk, f := written(t, "text")
	assert.Equal(t, "text", read(t, disk.AfterKill()))
	for _, step := range []struct {
		err  func() error
		want string
	}{
		{func() error { return disk.SyncDir(dir) }, missing},
		{func() error { return disk.SyncDir(root) }, ""},
		{f.Sync, "text"},
		{func() error { return f.Truncate(2) }, "text"},
		{f.Sync, "te"},
		{func() error { return disk.Rename(path, path+"2") }, "te"},
		{func() error { return disk.SyncDir(dir) }, missing},
	} {
		require.NoError(t, step.err())
		assert.Equal(t, step.want, read(t, disk.AfterKill().AfterPowerCut(nil)))
	}
}

func TestSectorsSurviveInAnyOrder(t *testing.T) {
	x, hole := strings.Repeat("x", 512), strings.Repeat("\x00", 512)
	disk, _ := written(t, x+x)
	syncNames(t, disk)
	luck, seen := rand.New(rand.NewPCG(1, 0)), map[string]bool{}
	for range 100 {
		seen[read(t, disk.AfterPowerCut(luck))] = true
	}
	for _, want := range []string{"", x + x, x + hole, hole + x} {
		assert.True(t, seen[want])
	}
}

func TestAFailedWriteIsHalfDoneAndAFailedSyncIsForgotten(t *testing.T) {
	disk, f := written(t, "")
	syncNames(t, disk)
	disk.Intercept(func(faultfs.Op) error { return assert.AnError })
	_, err := f.WriteAt([]byte("text"), 0)
	require.ErrorIs(t, err, assert.AnError)
	require.ErrorIs(t, f.Sync(), assert.AnError)
	disk.Intercept(nil)
	require.NoError(t, f.Sync())
	assert.Equal(t, "te", read(t, disk))
	assert.Equal(t, "\x00\x00", read(t, disk.AfterPowerCut(nil)))
}
