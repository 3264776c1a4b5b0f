package keyspace

import (
	"slices"
	"strings"
	"sync"

	"github.com/quintet/quintet/internal/table"
)

// Eviction takes the least often used of a few keys. A hand goes round all the entries, and
// each eviction looks at the next few that may be evicted. A key that is used once, as in a
// scan, goes when the hand first meets it; every so many rounds the hand halves the counts, so
// that keys which were once popular go too.
const (
	maxUses     = 15
	sampleLen   = 16
	searchLen   = 1024 // entries after which a smaller sample will do
	agingRounds = 32
)

// A write is large if it adds more than one part in so many of the cap.
const largeShare = 64

// A key is never evicted if its name starts with LimitPrefix, or its value with LockPrefix.
const (
	LimitPrefix = "quintet:limit:"
	LockPrefix  = "quintet:lock:"
)

// markEvictable follows a write to e.
func (sh *shard) markEvictable(e *entry) {
	value, _ := e.value.Text()
	switch may := e.deadline != None && !strings.HasPrefix(value, LockPrefix) && !strings.HasPrefix(e.key.view(), LimitPrefix); {
	case may && e.key.uses == 0:
		e.key.uses = 1
		sh.evictable++
	case !may && e.key.uses != 0:
		e.key.uses = 0
		sh.evictable--
	}
}

// use counts a use of k, if it may be evicted.
func (k *key) use() {
	if 0 < k.uses && k.uses < maxUses {
		k.uses++
	}
}

// A hand is a place among all the entries.
type hand struct {
	mu                sync.Mutex // taken before any shard's
	shard, pos, round int
}

// A sample is a search for a key to evict.
type sample struct {
	spared         spared
	seen, searched int

	shard *shard // of the best so far
	pos   int
	hash  uint64
	uses  uint8
}

func (m *sample) enough() bool { return m.seen >= sampleLen || m.seen > 0 && m.searched >= searchLen }

// evict looks for a key to drop, and reports whether it found one. It may not have dropped it.
func (s *Space) evict(spared spared) bool {
	h := &s.hand
	h.mu.Lock()
	defer h.mu.Unlock()
	m := sample{spared: spared}
	for passed := 0; passed <= len(s.shards) && !m.enough(); passed++ {
		if h.search(&s.shards[h.shard], &m) {
			h.shard, h.pos = (h.shard+1)%len(s.shards), 0
			if h.shard == 0 {
				h.round++
			}
		}
	}
	if m.shard == nil {
		return false
	}
	sh := m.shard
	sh.mu.Lock()
	defer sh.mu.Unlock()
	if m.pos < sh.entries.Len() { // anything may have happened since it was seen
		if e := sh.entries.At(m.pos); sh.mayEvict(e, spared) && table.Hash(e.key.view()) == m.hash {
			sh.discard(m.pos, m.hash, !e.lapsed(s.clock.now()), &sh.record)
			s.settle(1 << s.indexOf(m.hash))
		}
	}
	return true
}

// spared is the sorted hashes of the keys of a write, which are not evicted for it.
type spared []uint64

func spare(hashes spared, keys []string) spared {
	for _, name := range keys {
		hashes = append(hashes, table.Hash(name))
	}
	slices.Sort(hashes)
	return hashes
}

func (sh *shard) mayEvict(e *entry, spared spared) bool {
	if e.key.uses == 0 || sh.claimed != 0 && sh.holder(e.key.view()) != nil {
		return false
	}
	_, found := slices.BinarySearch(spared, table.Hash(e.key.view()))
	return !found
}

// mayFree reports whether evicting is likely to make room for n bytes. It looks only on behalf
// of a large write, since a small one evicts little before it finds out.
func (s *Space) mayFree(n int64, spared spared) bool {
	if n <= s.cap/largeShare {
		return true
	}
	for sh := range s.each(s.all()) {
		sh.mu.Lock()
		for pos := 0; sh.evictable > 0 && pos < sh.entries.Len() && !s.fits(n); pos++ {
			if e := sh.entries.At(pos); sh.mayEvict(e, spared) {
				n -= e.size()
			}
		}
		sh.mu.Unlock()
	}
	return s.fits(n)
}

// search moves the hand through sh until m has enough, and reports whether it reached the end.
func (h *hand) search(sh *shard, m *sample) bool {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	for ; sh.evictable > 0 && h.pos < sh.entries.Len(); h.pos++ {
		if m.enough() {
			return false
		}
		if m.searched++; sh.expiry.none(h.pos) {
			h.pos |= blockLen - 1
			continue
		}
		e := sh.entries.At(h.pos)
		if !sh.mayEvict(e, m.spared) {
			continue
		}
		if m.seen++; m.shard == nil || e.key.uses < m.uses {
			m.shard, m.pos, m.hash, m.uses = sh, h.pos, table.Hash(e.key.view()), e.key.uses
		}
		if h.round%agingRounds == agingRounds-1 {
			e.key.uses -= e.key.uses / 2
		}
	}
	return true
}
