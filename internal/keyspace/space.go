// Package keyspace maps keys to values and deadlines, and owns everything about
// sharing them: locks, the clock, expiry, transactions, waiting, the cap, and
// what goes to the journal when.
//
// A command is one [Call]:
//
//	c := space.Read("GET", key)
//	defer c.End(&err)
//	if err := c.Open(); err != nil { ... }  // lock, and find the key
//	c.Value() ...                            // read, check, and only then write
//
// The commonest make do with a [Glance] where they can. A command checks everything before its
// first write and cannot fail after it, so only [Space.Atomic] keeps what is needed to undo.
package keyspace

import (
	"iter"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/quintet/quintet/internal/journal"
)

const (
	// With 64 shards, a set of them is one word.
	shardBits  = 6
	shardCount = 1 << shardBits

	// Under a cap, each shard has at least this much. Its vacant entries, which are
	// counted only on average, are then a small part of it.
	minShardBytes = 1 << 20
)

// A Config is the options of a Space.
type Config struct {
	Cap      int64 // bytes, or 0 for none
	Evicts   bool
	OnRemove func(Removal)
	Calendar bool // keep every deadline since 1970 exactly, for a Space that is never started
}

// A Space is a set of keys: those of a store, or those that a transaction holds.
type Space struct {
	shards  []shard
	clock   clock
	closed  chan struct{}
	journal *journal.Log // or nil
	cap     int64
	guarded bool   // it has a cap or removals
	store   *Space // itself, or the one that a transaction is on
	tx      *txn   // nil in a store

	*upkeep             // nil in a transaction
	wide    line[claim] // whole-store calls that wait; written under every shard's lock
}

// upkeep is what a store has and a transaction lacks.
type upkeep struct {
	sweeper  *sweeper
	removals *removals // or nil
	evicts   bool
	evictor  evictor
	used     atomic.Int64 // what managed shards have published
	closing  sync.Once
}

// New returns an empty Space, in which nothing lapses or is evicted before [Space.Start].
func New(cfg Config) *Space {
	n := int64(shardCount)
	for cfg.Cap > 0 && n > 1 && n*minShardBytes > cfg.Cap {
		n /= 2
	}
	s := &Space{shards: make([]shard, n), clock: newClock(cfg.Calendar), closed: make(chan struct{}), cap: cfg.Cap}
	s.store, s.guarded = s, cfg.Cap > 0 || cfg.OnRemove != nil
	s.upkeep = &upkeep{sweeper: newSweeper(s), evicts: cfg.Evicts}
	if cfg.OnRemove != nil {
		s.removals = &removals{callback: cfg.OnRemove, limit: maxBacklog}
		if cfg.Cap > 0 {
			s.removals.limit = min(maxBacklog, cfg.Cap/8)
		}
	}
	for i := range s.shards {
		sh := &s.shards[i]
		sh.space, sh.bit, sh.evicting = s, 1<<i, cfg.Evicts
	}
	return s
}

// Start puts s to use, with a journal that leads to its present state, or nil.
func (s *Space) Start(log *journal.Log) {
	s.journal = log
	for sh := range s.each(s.all()) {
		sh.managed = log != nil || s.cap > 0
	}
	s.settle(s.all())
	s.sweeper.start()
}

// Journal returns the log that s was started with.
func (s *Space) Journal() *journal.Log { return s.journal }

// Used returns the bytes that the keys and values of a store with a journal or a cap take.
func (s *Space) Used() int64 { return s.used.Load() }

// Close drops all keys, ends every wait, closes the journal and delivers the last
// removals. Later calls fail with ErrClosed.
func (s *Space) Close() (err error) {
	s.closing.Do(func() {
		if s.removals != nil {
			s.sweepIfDue() // what has lapsed is reported
		}
		s.lock(s.all())
		close(s.closed)
		for sh := range s.each(s.all()) {
			sh.closed = true
			sh.clear()
			sh.rouseWaiters()
			sh.published = 0 // to the journal, the data stays
		}
		stops := s.endWatches()
		s.unlock(s.all())
		for _, stop := range stops {
			stop()
		}
		s.sweeper.stop()
		if s.journal != nil {
			err = s.journal.Close()
		}
	})
	s.removals.drain()
	return err
}

// A shardSet has bit i set for shard i.
type shardSet uint64

func (s *Space) indexOf(hash uint64) int { return int(hash>>(64-shardBits)) & (len(s.shards) - 1) }

func (s *Space) shardOf(hash uint64) *shard { return &s.shards[s.indexOf(hash)] }

func (s *Space) all() shardSet { return 1<<len(s.shards) - 1 }

func (s *Space) first(set shardSet) *shard { return &s.shards[bits.TrailingZeros64(uint64(set))] }

func (s *Space) each(set shardSet) iter.Seq[*shard] {
	return func(yield func(*shard) bool) {
		for ; set != 0; set &= set - 1 {
			if !yield(s.first(set)) {
				return
			}
		}
	}
}

// lock goes in order of index, so that no two callers deadlock.
func (s *Space) lock(set shardSet) {
	for ; set != 0; set &= set - 1 {
		s.first(set).mu.Lock()
	}
}

func (s *Space) unlock(set shardSet) {
	for ; set != 0; set &= set - 1 {
		s.first(set).mu.Unlock()
	}
}
