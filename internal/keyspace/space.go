// Package keyspace maps keys to values and deadlines, and owns everything about
// sharing them: locks, the clock, expiry, transactions and waiting.
//
// A command is one [Call]:
//
//	c := space.Call("GET", key)
//	defer c.End(&err)
//	if err := c.Open(); err != nil { ... }  // lock, and find the key
//	c.Value() ...                            // read, check, and only then write
//
// A command checks everything before its first write and cannot fail after it,
// so only [Space.Atomic] keeps what is needed to undo.
package keyspace

import (
	"iter"
	"math/bits"
)

// With 64 shards, a set of them is one word.
const (
	shardBits  = 6
	shardCount = 1 << shardBits
)

// A Space is a set of keys: those of a store, or those that a transaction holds.
type Space struct {
	shards  []shard
	clock   clock
	closed  chan struct{}
	sweeper *sweeper    // nil in a transaction
	tx      *txn        // nil in a store
	wide    line[claim] // whole-store calls that wait; written under every shard's lock
}

// New returns an empty Space.
func New() *Space {
	s := &Space{shards: make([]shard, shardCount), clock: newClock(), closed: make(chan struct{})}
	s.sweeper = newSweeper(s)
	return s
}

// Close drops all keys, ends every wait and stops the sweeper. Later calls fail
// with ErrClosed.
func (s *Space) Close() {
	s.lock(s.all())
	if !s.shards[0].closed {
		close(s.closed)
		for sh := range s.each(s.all()) {
			sh.closed = true
			sh.clear()
			sh.rouseWaiters()
		}
		s.endWatches()
	}
	s.unlock(s.all())
	s.sweeper.stop()
}

// A shardSet has bit i set for shard i.
type shardSet uint64

func (s *Space) indexOf(hash uint64) int { return int(hash>>(64-shardBits)) & (len(s.shards) - 1) }

func (s *Space) shardOf(hash uint64) *shard { return &s.shards[s.indexOf(hash)] }

func (s *Space) all() shardSet { return 1<<len(s.shards) - 1 }

func (s *Space) each(set shardSet) iter.Seq[*shard] {
	return func(yield func(*shard) bool) {
		for ; set != 0; set &= set - 1 {
			if !yield(&s.shards[bits.TrailingZeros64(uint64(set))]) {
				return
			}
		}
	}
}

// lock goes in order of index, so that no two callers deadlock.
func (s *Space) lock(set shardSet) {
	for sh := range s.each(set) {
		sh.mu.Lock()
	}
}

func (s *Space) unlock(set shardSet) {
	for sh := range s.each(set) {
		sh.mu.Unlock()
	}
}
