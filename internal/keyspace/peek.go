package keyspace

import "github.com/quintet/quintet/internal/table"

// A Glance is the lock that [Space.Peek] holds on a shard.
type Glance shard

// Peek is a shortcut past [Space.Read] for the usual read of one key, and saves a quarter of its
// time. It locks the key and returns its value, which is zero if it is missing. The caller must not
// panic before it calls Hit or Pass. If anything else must be seen to, Peek returns no Glance.
func (s *Space) Peek(name string) (Value, *Glance) {
	hash := table.Hash(name)
	sh := s.shardOf(hash)
	sh.mu.Lock()
	if sh.plain(false) {
		pos, _ := sh.entries.Lookup(uint32(hash), 0)
		if pos < 0 {
			return Value{}, (*Glance)(sh)
		}
		if e := sh.entries.At(pos); e.key.is(name) && (e.deadline == None || e.deadline > s.clock.now()) {
			e.key.use()
			return e.value, (*Glance)(sh)
		}
	}
	sh.mu.Unlock()
	return Value{}, nil
}

// Hit unlocks after the value was read.
func (g *Glance) Hit() {
	g.hits++
	g.mu.Unlock()
}

// Pass unlocks, if g is not nil, after a value that could not be used. It reports whether that
// is because the key is missing; if not, the caller goes on with a [Call].
func (g *Glance) Pass(v Value) (missing bool) {
	if g == nil {
		return false
	}
	if missing = v.held == nil; missing {
		g.misses++
	}
	g.mu.Unlock()
	return missing
}
