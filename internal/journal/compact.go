package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/quintet/quintet/internal/errs"
)

// The files are compacted once they hold minWaste bytes more than one and a half times the live
// data, or backups have left more than maxLogs. Writers are slowed while they hold maxWaste more
// than six times.
const (
	maxLogs  = 16
	minWaste = 1 << 20
	maxWaste = 256 << 20
)

// review starts a compaction if one is due.
func (l *Log) review() {
	live := l.cfg.Live()
	l.behind = l.compacting && l.stored > maxWaste+6*live
	due := l.stored > minWaste+live+live/2 || l.logs > maxLogs
	if !due || l.compacting || l.closed || l.Err() != nil {
		return
	}
	l.compacting = true
	l.background.Go(func() {
		l.fail(l.compact())
		l.mu.Lock()
		defer l.mu.Unlock()
		l.compacting = false
		l.review()
	})
}

// Review starts a compaction if one is due. The log does so itself after every write.
func (l *Log) Review() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.review()
}

func (l *Log) compact() error {
	l.rewriting.Lock()
	defer l.rewriting.Unlock()
	old, size, err := l.rotate()
	if err != nil {
		return err
	}
	left, err := l.snapshot(old, l.dir, l.history.last)
	if err != nil {
		return err
	}
	l.history.first = l.history.last
	l.mu.Lock()
	l.stored, l.logs = l.stored+left-size, 1
	l.mu.Unlock()
	return l.dir.prune(l.history)
}

// rotate starts a new log, and returns the history before it and the size of that.
func (l *Log) rotate() (old history, size int64, err error) {
	old = l.history
	if err := l.Err(); err != nil {
		return old, 0, err
	}
	if err := l.dir.createLog(old.last + 1); err != nil {
		return old, 0, err
	}
	next, err := l.dir.openLog(old.last+1, headLen)
	if err != nil {
		return old, 0, err
	}
	l.history.last++
	l.mu.Lock()
	defer l.mu.Unlock()
	l.logs++
	for l.next = next; l.next != nil; {
		l.advance()
	}
	return old, l.sealed, l.Err()
}

// snapshot writes the state that the sealed history h leads to, as a file in d.
func (l *Log) snapshot(h history, d *dir, number int64) (size int64, err error) {
	read := func(apply func([]byte) error) error {
		for n := range h.files() {
			if r, err := l.dir.read(n, yielding(apply)); err != nil {
				return err
			} else if !r.sealed {
				return r.unsealed()
			}
		}
		return nil
	}
	return d.create(name{number, snapExt}, func(w *writer) error {
		var frames []byte
		// Syncing as it goes keeps the log's own syncs from waiting for all of it at the end.
		err := l.cfg.Squash(read, yielding(func(record []byte) (err error) {
			if frames = appendFrame(frames, record); len(frames) > batchLen {
				frames, err = frames[:0], w.write(frames)
			}
			return err
		}))
		if err != nil {
			return err
		}
		return w.write(appendFrame(frames, nil))
	})
}

// yielding returns visit, made to give up its processor about once a millisecond. A sync keeps
// another while it lasts, so on two cores a user's call would otherwise wait for one of them.
func yielding(visit func(record []byte) error) func([]byte) error {
	const stint = 256 << 10
	done := 0
	return func(record []byte) error {
		if done += len(record); done > stint {
			done = 0
			runtime.Gosched()
		}
		return visit(record)
	}
}

// Backup writes the state after every record appended so far to a directory that holds no journal.
func (l *Log) Backup(path string) (err error) {
	l.mu.Lock()
	if l.closed {
		l.mu.Unlock()
		return errs.Because(errs.ErrClosed, "the store is closed")
	}
	l.background.Add(1)
	l.mu.Unlock()
	defer l.background.Done()

	d, err := lockDir(l.cfg.FS, path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.lock.Close()) }()
	if h, err := d.survey(); err != nil {
		return err
	} else if h.last > 0 {
		return fmt.Errorf("%w: the directory holds a store already (%w)", errs.ErrInvalid, fs.ErrExist)
	}

	l.rewriting.Lock()
	defer l.rewriting.Unlock()
	old, _, err := l.rotate()
	if err != nil {
		return err
	}
	// With the log first, a backup that is cut short opens as damaged, not as empty.
	const number = 2
	if err = d.start(number); err == nil {
		_, err = l.snapshot(old, d, number)
	}
	if err != nil {
		err = errors.Join(err, d.prune(history{}))
	}
	return err
}
