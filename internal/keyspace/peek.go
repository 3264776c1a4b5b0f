package keyspace

import (
	"time"

	"github.com/quintet/quintet/internal/table"
)

// A Glance is a locked key that no transaction is near and that has not lapsed, as is usual. The
// commonest commands work on it directly, in half the time of a [Call]. They must not panic.
type Glance struct {
	shard *shard // nil if it takes a Call to reach the key
	entry *entry // nil if the key is missing
	pos   int
	now   Deadline // 0 until it is needed
}

// Peek locks a key, and adds count to the hits or the misses. If anything else must be seen to, it
// does neither, and returns the zero Glance.
func (s *Space) Peek(name string, count int64) Glance {
	d, hash := table.DigestOf(name)
	sh := s.shardOf(hash)
	if !sh.mu.TryLock() {
		sh.contend()
	}
	if sh.closed || sh.private || sh.claimed != 0 {
		sh.mu.Unlock()
		return Glance{}
	}
	g := Glance{shard: sh}
	home := sh.entries.Home(uint32(hash))
	if pos, ok := home.Guess(uint32(hash)); ok {
		g.entry, g.pos = sh.entries.At(pos), pos
	} else if home.Lacks(uint32(hash)) {
		sh.misses += count
		return g
	}
	if g.entry == nil || g.entry.key.digest() != d || !g.entry.key.hasHead(name) {
		if g.entry, g.pos = sh.find(name); g.entry == nil {
			sh.misses += count
			return g
		}
	}
	if g.entry.deadline != None {
		if g.now = s.clock.now(); g.entry.deadline <= g.now {
			sh.mu.Unlock()
			return Glance{}
		}
	}
	sh.hits += count
	g.entry.key.use()
	return g
}

// Value returns the value of the key, which is zero if it is missing or was not reached.
func (g Glance) Value() Value {
	if g.entry == nil {
		return Value{}
	}
	return g.entry.value
}

// Unlock ends a glance that has reached its key.
func (g Glance) Unlock() { g.shard.mu.Unlock() }

// Pass ends a glance that counted 1 and found no value to use. It reports whether that is because
// the key is missing; if not, the caller goes on with a [Call].
func (g Glance) Pass() (missing bool) {
	if g.shard == nil {
		return false
	}
	if g.entry != nil {
		g.shard.hits--
	}
	g.Unlock()
	return g.entry == nil
}

// Bare reports whether s is a store with no journal, cap or callback.
func (s *Space) Bare() bool { return s.bare }

// Unwatched reports whether the key was reached, and nobody can be waiting for news of it. Only
// then, and only in a [Space.Bare] store, may a glance write.
func (g Glance) Unwatched() bool { return g.shard != nil && g.shard.watched == 0 }

// Leave ends any glance that has done and counted nothing.
func (g Glance) Leave() {
	if g.shard != nil {
		g.Unlock()
	}
}

// UnixNano is like [Call.UnixNano].
func (g *Glance) UnixNano() int64 { return g.shard.space.clock.unixNano(g.instant()) }

func (g *Glance) instant() Deadline {
	if g.now == 0 {
		g.now = g.shard.space.clock.now()
	}
	return g.now
}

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
	sh, was := g.shard, g.entry.deadline
	if was != None && was <= d && !sh.evicting { // the sweep will come early, and file it again
		g.entry.deadline = d
		return
	}
	sh.setDeadline(g.entry, d)
	g.file()
}

func (g Glance) file() {
	if d := g.entry.deadline; d != None && !g.shard.private {
		g.shard.expiry.file(g.pos, d)
		g.shard.space.sweeper.arm(d)
	}
}
