package kv

import (
	"fmt"

	"github.com/quintet/quintet/internal/durable"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/journal"
)

// Open returns the durable store in dir, which it makes if need be. All data is also in memory, so
// reads are as fast as with [New]. By default a write that has returned survives a power cut; see
// [WithSync]. Typed handles store text, as under [WithTextValues].
//
// A directory that another store has open is [ErrLocked]. Damaged data is [ErrCorrupt], and data
// from a later release is [errors.ErrUnsupported]; neither is touched. When the disk fails, the
// writes under way return [ErrUnknownOutcome], and later ones are refused until the store is
// reopened. O(n) in the size of the data.
func Open(dir string, opts ...Option) (*Store, error) { return open(journal.OS, dir, opts...) }

func open(fs journal.FS, dir string, opts ...Option) (s *Store, err error) {
	cfg, err := configure(opts)
	if err == nil {
		s = &Store{text: true}
		s.space, err = durable.Open(cfg.space, journal.Config{FS: fs, Dir: dir, Lazy: cfg.sync == SyncEverySecond})
	}
	if err != nil {
		return nil, fmt.Errorf("kv: Open %q: %w", dir, err)
	}
	return s, nil
}

// Backup writes a copy of a durable store, as it is at one instant of the call, to dir, where [Open]
// can read it. Writers go on meanwhile. A directory that already holds a store is [ErrInvalid], or
// [ErrLocked] while that is open. A store made by [New] is [ErrInvalid]. O(n) in the size of the data.
func (s *Store) Backup(dir string) error {
	if log := s.space.Journal(); log != nil {
		return errs.Key("Backup", dir, log.Backup(dir))
	}
	return errs.Key("Backup", dir, errs.Because(ErrInvalid, "the store is not durable; make it with Open"))
}
