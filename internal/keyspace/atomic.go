package keyspace

import (
	"context"
	"slices"
	"sync/atomic"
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
	now   *atomic.Uint64 // its one Deadline for now, shared with transactions inside it
}

type slot struct{ written, shrank bool }

func (t *txn) wrote(c *Call) { t.slots[c.pos].written = true }

// now reads the clock. Within a transaction, time stands still.
func (s *Space) now() Deadline {
	if s.tx == nil {
		return s.clock.now()
	}
	if s.tx.now.Load() == 0 {
		s.tx.now.CompareAndSwap(0, uint64(s.clock.now()))
	}
	return Deadline(s.tx.now.Load())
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
	c := s.Call("ATOMIC", "")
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
		now   atomic.Uint64
	})
	t, sh := &all.txn, &all.shard[0]
	t.claim = claim{keys: slices.Clone(keys), exclusive: true}
	if err := c.queue(context.Background(), &t.claim); err != nil {
		c.withdraw(&t.claim)
		return nil, err
	}
	for i := range t.places {
		c.Seek(t.places[i].name)
		e, _ := sh.insert(c.name, c.hash)
		e.value, e.deadline = c.Value(), c.Deadline()
		sh.stamp = max(sh.stamp, c.shard.stamp)
	}
	t.grant()
	sh.private = true
	t.slots = make([]slot, len(t.places))
	all.now.Store(uint64(c.now))
	if t.now = &all.now; s.tx != nil {
		t.now = s.tx.now
	}
	all.space = Space{shards: all.shard[:], clock: s.clock, closed: s.closed, tx: t}
	return &all.space, nil
}

// finish commits or undoes tx, and lets go of its keys.
func (s *Space) finish(tx *Space, commit bool) (err error) {
	t := tx.tx
	tx.seal()
	if !commit {
		for _, undo := range slices.Backward(t.log) {
			undo()
		}
	}
	c := s.Call("ATOMIC", t.keys[0])
	defer c.End(&err)
	c.lock(s.shardsOf(t.keys))
	defer c.withdraw(&t.claim)
	if err := c.check(nil); err != nil {
		return err
	}
	c.now = max(Deadline(t.now.Load()), start) // what was alive to tx still is
	for i, slot := range t.slots {
		c.Seek(t.places[i].name)
		if commit && slot.written {
			c.writeBack(tx.shards[0].entries.At(i), slot)
		}
		if c.Exists() {
			c.fileDeadline() // the sweeper may have passed it by
		}
	}
	if commit && c.Undoable() {
		s.tx.log = append(s.tx.log, t.log...)
	}
	return nil
}

// seal waits for calls that are still at work on tx, and refuses later ones.
func (s *Space) seal() {
	c := s.Call("", "")
	c.lock(s.all())
	defer c.unlock()
	_ = c.awaitHolders(anyKey) // it fails only once the store is closed
	s.shards[0].closed = true
}

func (c *Call) writeBack(e *entry, slot slot) {
	switch {
	case e.value.object == nil:
		if !c.Drop() {
			c.shard.signalWatchers(c.name) // it was written and deleted again
		}
	case e.value != c.Value():
		c.Put(e.value, e.deadline)
	default:
		c.SetDeadline(e.deadline)
		if slot.shrank {
			c.Shrank(1)
		}
	}
}
