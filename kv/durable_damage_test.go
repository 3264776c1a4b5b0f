package kv_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/faultfs"
	"github.com/quintet/quintet/kv"
)

const (
	headerLen = 16 // of a file, and of a frame
	snapshot2 = "quintet-0000000002.snapshot"
)

func logName(n int) string { return fmt.Sprintf("quintet-%010d.log", n) }

// An image is the files of a data directory.
type image map[string]string

func imageOf(disk *faultfs.FS) image {
	files := image{}
	for _, name := range sure(disk.ReadDir(dataDir)) {
		files[name] = disk.ReadFile(filepath.Join(dataDir, name))
	}
	return files
}

func (files image) disk() *faultfs.FS {
	disk := faultfs.New()
	for name, text := range files {
		disk.WriteFile(filepath.Join(dataDir, name), text)
	}
	return disk
}

func (files image) with(name, text string) image {
	files = maps.Clone(files)
	files[name] = text
	return files
}

func (files image) without(name string) image {
	files = maps.Clone(files)
	delete(files, name)
	return files
}

func (files image) flipped(name string, offset int) image {
	b := []byte(files[name])
	b[offset] ^= 1 << (offset % 8)
	return files.with(name, string(b))
}

// starts returns the offsets of a file's header and frames.
func (files image) starts(name string) []int {
	starts, b := []int{0}, []byte(files[name])
	for at := headerLen; at < len(b); at += headerLen + int(binary.LittleEndian.Uint32(b[at:])) {
		starts = append(starts, at)
	}
	return starts
}

func (files image) lastStart(name string) int { return slices.Max(files.starts(name)) }

// refusal returns the error of opening the files, which that must not change.
func (files image) refusal(t *testing.T) error {
	disk := files.disk()
	_, err := openOn(disk, dataDir)
	require.Error(t, err)
	require.Equal(t, files, imageOf(disk))
	require.EqualError(t, failure(openOn(disk, dataDir)), err.Error(), "the lock is released")
	return err
}

func (files image) requireCorrupt(t *testing.T, name string, offset int) {
	err := files.refusal(t)
	require.ErrorIs(t, err, kv.ErrCorrupt)
	require.ErrorContains(t, err, fmt.Sprintf("%s at offset %d:", filepath.Join(dataDir, name), offset))
}

func (files image) list(t *testing.T) string {
	return strings.Join(dumpOn(t, files.disk(), dataDir)["list"].Sequence, "")
}

// sampleImage returns a list, with a and b in snapshot 2, c and d in log 2, and e, f and g in log 3.
// There is also a temporary file.
func sampleImage(t *testing.T) (files image) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		for _, element := range strings.Split("abcdefg", "") {
			sure(d.RPush("list", element))
			switch element {
			case "b":
				d.compact()
			case "d":
				require.NoError(t, d.Backup(backupDir))
			}
		}
		files = imageOf(d.disk).with(logName(4)+".tmp", "unfinished")
	})
	require.Len(t, files, 4)
	return files
}

func TestATornRecordIsDropped(t *testing.T) {
	files, log := sampleImage(t), logName(3)
	for at := files.lastStart(log); at < len(files[log]); at++ {
		whole := files[log][:at]
		for _, torn := range []image{
			files.with(log, whole),
			files.with(log, whole+strings.Repeat("\xff", 999)),
			files.flipped(log, at),
		} {
			d := openDurable(t, torn.disk())
			sure(d.RPush("list", "h"))
			require.NoError(t, d.Close())
			require.Equal(t, "abcdefh", imageOf(d.disk).list(t), "torn at %d", at)
		}
	}
	assert.Equal(t, "abcdefg", files.with(log, files[log]+strings.Repeat("\x00", 999)).list(t))
}

func TestAFlippedBitBeforeTheLastRecordIsCorruption(t *testing.T) {
	files := sampleImage(t)
	for name, end := range map[string]int{
		snapshot2:  len(files[snapshot2]),
		logName(2): len(files[logName(2)]),
		logName(3): files.lastStart(logName(3)),
	} {
		start := 0
		for at := range end {
			if slices.Contains(files.starts(name), at) {
				start = at
			}
			files.flipped(name, at).requireCorrupt(t, name, start)
		}
	}
}

