package journal

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/quintet/quintet/internal/errs"
)

const (
	dirPerm  = 0o700
	filePerm = 0o600

	lockName = "quintet.lock"
	logExt   = ".log"
	snapExt  = ".snapshot"
	tempExt  = ".tmp"
)

var ownName = regexp.MustCompile(`^quintet-(\d{10})(\.log|\.snapshot)(\.tmp)?$`)

// A dir is a data directory that this process has locked.
type dir struct {
	fs   FS
	path string
	lock io.Closer
}

// lockDir makes the directory if it is missing.
func lockDir(fsys FS, path string) (*dir, error) {
	if path == "" {
		return nil, errs.Because(errs.ErrInvalid, "no directory given")
	}
	path, err := filepath.Abs(path) // the working directory may change
	if err != nil {
		return nil, err
	}
	if err := fsys.MkdirAll(path, dirPerm); err != nil {
		return nil, err
	}
	lock, err := fsys.TryLock(filepath.Join(path, lockName))
	if err != nil {
		return nil, err
	}
	if lock == nil {
		return nil, errs.Because(errs.ErrLocked, "another store has it open")
	}
	return &dir{fsys, path, lock}, nil
}

// start makes the first log of a directory. It syncs the path to it too, which whoever made that
// may not have lived to do.
func (d *dir) start(number int64) error {
	for path := d.path; filepath.Dir(path) != path; path = filepath.Dir(path) {
		if err := d.fs.SyncDir(filepath.Dir(path)); err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return d.createLog(number)
}

// A name is that of one of the journal's files.
type name struct {
	number int64
	ext    string
}

func (d *dir) pathOf(n name) string {
	return filepath.Join(d.path, fmt.Sprintf("quintet-%010d%s", n.number, n.ext))
}

// list returns the journal's files, and no others, by rising number.
func (d *dir) list() (names []name, err error) {
	all, err := d.fs.ReadDir(d.path)
	for _, file := range all {
		if m := ownName.FindStringSubmatch(file); m != nil {
			if number, _ := strconv.ParseInt(m[1], 10, 64); number > 0 {
				names = append(names, name{number, m[2] + m[3]})
			}
		}
	}
	return names, err
}

// A history is the files that matter: the logs from first to last, after the snapshot of the first's
// number. There is no snapshot before log 1.
type history struct{ first, last int64 }

func (h history) files() iter.Seq[name] {
	return func(yield func(name) bool) {
		more := h.first == 1 || yield(name{h.first, snapExt})
		for n := h.first; n <= h.last && more; n++ {
			more = yield(name{n, logExt})
		}
	}
}

func (h history) has(n name) bool {
	return n.ext == logExt && h.first <= n.number && n.number <= h.last || n.ext == snapExt && n.number == h.first
}

// prune removes the journal's files that are not part of h.
func (d *dir) prune(h history) error {
	names, err := d.list()
	for _, n := range names {
		if !h.has(n) {
			err = errors.Join(err, d.fs.Remove(d.pathOf(n)))
		}
	}
	return err
}

// read passes the records of a file to apply.
func (d *dir) read(n name, apply func([]byte) error) (*reader, error) {
	r := &reader{name: d.pathOf(n)}
	f, err := d.fs.OpenFile(r.name, os.O_RDONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, r.corrupt("the file is missing")
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if r.size, err = f.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	r.file = f
	return r, r.read(apply)
}

// create makes a file, which has its name only once all that fill writes is durable.
func (d *dir) create(n name, fill func(*writer) error) (size int64, err error) {
	path := d.pathOf(n)
	f, err := d.fs.OpenFile(path+tempExt, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, filePerm)
	if err != nil {
		return 0, err
	}
	w := &writer{f, headLen}
	if _, err = f.WriteAt(fileHeader(), 0); err == nil {
		err = fill(w)
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = d.fs.Rename(path+tempExt, path)
	}
	if err != nil {
		_ = d.fs.Remove(path + tempExt) // or else the next opener does
		return 0, err
	}
	return w.size, d.fs.SyncDir(d.path)
}

func (d *dir) createLog(number int64) error {
	_, err := d.create(name{number, logExt}, func(w *writer) error { return w.file.Sync() })
	return err
}

// openLog opens a log for appending at size.
func (d *dir) openLog(number, size int64) (*writer, error) {
	f, err := d.fs.OpenFile(d.pathOf(name{number, logExt}), os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return &writer{f, size}, nil
}

func (d *dir) syncLog(number int64) error {
	w, err := d.openLog(number, 0)
	if err != nil {
		return err
	}
	return errors.Join(w.file.Sync(), w.file.Close())
}

// A writer appends frames to a file.
type writer struct {
	file File
	size int64
}

// write appends blocks of frames and syncs them.
func (w *writer) write(blocks ...[]byte) (err error) {
	end := w.size
	for i := 0; i < len(blocks) && err == nil; i++ {
		stamp(blocks[i], end, w.size)
		_, err = w.file.WriteAt(blocks[i], end)
		end += int64(len(blocks[i]))
	}
	if err == nil {
		err = w.file.Sync()
	}
	if err != nil {
		// After a failed sync, Linux goes on serving data that it will never write. The next
		// opener must not build on that.
		return errors.Join(err, w.file.Truncate(w.size))
	}
	w.size = end
	return nil
}

func (w *writer) seal() error { return w.write(appendFrame(nil, nil)) }
