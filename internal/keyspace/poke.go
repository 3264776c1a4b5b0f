package keyspace

import "time"

// An entry gets its value and deadline here. A [Call] also reserves, journals and announces each such
// change. Where none of that is needed, a command may write with a glance alone.

// Bare reports whether s is a store with no journal, cap or callback.
func (s *Space) Bare() bool { return s.journal == nil && !s.guarded && s.tx == nil }

// Unwatched reports whether the key was reached, and nobody can be waiting for news of it. Only
// then, and only in a [Space.Bare] store, may a glance write.
func (g Glance) Unwatched() bool { return g.shard != nil && g.shard.watched == 0 }

// Hold gives the key a value, and an entry if it has none.
func (g Glance) Hold(name string, v Value) Glance {
	sh := g.shard
	if g.entry == nil {
		g.entry, g.pos = sh.insert(name)
	}
	switch old := g.entry.value; {
	case v.inline() && old.inline(): // the usual overwrite, with no call
		sh.bytes += v.textSize() - old.textSize()
	case old.held == nil:
		sh.bytes += v.Size() + keySize(len(name))
	default:
		sh.bytes += v.Size() - old.Size()
	}
	if g.entry.value = v; !v.inline() {
		g.Restamp()
	}
	return g
}

// Restamp gives the key's object a stamp that it has not had before.
func (g Glance) Restamp() {
	g.shard.stamp++
	g.entry.value.n = g.shard.stamp
}

// Finish ends a write. The key lasts for ttl, or for ever if that is 0.
func (g Glance) Finish(ttl time.Duration) {
	if ttl > 0 {
		g.schedule(g.shard.space.clock.after(g.instant(), ttl))
	} else if g.entry.deadline != None {
		g.schedule(None)
	}
	g.Unlock()
}

// schedule gives the key a deadline, or none, and sees that it is swept.
func (g Glance) schedule(d Deadline) {
	was := g.entry.deadline
	g.shard.setDeadline(g.entry, d)
	if was == None || d < was { // otherwise the sweep comes early, and files it again
		g.file()
	}
}

func (g Glance) file() {
	if d := g.entry.deadline; d != None && !g.shard.private {
		g.shard.expiry.file(g.pos, d)
		g.shard.space.sweeper.arm(d)
	}
}
