package keyspace

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync"

	"github.com/quintet/quintet/internal/table"
)

// Eviction follows S3-FIFO, with two hands that go round the entries in place of its queues, so
// that it costs a key one byte and a read no more than counting in it.
//
// A new key is on trial. The first hand evicts it, unless it has been used again, which proves
// it. A key that comes back soon after it has failed its trial is proven too. The second hand
// moves only while few keys are on trial, so a scan does not reach the proven ones. It takes one
// use from each that it passes, and evicts one that has none left.
const (
	trialShare = 10   // at least one in so many keys is on trial
	patience   = 1024 // keys after which a hand takes the next, however much it is used
	largeShare = 64   // a write is large if it adds more than one part in so many of the cap
)

// A key's uses is 0 if it may not be evicted, and otherwise its standing plus a count below useLevels.
const (
	useLevels = 8
	onTrial   = 1
	proven    = onTrial + useLevels
)

// LimitPrefix starts the names of limiters' keys, which are never evicted.
const LimitPrefix = "quintet:limit:"

// LockPrefix starts the token of each lease that this process takes, which is never evicted.
// It has a random part, so that no text from outside can pass for one.
var LockPrefix = "quintet:lock:" + rand.Text()[:16]

// use counts a use of k, if it may be evicted.
func (k *key) use() {
	if k.uses%useLevels != 0 {
		k.uses++
	}
}

// A roll is what a shard knows of its keys that may be evicted.
type roll struct {
	keys, proven int
	failed       []uint16 // fingerprints of about as many keys that have lately failed their trial
}

func (r *roll) setUses(k *key, uses uint8) {
	r.tally(k.uses, -1)
	r.tally(uses, 1)
	k.uses = uses
}

func (r *roll) tally(uses uint8, sign int) {
	if uses != 0 {
		r.keys += sign
	}
	if uses >= proven {
		r.proven += sign
	}
}

// count returns the number of keys of a standing.
func (r *roll) count(standing uint8) int {
	if standing == proven {
		return r.proven
	}
	return r.keys - r.proven
}

func fingerprint(hash uint64) uint16 { return uint16(hash>>32) | 1 }

func (r *roll) place(hash uint64) *uint16 { return &r.failed[uint32(hash)%uint32(len(r.failed))] }

func (r *roll) noteFailure(hash uint64) {
	if want := max(r.keys, 8); len(r.failed) < want/2 || len(r.failed) > 2*want {
		r.failed = make([]uint16, want)
	}
	*r.place(hash) = fingerprint(hash)
}

// standing returns the uses that a key starts with.
func (r *roll) standing(hash uint64) uint8 {
	if r.failed != nil && *r.place(hash) == fingerprint(hash) {
		return proven
	}
	return onTrial
}

// markEvictable follows a write to e.
func (sh *shard) markEvictable(e *entry) {
	value, _ := e.value.Text()
	if e.deadline == None || strings.HasPrefix(value, LockPrefix) {
		sh.evictable.setUses(&e.key, 0)
	} else if e.key.uses == 0 && !strings.HasPrefix(sh.names.view(&e.key), LimitPrefix) {
		sh.evictable.setUses(&e.key, sh.evictable.standing(e.key.hash()))
	}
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
	if e.key.uses == 0 || sh.held(e) {
		return false
	}
	_, found := slices.BinarySearch(spared, e.key.hash())
	return !found
}

// mayFree reports whether evicting is likely to make room for n bytes. It looks only on behalf
// of a large write, since a small one evicts little before it finds out.
func (s *Space) mayFree(n int64, spared spared) bool {
	if n <= s.cap/largeShare {
		return true
	}
	enough := false
	for i := 0; i < len(s.shards) && !enough; i++ {
		sh := &s.shards[i]
		sh.mu.Lock()
		for pos := 0; sh.evictable.keys > 0 && pos < sh.entries.Len() && !enough; pos++ {
			if e := sh.entries.At(pos); sh.mayEvict(e, spared) {
				n -= e.size()
				enough = s.fits(n)
			}
		}
		sh.mu.Unlock()
	}
	return enough
}

// An evictor chooses the keys to evict.
type evictor struct {
	mu            sync.Mutex // taken before any shard's
	trial, proven hand
	fewOnTrial    bool
	recountIn     int // evictions
}

// A hand is a place among all the entries.
type hand struct{ shard, pos int }

// evict drops a key, and reports whether there was one to drop.
func (s *Space) evict(spared spared) bool {
	v := &s.evictor
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.recountIn--; v.recountIn < 0 {
		s.recount()
	}
	return v.fewOnTrial && s.turn(&v.proven, proven, spared) ||
		s.turn(&v.trial, onTrial, spared) || s.turn(&v.proven, proven, spared)
}

// recount finds out whether few keys are on trial. That holds for a number of evictions which
// makes up for the locking, and cannot change the share much.
func (s *Space) recount() {
	keys, proven := 0, 0
	for sh := range s.each(s.all()) {
		sh.mu.Lock()
		keys, proven = keys+sh.evictable.keys, proven+sh.evictable.proven
		sh.mu.Unlock()
	}
	s.evictor.fewOnTrial, s.evictor.recountIn = (keys-proven)*trialShare < keys, min(keys/shardCount, patience)
}

// A search is for a key of one standing to evict.
type search struct {
	standing uint8
	spared   spared
	passed   int // such keys that were let off
}

// turn moves h until it has evicted a key of the given standing, or has been round and met none.
func (s *Space) turn(h *hand, standing uint8, spared spared) bool {
	m := search{standing: standing, spared: spared}
	for barren := 0; barren <= len(s.shards); barren++ {
		passed := m.passed
		if s.evictFrom(h, &m) {
			return true
		}
		if m.passed > passed {
			barren = -1
		}
		h.shard, h.pos = (h.shard+1)%len(s.shards), 0
	}
	return false
}

// evictFrom moves h through its shard, and reports whether it evicted a key before the end.
func (s *Space) evictFrom(h *hand, m *search) bool {
	sh := &s.shards[h.shard]
	sh.mu.Lock()
	defer sh.mu.Unlock()
	for r := &sh.evictable; r.count(m.standing) > 0 && h.pos < sh.entries.Len(); h.pos++ {
		if sh.expiry.none(h.pos) {
			h.pos |= blockLen - 1
			continue
		}
		e := sh.entries.At(h.pos)
		uses := e.key.uses - m.standing
		if uses >= useLevels || !sh.mayEvict(e, m.spared) { // it wraps for a lower standing
			continue
		}
		if m.passed++; uses > 0 && m.passed < patience {
			r.setUses(&e.key, proven+uses-1)
			continue
		}
		if m.standing == onTrial {
			r.noteFailure(e.key.hash())
		}
		sh.discard(h.pos, !e.lapsed(s.clock.now()), &sh.record)
		s.settle(1 << h.shard)
		h.pos++ // the newest key has moved into the gap, and gets a whole round
		return true
	}
	return false
}
