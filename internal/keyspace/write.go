package keyspace

// Every write to a key goes through this file. Put, SetDeadline, Drop and MoveTo
// change the entry. Whoever changes an object in place says how to undo that, if
// anybody may need to, and then calls Changed, Grew or Shrank.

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
	if c.entry == nil {
		c.entry, c.pos = c.shard.insert(c.name, c.hash)
	}
	if !v.inline() {
		c.shard.restamp(&v)
	}
	c.entry.value = v
	c.SetDeadline(d)
}

// SetDeadline gives the current key, which exists, a deadline in place of any.
func (c *Call) SetDeadline(d Deadline) {
	if d == Past {
		c.Drop()
		return
	}
	c.entry.deadline = d
	c.fileDeadline()
	c.Changed()
}

func (c *Call) fileDeadline() {
	if d := c.entry.deadline; d != None && !c.shard.private {
		c.shard.expiry.file(c.pos, d)
		c.space.sweeper.arm(d)
	}
}

// Drop deletes the current key and reports whether it existed.
func (c *Call) Drop() bool {
	if !c.Exists() {
		return false
	}
	c.entry.value, c.entry.deadline = Value{}, None
	c.Changed()
	if !c.shard.private {
		c.shard.remove(c.pos, c.hash)
		c.entry = nil
	}
	return true
}

// MoveTo gives the value and the deadline of the current key, which exists, to
// another of the locked keys, and moves there.
func (c *Call) MoveTo(key string) {
	if v, d := c.Value(), c.Deadline(); key != c.name {
		c.Drop()
		c.Seek(key).Put(v, d)
	}
}

// Changed announces a write to the current key.
func (c *Call) Changed() {
	if c.shard.private {
		c.space.tx.wrote(c)
	}
	c.shard.notify(c.name, c.entry.value)
}

// Shrank is Changed for a removal from a collection that has left elements.
// An emptied collection's key is dropped.
func (c *Call) Shrank(left int) {
	if left > 0 {
		c.Changed()
		if c.shard.private {
			c.space.tx.slots[c.pos].shrank = true
		}
		return
	}
	if !c.shard.private {
		c.shard.spare = c.entry.value.object
	}
	c.Drop()
}

// Grew is Changed for a write to a collection that keeps positions, which may
// have added an element.
func (c *Call) Grew(added bool) {
	c.Changed()
	if added && c.shard.private && c.space.tx.slots[c.pos].shrank {
		// To anyone outside, an element that is taken out and put back was there
		// throughout, yet it has moved behind their scans.
		c.shard.restamp(&c.entry.value)
	}
}

// Spare returns, once, an empty collection that no key holds any more, or nil.
// Reusing it keeps a queue that often runs dry from allocating.
func (c *Call) Spare() (o Object) {
	o, c.shard.spare = c.shard.spare, nil
	return o
}

// Recode replaces the current key's string by another form of it. It is not a write.
func (c *Call) Recode(v Value) { c.entry.value = v }
