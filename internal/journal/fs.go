package journal

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

// An FS is what a journal needs of a file system. Tests give it one that fails.
type FS interface {
	MkdirAll(name string, perm fs.FileMode) error
	// ReadDir returns the names in a directory, sorted.
	ReadDir(name string) ([]string, error)
	OpenFile(name string, flag int, perm fs.FileMode) (File, error)
	Rename(from, to string) error
	Remove(name string) error
	// SyncDir makes the creation, renaming and removal of a directory's files durable.
	SyncDir(name string) error
	// TryLock returns nil and no error if another holds the lock.
	TryLock(name string) (io.Closer, error)
}

// A File is part of an [os.File].
type File interface {
	io.ReaderAt
	io.WriterAt
	io.Seeker
	io.Closer
	Truncate(size int64) error
	Sync() error
}

// OS is the operating system's [FS].
var OS FS = osFS{}

type osFS struct{}

func (osFS) MkdirAll(name string, perm fs.FileMode) error { return os.MkdirAll(name, perm) }
func (osFS) Rename(from, to string) error                 { return os.Rename(from, to) }
func (osFS) Remove(name string) error                     { return os.Remove(name) }

func (osFS) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	return os.OpenFile(name, flag, perm)
}

func (osFS) ReadDir(name string) (names []string, err error) {
	entries, err := os.ReadDir(name)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names, err
}

func (osFS) SyncDir(name string) error {
	if runtime.GOOS == "windows" { // it has no such call, and NTFS logs its directories
		return nil
	}
	dir, err := os.Open(name)
	if err != nil {
		return err
	}
	defer dir.Close()
	err = dir.Sync()
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) { // nor have some file systems
		return nil
	}
	return err
}

func (osFS) TryLock(name string) (io.Closer, error) {
	lock := flock.New(name, flock.SetPermissions(filePerm))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return lock, nil
}