func TestASealedFileOfAnotherLengthIsCorruption(t *testing.T) {
	files := sampleImage(t)
	for _, name := range []string{snapshot2, logName(2)} {
		start := 0
		for at := range len(files[name]) {
			if slices.Contains(files.starts(name), at) {
				start = at
			}
			files.with(name, files[name][:at]).requireCorrupt(t, name, start)
		}
		files.with(name, files[name]+"\x00").requireCorrupt(t, name, len(files[name]))
	}
}

func TestAMissingFileIsCorruption(t *testing.T) {
	files := sampleImage(t)
	for _, name := range []string{snapshot2, logName(2), logName(3)} {
		files.without(name).requireCorrupt(t, name, 0)
	}
}

func headerOfVersion(version uint32) string {
	b := binary.LittleEndian.AppendUint32([]byte("quintet\n"), version)
	return string(binary.LittleEndian.AppendUint32(b, crc32.Checksum(b, crc32.MakeTable(crc32.Castagnoli))))
}

func TestANewerFormatIsRefused(t *testing.T) {
	files := sampleImage(t)
	for _, name := range []string{snapshot2, logName(2), logName(3)} {
		err := files.with(name, headerOfVersion(2)+files[name][headerLen:]).refusal(t)
		assert.ErrorIs(t, err, errors.ErrUnsupported)
		assert.NotErrorIs(t, err, kv.ErrCorrupt)
		assert.ErrorContains(t, err, name+" has format version 2")
	}
}

// salvage follows docs/durability.md until the files open.
func salvage(t *testing.T, files image) image {
	command := regexp.MustCompile(`printf '(.*)'`).FindSubmatch(sure(os.ReadFile("../docs/durability.md")))
	header := sure(strconv.Unquote(`"` + string(command[1]) + `"`))
	for range 3 {
		s, err := openOn(files.disk(), dataDir)
		if err == nil {
			require.NoError(t, s.Close())
			return files
		}
		named := regexp.MustCompile(`(quintet-\S+) at offset (\d+)`).FindStringSubmatch(err.Error())
		name, offset := named[1], sure(strconv.Atoi(named[2]))
		switch text := files[name]; {
		case offset == 0:
			files = files.with(name, header+text[min(len(header), len(text)):])
		case strings.HasSuffix(name, ".snapshot"):
			files = image{logName(1): text[:offset]}
		default:
			files = files.with(name, text[:offset])
			maps.DeleteFunc(files, func(other, _ string) bool { return strings.HasSuffix(other, ".log") && other > name })
		}
	}
	require.Fail(t, "the files do not open")
	return nil
}

func TestTheIntactPartCanBeRecovered(t *testing.T) {
	files := sampleImage(t)
	for name, wants := range map[string][]string{ // by the header or frame that is damaged
		snapshot2:  {"abcdefg", "", "ab"},
		logName(2): {"abcdefg", "ab", "abc", "abcd"},
		logName(3): {"abcdefg", "abcd", "abcde", "abcdef"},
	} {
		for i, start := range files.starts(name) {
			assert.Equal(t, wants[i], salvage(t, files.flipped(name, start+1)).list(t), "%s at %d", name, start)
		}
	}
	assert.Equal(t, "ab", salvage(t, files.without(logName(2))).list(t))
	assert.Equal(t, "abcd", salvage(t, files.without(logName(3))).list(t))
	assert.Equal(t, "abcd", salvage(t, files.with(logName(2), files[logName(2)]+"junk")).list(t))
}

func TestATruncatedSnapshotGivesItsFirstKeys(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		for _, key := range []string{"a", "b", "c"} {
			require.NoError(t, d.Set(key, ballast[:70<<10]))
		}
		want := dumpOn(t, d.disk.AfterKill(), dataDir)
		require.NoError(t, d.Backup(backupDir))
		files := image{snapshot2: d.disk.ReadFile(filepath.Join(backupDir, snapshot2))}
		got := dumpOn(t, salvage(t, files.flipped(snapshot2, 150<<10)).disk(), dataDir)
		assert.Len(t, got, 2)
		assert.Subset(t, want, got)
	})
}
