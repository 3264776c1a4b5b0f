package keyspace

// Stats is the counts that package kv documents.
type Stats struct {
	Keys, Expiring, Waiters               int
	Bytes, Hits, Misses, Expired, Evicted int64
}

// Stats sums the counts of each shard in turn.
func (s *Space) Stats() (t Stats) {
	s.sweepIfDue()
	for sh := range s.each(s.all()) {
		sh.mu.Lock()
		t.Keys += sh.entries.Len()
		t.Expiring += sh.expiring
		t.Waiters += sh.waiting
		t.Bytes += sh.bytes
		t.Hits += sh.hits
		t.Misses += sh.misses
		t.Expired += sh.expired
		t.Evicted += sh.evicted
		sh.mu.Unlock()
	}
	return t
}
