package keyspace

import "github.com/quintet/quintet/internal/table"

// A Glance is a locked key that has not lapsed. A [Call] is always at one. The commonest commands
// take one from Peek and use it directly, which saves a third of their time. They must not panic meanwhile.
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
		if g.entry, g.pos = sh.search(name, d, hash); g.entry == nil {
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

// Leave ends any glance that has done and counted nothing.
func (g Glance) Leave() {
	if g.shard != nil {
		g.Unlock()
	}
}

// UnixNano returns the instant of the glance as the calendar had it when the store was made, so it
// never steps.
func (g *Glance) UnixNano() int64 { return g.shard.space.clock.unixNano(g.instant()) }

func (g *Glance) instant() Deadline {
	if g.now == 0 {
		g.now = g.shard.space.now()
	}
	return g.now
}
