// Package faultfs is a file system in memory, for tests of what survives a failing disk, a kill
// or a power cut. It promises no more than POSIX does: a file's contents last once the file is
// synced, and its name once its directory is.
package faultfs

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/quintet/quintet/internal/journal"
)

// An Op is a call that is about to be made: a method of [journal.FS] or [journal.File], or
// Unlock, and the path that it is on.
type Op struct{ Name, Path string }

// An FS is a [journal.FS] for absolute paths. Make one with [New].
type FS struct {
	mu       sync.Mutex
	hook     func(Op) error
	names    entries   // as a process sees them
	durable  entries   // as the disk has them
	unsynced []entries // the changes between the two, in order; each is atomic
	locked   map[string]bool
	open     int
}

// entries maps paths to what they name. In a change, nil is a removal.
type entries map[string]*node

func (e entries) apply(change entries) {
	for path, n := range change {
		if e[path] = n; n == nil {
			delete(e, path)
		}
	}
}

// New returns an empty file system.
func New() *FS { return &FS{names: entries{}, durable: entries{}, locked: map[string]bool{}} }

// Intercept has hook called before each operation, with no lock held. If it returns an error,
// the operation fails with that. A write that fails is half done. A sync that fails loses its
// data as Linux does: it can still be read, but no later sync writes it.
func (f *FS) Intercept(hook func(Op) error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.hook = hook
}

// InUse counts the open files and the held locks.
func (f *FS) InUse() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.open + len(f.locked)
}

// always calls act under the lock, with the hook's verdict.
func (f *FS) always(op Op, act func(fault error) error) error {
	f.mu.Lock()
	hook := f.hook
	f.mu.Unlock()
	var err error
	if hook != nil {
		err = hook(op)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err = act(err); err != nil {
		return &fs.PathError{Op: op.Name, Path: op.Path, Err: err}
	}
	return nil
}

// do is always for an operation that does nothing if it fails.
func (f *FS) do(op Op, act func() error) error {
	return f.always(op, func(fault error) error {
		if fault != nil {
			return fault
		}
		return act()
	})
}

func (f *FS) change(change entries) {
	f.names.apply(change)
	f.unsynced = append(f.unsynced, change)
}

func isRoot(path string) bool { return filepath.Dir(path) == path }

func (f *FS) find(path string) error {
	if f.names[path] == nil && !isRoot(path) {
		return fs.ErrNotExist
	}
	return nil
}

// MkdirAll implements [journal.FS].
func (f *FS) MkdirAll(name string, _ fs.FileMode) error {
	return f.do(Op{"MkdirAll", name}, func() error {
		for path := name; f.find(path) != nil; path = filepath.Dir(path) {
			f.change(entries{path: new(node)})
		}
		return nil
	})
}

// ReadDir implements [journal.FS].
func (f *FS) ReadDir(name string) (names []string, err error) {
	err = f.do(Op{"ReadDir", name}, func() error {
		for path := range f.names {
			if filepath.Dir(path) == name {
				names = append(names, filepath.Base(path))
			}
		}
		return f.find(name)
	})
	slices.Sort(names)
	return names, err
}

// OpenFile implements [journal.FS].
func (f *FS) OpenFile(name string, flag int, _ fs.FileMode) (opened journal.File, err error) {
	err = f.do(Op{"OpenFile", name}, func() error {
		if flag&os.O_CREATE != 0 && f.names[name] == nil && f.find(filepath.Dir(name)) == nil {
			f.change(entries{name: new(node)})
		}
		if err := f.find(name); err != nil {
			return err
		}
		if flag&os.O_TRUNC != 0 {
			f.names[name].truncate(0)
		}
		f.open++
		opened = &file{fs: f, path: name, node: f.names[name]}
		return nil
	})
	return opened, err
}

// Rename implements [journal.FS], within one directory.
func (f *FS) Rename(from, to string) error {
	return f.do(Op{"Rename", from}, func() error {
		err := f.find(from)
		if err == nil {
			f.change(entries{from: nil, to: f.names[from]})
		}
		return err
	})
}

// Remove implements [journal.FS].
func (f *FS) Remove(name string) error {
	return f.do(Op{"Remove", name}, func() error {
		err := f.find(name)
		if err == nil {
			f.change(entries{name: nil})
		}
		return err
	})
}

// SyncDir implements [journal.FS].
func (f *FS) SyncDir(name string) error {
	return f.do(Op{"SyncDir", name}, func() error {
		f.unsynced = slices.DeleteFunc(f.unsynced, func(change entries) bool {
			for path := range change {
				if filepath.Dir(path) != name {
					return false
				}
			}
			f.durable.apply(change)
			return true
		})
		return f.find(name)
	})
}

// TryLock implements [journal.FS]. It makes no file.
func (f *FS) TryLock(name string) (held io.Closer, err error) {
	err = f.do(Op{"TryLock", name}, func() error {
		if !f.locked[name] {
			f.locked[name], held = true, lock{f, name}
		}
		return nil
	})
	return held, err
}

type lock struct {
	fs   *FS
	path string
}

func (l lock) Close() error {
	return l.fs.always(Op{"Unlock", l.path}, func(fault error) error {
		delete(l.fs.locked, l.path)
		return fault
	})
}
