package keyspace

// Stats is the counts that package kv documents.
type Stats struct {
	Keys, Expiring, Waiters               int
	Bytes, Hits, Misses, Expired, Evicted int64
}

// Stats sums the counts of each shard in turn.
func (s *Space) Stats() (t Stats) {
	c := s.Look("", "")
	for i := range s.shards {
		c.lock(1 << i)
		sh := &s.shards[i]
		lapsed := c.countLapsed(sh)
		t.Keys += sh.entries.Len() - lapsed
		t.Expiring += sh.expiring - lapsed
		t.Waiters += sh.waiting
		t.Bytes += sh.bytes
		t.Hits += sh.hits
		t.Misses += sh.misses
		t.Expired += sh.expired + int64(lapsed)
		t.Evicted += sh.evicted
		c.unlock()
	}
	return t
}
