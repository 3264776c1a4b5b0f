package keyspace

import (
	"context"
	"slices"
)

// A txn is the state of a transaction.
//
// A transaction is a Space of one shard, with a copy of the entry of each key
// that it holds, so commands run on it unchanged. Its entries are written back
// if it commits and forgotten if not. Objects are shared with the store, where
// nobody can reach them meanwhile: they are changed in place, and undone from
// the log.
type txn struct {
	claim
	slots []slot // by position in the shard
	log   []func()
	now   Deadline // its one reading of the clock, or 0
	wrote bool     // it made a writing call, and so waits for the journal
}

type slot struct {
	size            int64 // of the value at the start
	written, shrank bool
}

// now reads the clock. Within a transaction, time stands still.
func (s *Space) now() Deadline {
	if s.tx == nil {
		return s.clock.now()
	}
	if s.tx.now == 0 {
		s.tx.now = s.clock.now()
	}
	return s.tx.now
}

// Atomic runs fn on a Space that has only the given keys, which nobody else can
// use meanwhile. Unless fn returns nil, its writes are undone.
func (s *Space) Atomic(keys []string, fn func(tx *Space) error) (err error) {
	tx, err := s.begin(keys)
	if err != nil {
		return err
	}
	commit := false
	defer func() {
		if endErr := s.finish(tx, commit); err == nil {
			err = endErr
		}
	}()
	err = fn(tx)
	commit = err == nil
	return err
}

func (s *Space) begin(keys []string) (_ *Space, err error) {
	c := s.Look("ATOMIC", "")
	defer c.End(&err)
	if err := c.lockShardsOf(keys); err != nil {
		return nil, err
	}
	if err := c.check(keys); err != nil {
		return nil, err
	}
	all := new(struct { // one allocation
		space Space
		shard [1]shard
		txn   txn
	})
	t, sh := &all.txn, &all.shard[0]
	t.claim = claim{keys: slices.Clone(keys), exclusive: true}
	if err := c.queue(context.Background(), &t.claim); err != nil {
		c.withdraw(&t.claim)
		return nil, err
	}
	t.slots = make([]slot, len(t.places))
	for i := range t.places {
		c.Seek(t.places[i].name)
		e, _ := sh.insert(c.name)
		e.value, e.deadline, t.slots[i].size = c.Value(), c.Deadline(), c.Value().Size()
		sh.stamp = max(sh.stamp, c.at.shard.stamp)
	}
	t.grant()
	t.now, sh.private, sh.space, sh.bit = c.at.now, true, &all.space, 1
	all.space = Space{
		shards: all.shard[:], clock: s.clock, closed: s.closed, journal: s.journal,
		cap: s.cap, guarded: s.guarded, store: s, tx: t,
	}
	return &all.space, nil
}

// finish commits or undoes tx, and lets go of its keys.
func (s *Space) finish(tx *Space, commit bool) (err error) {
	t, private := tx.tx, &tx.shards[0]
	private.mu.Lock() // calls may still be at work on tx
	private.closed = true
	private.mu.Unlock()

	c := s.Look("ATOMIC", t.keys[0])
	defer c.End(&err)
	for i := len(t.log) - 1; !commit && i >= 0; i-- {
		t.log[i]()
	}
	c.lock(s.shardsOf(t.keys))
	defer c.withdraw(&t.claim)
	if err := c.check(nil); err != nil {
		return err
	}
	c.writes = commit && t.wrote
	c.at.now = max(t.now, start) // what was alive to tx still is
	for i, slot := range t.slots {
		c.Seek(t.places[i].name)
		c.Resized(c.Value().Size() - slot.size) // by changes in place
		if commit && slot.written {
			c.writeBack(private.entries.At(i))
		}
		if c.Exists() {
			c.at.file() // the sweeper may have passed it by
		}
	}
	sh := c.first()
	sh.hits, sh.misses, sh.published = sh.hits+private.hits, sh.misses+private.misses, sh.published+private.published
	if commit && c.Journaled() {
		sh.record = private.record
	}
	return nil
}

func (c *Call) writeBack(e *entry) {
	switch {
	case e.value.held == nil && c.Exists():
		c.drop()
	case e.value.held == nil:
		c.at.shard.signalWatchers(c.name) // it was written and deleted again
	case e.value != c.Value():
		c.hold(e.value)
		fallthrough
	default:
		c.setDeadline(e.deadline)
	}
}
