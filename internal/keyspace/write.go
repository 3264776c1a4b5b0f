package keyspace

import "github.com/quintet/quintet/internal/journal"

// Every write of a call goes through this file. Put, Create, SetDeadline, Drop and
// MoveTo change the entry. Whoever changes an object in place tells OnUndo and Journal, if
// they need to know, and then calls Resized and one of Changed, Grew and Shrank.

// Undoable reports whether changes to objects must be passed to OnUndo.
func (c *Call) Undoable() bool { return c.space.tx != nil }

// OnUndo keeps a function that takes back one change to an object. All later
// changes will have been undone before it runs.
func (c *Call) OnUndo(undo func()) { c.space.tx.log = append(c.space.tx.log, undo) }

// Put gives the current key a value and a deadline, in place of any.
func (c *Call) Put(v Value, d Deadline) {
	if d == Past {
		c.Drop()
		return
	}
	if c.Journaled() {
		c.journalPut(v, d)
	}
	c.hold(v)
	c.setDeadline(d)
}

// Create is Put for a missing key and an empty object. The caller must fill that, and so
// announces the write.
func (c *Call) Create(o Object) {
	if c.Journaled() {
		c.journalPut(Of(o), None)
	}
	c.hold(Of(o))
}

func (c *Call) hold(v Value) { c.at = c.at.Hold(c.name, v) }

// Rewrote is Put for the object that the current key holds, whose contents the
// caller has replaced, and for a deadline that is not Past.
func (c *Call) Rewrote(d Deadline) {
	if c.Journaled() {
		c.journalPut(c.at.entry.value, d)
	}
	c.at.Restamp()
	c.setDeadline(d)
}

// SetDeadline gives the current key, which exists, a deadline in place of any.
func (c *Call) SetDeadline(d Deadline) {
	if d == Past {
		c.Drop()
		return
	}
	if c.Journaled() {
		c.Journal(c.space.clock.change(d))
	}
	c.setDeadline(d)
}

func (c *Call) setDeadline(d Deadline) {
	if d != None || c.at.entry.deadline != None {
		c.at.schedule(d)
	}
	c.Changed()
}

// Drop deletes the current key and reports whether it existed.
func (c *Call) Drop() bool {
	if !c.Exists() {
		return false
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.Drop})
	}
	c.drop()
	return true
}

func (c *Call) drop() {
	c.at.shard.vacate(c.at.entry)
	c.Changed()
	if !c.at.shard.private {
		c.at.shard.remove(c.at.pos)
		c.at.entry = nil
	}
}

// MoveTo gives the value and the deadline of the current key, which exists, to
// another of the locked keys, and moves there.
func (c *Call) MoveTo(key string) {
	from := c.name
	if key == from {
		return
	}
	c.Seek(key).Seek(from) // if the destination has lapsed, it goes first
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.Rename, A: key})
	}
	v, d := c.Value(), c.Deadline()
	c.drop()
	c.Seek(key).hold(v)
	c.setDeadline(d)
}

// Resized announces that the Size of the current key's object has changed by delta.
func (c *Call) Resized(delta int64) { c.at.shard.bytes += delta }

// Changed announces a write to the current key.
func (c *Call) Changed() {
	if c.at.shard.private || c.at.shard.watched != 0 {
		c.announce()
	}
}

func (c *Call) announce() {
	if c.at.shard.private {
		c.space.tx.slots[c.at.pos].written = true
	}
	c.at.shard.notify(c.name, c.at.entry.value)
}

// Shrank is Changed for a removal from a collection that has left elements.
// An emptied collection's key is dropped.
func (c *Call) Shrank(left int) {
	if left > 0 {
		c.Changed()
		if c.at.shard.private {
			c.space.tx.slots[c.at.pos].shrank = true
		}
		return
	}
	if !c.at.shard.private {
		c.at.shard.spare = c.at.entry.value.held
	}
	c.drop()
}

// Grew is Changed for a write to a collection that keeps positions, which may
// have added an element.
func (c *Call) Grew(added bool) {
	c.Changed()
	if added && c.at.shard.private && c.space.tx.slots[c.at.pos].shrank {
		// To anyone outside, an element that is taken out and put back was there
		// throughout, yet it has moved behind their scans.
		c.at.Restamp()
	}
}

// Spare returns, once, an empty collection that no key holds any more, or nil.
// Reusing it keeps a queue that often runs dry from allocating.
func (c *Call) Spare() (o Type) {
	o, c.at.shard.spare = c.at.shard.spare, nil
	return o
}

// Recode replaces the current key's string by another form of it. It is not a write.
func (c *Call) Recode(v Value) {
	c.at.shard.bytes += v.Size() - c.at.entry.value.Size()
	c.at.entry.value = v
}
