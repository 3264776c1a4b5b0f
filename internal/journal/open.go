package journal

import "errors"

// Open locks a directory, which it makes if need be, passes each record there to apply, and returns
// the log that goes on from them. Unless all are sound it changes no file.
func Open(cfg Config, apply func(record []byte) error) (_ *Log, err error) {
	d, err := lockDir(cfg.FS, cfg.Dir)
	if err != nil {
		return nil, err
	}
	l := &Log{cfg: cfg, dir: d}
	l.idle.L = &l.mu
	if err := l.recover(apply); err != nil {
		if l.out != nil {
			err = errors.Join(err, l.out.file.Close())
		}
		return nil, errors.Join(err, d.lock.Close())
	}
	return l, nil
}

func (l *Log) recover(apply func([]byte) error) (err error) {
	if l.history, err = l.dir.survey(); err != nil {
		return err
	}
	if l.history.last == 0 {
		l.history = history{1, 1}
		if err := l.dir.start(1); err != nil {
			return err
		}
	}
	end, err := l.replay(apply)
	if err != nil {
		return err
	}
	l.logs = l.history.last - l.history.first + 1
	if l.out, err = l.dir.openLog(l.history.last, end); err != nil {
		return err
	}
	// What was read may have outlived a process, and yet not be on the disk. That includes the
	// latest seal.
	if l.logs > 1 {
		if err := l.dir.syncLog(l.history.last - 1); err != nil {
			return err
		}
	}
	if err := errors.Join(l.out.file.Truncate(end), l.out.file.Sync(), l.dir.fs.SyncDir(l.dir.path)); err != nil {
		return err
	}
	return l.dir.prune(l.history)
}

// survey returns the history that the directory should hold. It is zero if there is none.
func (d *dir) survey() (history, error) {
	names, err := d.list()
	var h history
	for _, n := range names {
		if n.ext == snapExt || n.ext == logExt {
			h.last = n.number
		}
		if n.ext == snapExt || h.first == 0 { // a first log that is not log 1 lacks its snapshot
			h.first = h.last
		}
	}
	return h, err
}

// replay reads up to the first log that is not sealed, makes that the last, and returns its end.
func (l *Log) replay(apply func([]byte) error) (end int64, err error) {
	for n := range l.history.files() {
		r, err := l.dir.read(n, apply)
		if err != nil {
			return 0, err
		}
		if l.stored += r.end; r.sealed {
			continue
		}
		if n.ext == snapExt {
			return 0, r.unsealed()
		}
		for later := n.number + 1; later <= l.history.last; later++ {
			next, err := l.dir.read(name{later, logExt}, func([]byte) error { return nil })
			if err != nil {
				return 0, err
			}
			if next.size > headLen {
				return 0, r.unsealed()
			}
		}
		l.history.last = n.number
		return r.end, nil
	}
	missing := reader{name: l.dir.pathOf(name{l.history.last + 1, logExt})}
	return 0, missing.corrupt("the file is missing")
}

func (r *reader) unsealed() error { return r.corrupt("the file is damaged or cut short") }
