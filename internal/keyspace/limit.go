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
		return size + keySize(c.name)
	}
	return size - c.entry.value.Size()
}

// Reserve sets aside, until the call unlocks, the bytes that need returns for its write, which
// is to the key that need leaves it at. To make room it may unlock keys, which are those locked,
// or nil for the current one. It then asks again: so only what need has last seen still holds.
func (c *Call) Reserve(keys []string, need func() int64) error {
	for {
		n := need()
		if n <= 0 || !c.Guarded() || c.claimRoom(n) {
			return nil
		}
		if whole := n + c.Value().Size(); c.Capped() && whole > c.space.cap {
			return errs.Because(errs.ErrFull, "it would take %d bytes, and the cap is %d", whole, c.space.cap)
		}
		if keys == nil {
			keys = []string{c.name}
		}
		n = c.lacks(n)
		set := c.unlock()
		err := c.space.store.makeRoom(n, c.name)
		if c.lock(set); err == nil {
			err = c.admit(context.Background(), keys)
		}
		if err != nil {
			return err
		}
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
	if s.removals.backlogged() {
		return false
	}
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

// makeRoom waits for removals to be delivered, and frees n bytes if it can, sparing one key. No
// shard is locked.
func (s *Space) makeRoom(n int64, spared string) error {
	if err := s.removals.await(s.closed); err != nil {
		return err
	}
	s.sweepIfDue()
	for s.cap > 0 && s.used.Load()+n > s.cap {
		if !s.evict(spared) && s.used.Load()+n > s.cap {
			return errs.Because(errs.ErrFull, "%d more bytes would pass the cap of %d, and no key may be evicted", n, s.cap)
		}
	}
	return nil
}
