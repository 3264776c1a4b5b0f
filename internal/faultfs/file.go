package faultfs

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
)

const sectorLen = 512

// A sector is never changed once it is in a file, so copies of the file share it.
type sector [sectorLen]byte

var blank = new(sector)

type contents struct {
	sectors []*sector
	size    int64
}

func (c contents) clone() contents { return contents{slices.Clone(c.sectors), c.size} }

func (c *contents) resize(size int64) {
	n := int((size + sectorLen - 1) / sectorLen)
	for len(c.sectors) < n {
		c.sectors = append(c.sectors, blank)
	}
	if c.sectors = c.sectors[:n]; size < c.size && size%sectorLen != 0 {
		last := *c.sectors[n-1]
		clear(last[size%sectorLen:])
		c.sectors[n-1] = &last
	}
	c.size = size
}

// A node is a file or a directory.
type node struct {
	cached, stored contents
	dirty          []int64 // the sectors that the next sync writes
}

func (n *node) write(b []byte, offset int64) {
	n.cached.resize(max(n.cached.size, offset+int64(len(b))))
	for len(b) > 0 {
		i := offset / sectorLen
		s := *n.cached.sectors[i]
		copied := copy(s[offset%sectorLen:], b)
		n.cached.sectors[i], n.dirty = &s, append(n.dirty, i)
		b, offset = b[copied:], offset+int64(copied)
	}
}

func (n *node) truncate(size int64) {
	if size < n.cached.size {
		for i := size / sectorLen; i < int64(len(n.cached.sectors)); i++ {
			n.dirty = append(n.dirty, i)
		}
	}
	n.cached.resize(size)
}

// flush gives the stored file a size, and those of the dirty sectors that reach the disk.
func (n *node) flush(size int64, reaches func() bool) {
	n.stored.resize(max(n.stored.size, n.cached.size))
	for _, i := range n.dirty {
		if i < int64(len(n.cached.sectors)) && reaches() {
			n.stored.sectors[i] = n.cached.sectors[i]
		}
	}
	n.stored.resize(size)
	n.dirty = nil
}

// A file is an open node.
type file struct {
	fs     *FS
	path   string
	node   *node
	closed bool
}

func (f *file) always(name string, act func(fault error) error) error {
	return f.fs.always(Op{name, f.path}, func(fault error) error {
		if f.closed {
			return fs.ErrClosed
		}
		return act(fault)
	})
}

func (f *file) ReadAt(b []byte, offset int64) (n int, err error) {
	err = f.always("ReadAt", func(fault error) error {
		c := f.node.cached
		for fault == nil && n < len(b) && offset < c.size {
			rest := c.sectors[offset/sectorLen][offset%sectorLen:]
			copied := copy(b[n:], rest[:min(int64(len(rest)), c.size-offset)])
			n, offset = n+copied, offset+int64(copied)
		}
		return fault
	})
	if err == nil && n < len(b) {
		err = io.EOF
	}
	return n, err
}

func (f *file) WriteAt(b []byte, offset int64) (n int, err error) {
	err = f.always("WriteAt", func(fault error) error {
		if n = len(b); fault != nil {
			n /= 2
		}
		f.node.write(b[:n], offset)
		return fault
	})
	return n, err
}

// Seek only finds the end.
func (f *file) Seek(offset int64, whence int) (size int64, err error) {
	err = f.always("Seek", func(fault error) error {
		if offset != 0 || whence != io.SeekEnd {
			return errors.ErrUnsupported
		}
		size = f.node.cached.size
		return fault
	})
	return size, err
}

func (f *file) Truncate(size int64) error {
	return f.always("Truncate", func(fault error) error {
		if fault == nil {
			f.node.truncate(size)
		}
		return fault
	})
}

func (f *file) Sync() error {
	return f.always("Sync", func(fault error) error {
		f.node.flush(f.node.cached.size, func() bool { return fault == nil })
		return fault
	})
}

func (f *file) Close() error {
	return f.always("Close", func(fault error) error {
		f.closed = true
		f.fs.open--
		return fault
	})
}

// ReadFile returns the contents of a file that exists. It is no operation to the hook.
func (f *FS) ReadFile(name string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.names[name].cached
	b := make([]byte, 0, len(c.sectors)*sectorLen)
	for _, s := range c.sectors {
		b = append(b, s[:]...)
	}
	return string(b[:c.size])
}

// WriteFile puts a file and its directories durably in place. It is no operation to the hook.
func (f *FS) WriteFile(name, text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	n := new(node)
	n.write([]byte(text), 0)
	n.stored, n.dirty = n.cached.clone(), nil
	for path := name; !isRoot(path); path, n = filepath.Dir(path), new(node) {
		f.names[path], f.durable[path] = n, n
	}
}
