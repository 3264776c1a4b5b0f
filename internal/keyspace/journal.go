package keyspace

import (
	"errors"
	"math"
	"time"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/journal"
)

// A call's changes gather in one record. That is appended to the journal before the call
// unlocks, so the journal has each key's changes in order, and synced after.

// Journaled reports whether changes to objects must be passed to Journal.
func (c *Call) Journaled() bool { return c.space.journal != nil }

// Journal records a change to the current key.
func (c *Call) Journal(change journal.Change) { c.first().record.Add(c.name, change) }

func (c *Call) journalPut(v Value, d Deadline) {
	if c.Exists() && v.held.Kind() != String {
		c.Journal(journal.Change{Op: journal.Drop})
	}
	record, name := &c.first().record, c.name
	c.space.dump(v, d, func(change journal.Change) { record.Add(name, change) })
}

// dump passes to add the changes that give a missing key a value and a deadline.
func (s *Space) dump(v Value, d Deadline, add func(journal.Change)) {
	if v.inline() {
		add(journal.Change{Op: journal.Set, A: v.spelling()})
	} else {
		v.held.(Object).Dump(add)
	}
	if d != None {
		add(s.clock.change(d))
	}
}

var lastNano = time.Unix(0, math.MaxInt64)

// change returns the change that sets a deadline, which goes by the calendar.
func (c *clock) change(d Deadline) journal.Change {
	if d == None {
		return journal.Change{Op: journal.Persist}
	}
	t := c.time(d)
	if t.After(lastNano) {
		return journal.Change{Op: journal.FarDeadline, N: t.UnixMicro()}
	}
	return journal.Change{Op: journal.Deadline, N: t.UnixNano()}
}

// settle appends what the locked shards have recorded to the journal, and publishes their
// sizes. It returns the point in the journal after that, or 0 if there was nothing.
func (s *Space) settle(set shardSet) (t journal.Ticket) {
	grown := int64(0)
	for sh := range s.each(set) {
		grown, sh.published = grown+sh.bytes-sh.published, sh.bytes
		if record := sh.record.Bytes(); len(record) > 0 {
			t = s.journal.Append(record)
			sh.record.Reset()
		}
	}
	if grown != 0 {
		s.used.Add(grown)
	}
	return t
}

// commit unlocks, and waits until all that the call's answer may rest on is durable.
func (c *Call) commit(err *error) {
	t := c.space.settle(c.locked)
	if t == 0 {
		t = c.space.journal.Append(nil)
	}
	c.space.unlock(c.locked)
	if failed := c.space.journal.Wait(t); failed != nil && (*err == nil || errors.Is(*err, errs.ErrNotFound)) {
		*err = failed
	}
}

// Replay returns a call for which no deadline has come, so that history is replayed alike
// at any time. The Space must not have been started.
func (s *Space) Replay(key string) *Call {
	c := s.Write("REPLAY", key)
	c.at.now = Past
	return c
}

// Dump passes to add the changes that build every key, lapsed or not. Nobody else may use
// the Space meanwhile.
func (s *Space) Dump(add func(key string, change journal.Change)) {
	var name string
	addToKey := func(change journal.Change) { add(name, change) }
	for sh := range s.each(s.all()) {
		for pos := range sh.entries.Len() {
			e := sh.entries.At(pos)
			name = sh.names.view(&e.key)
			s.dump(e.value, e.deadline, addToKey)
		}
	}
}
