package keyspace

import (
	"context"

	"github.com/quintet/quintet/internal/errs"
)

// Guarded reports whether a write must Reserve before it adds anything.
func (c *Call) Guarded() bool { return c.space.guarded }

// Capped reports whether sizes must include what Go values point to.
func (c *Call) Capped() bool { return c.space.cap > 0 }

// Need returns how much the store grows if the current key gets a value of the given size.
func (c *Call) Need(size int64) int64 {
	if !c.Exists() {
		return size + keySize(len(c.name))
	}
	return size - c.at.entry.value.Size()
}

// Reserve sets aside, until the call unlocks, the bytes that need returns for its write, which
// is to the key that need leaves it at. To make room it may unlock keys, which are those locked,
// or nil for the current one. It then asks again: so only what need has last seen still holds.
func (c *Call) Reserve(keys []string, need func() int64) error {
	s := c.space.store
	for waited := false; ; waited = true {
		n := need()
		if n <= 0 || !c.Guarded() || (waited || !s.removals.backlogged()) && c.claimRoom(n) {
			return nil
		}
		if whole := n + c.Value().Size(); c.Capped() && whole > s.cap {
			return errs.Because(errs.ErrFull, "it would take %d bytes, and the cap is %d", whole, s.cap)
		}
		if keys == nil {
			keys = []string{c.name}
		}
		if c.Undoable() { // any other call settles as it unlocks, and then lacks all of n
			n = c.lacks(n)
		}
		set := c.unlock()
		taken, err := s.makeRoom(n, keys)
		if c.lock(set); c.first().closed {
			s.used.Add(-taken)
		} else {
			c.first().published += taken
		}
		if err == nil {
			err = c.admit(context.Background(), keys)
		}
		if err != nil {
			return err
		}
		c.counts = 0 // its hit or miss has been counted
		c.Seek(c.name)
	}
}

// ReserveFor is Reserve for giving the current key a value of the given size.
func (c *Call) ReserveFor(size int64) error {
	if !c.Guarded() {
		return nil
	}
	return c.Reserve(nil, func() int64 { return c.Need(size) })
}

// lacks returns what must be added to the store's used for the call to grow by n. A transaction
// keeps what it has reserved to its end, and may use again what it has freed.
func (c *Call) lacks(n int64) int64 { return n + c.first().bytes - c.first().published }

// claimRoom publishes growth ahead of time. Settling corrects it.
func (c *Call) claimRoom(n int64) bool {
	s := c.space.store
	for n = c.lacks(n); n > 0 && s.cap > 0; {
		used := s.used.Load()
		if used+n > s.cap {
			return false
		}
		if s.used.CompareAndSwap(used, used+n) {
			c.first().published += n
			break
		}
	}
	return true
}

// makeRoom waits for removals to be delivered, and frees n bytes if it can, sparing keys. No shard
// is locked. What it evicts for, it first adds to used and then returns as taken: otherwise smaller
// writes could fill the room as fast as it is made.
func (s *Space) makeRoom(n int64, keys []string) (taken int64, _ error) {
	if err := s.removals.await(s.closed); err != nil {
		return 0, err
	}
	if s.sweepIfDue(); s.cap == 0 || s.fits(n) {
		return 0, nil
	}
	var buf [4]uint64
	if spared := spare(buf[:0], keys); s.evicts && s.mayFree(n, spared) && s.evict(spared) {
		s.used.Add(n)
		for more := true; more; more = s.evict(spared) {
			if s.fits(0) {
				return n, nil
			}
		}
		s.used.Add(-n)
	}
	if s.fits(n) {
		return 0, nil
	}
	return 0, errs.Because(errs.ErrFull, "%d more bytes would pass the cap of %d, and too little may be evicted", n, s.cap)
}

func (s *Space) fits(n int64) bool { return s.used.Load()+n <= s.cap }
