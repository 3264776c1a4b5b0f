package keyspace

import (
	"slices"

	"github.com/quintet/quintet/expire"
)

// Deadlines are indexed by block of neighbouring entries, not by key. A block
// of 32 costs 3 bytes a key, and half a microsecond to search.
const (
	blockBits = 5
	blockLen  = 1 << blockBits
)

// An expiry finds a shard's lapsed keys. It keeps for each block a bound that no
// deadline in the block precedes, so pushing a deadline later or deleting a key
// costs nothing. Keys that a transaction holds may be left out until it ends.
type expiry struct {
	bounds []Deadline                  // by block; never where there is no deadline
	due    expire.Index[int, Deadline] // the blocks whose bound is not never
}

// file notes that the entry at pos has deadline d.
func (x *expiry) file(pos int, d Deadline) {
	if block := pos >> blockBits; d != None && (block >= len(x.bounds) || d < x.bounds[block]) {
		x.lower(block, d)
	}
}

func (x *expiry) lower(block int, d Deadline) {
	for len(x.bounds) <= block {
		x.bounds = append(x.bounds, never)
	}
	x.bounds[block] = d
	x.due.Set(block, d)
}

// none reports whether it is known that no entry in the block of pos has a deadline.
func (x *expiry) none(pos int) bool {
	return pos>>blockBits >= len(x.bounds) || x.bounds[pos>>blockBits] == never
}

// fit forgets the blocks that a shard of n entries does not reach, but for one.
func (x *expiry) fit(n int) {
	if last := len(x.bounds) - 1; last > n>>blockBits+1 {
		x.due.Delete(last)
		x.bounds = x.bounds[:last]
		if last < cap(x.bounds)/4 {
			x.bounds = slices.Clone(x.bounds)
		}
	}
}

// sweep drops the lapsed keys of one block. It reports whether one was due.
func (sh *shard) sweep(now Deadline) bool {
	block, ok := sh.expiry.due.Pop(now)
	if !ok {
		return false
	}
	sh.expiry.bounds[block] = Past // nothing that moves into the block needs filing yet
	bound := never
	first := block << blockBits
	for pos := min(first+blockLen, sh.entries.Len()) - 1; pos >= first; pos-- {
		if e := sh.entries.At(pos); e.lapsed(now) {
			if sh.held(e) {
				continue
			}
			sh.discard(pos, false, &sh.record)
		}
		if pos < sh.entries.Len() && sh.entries.At(pos).deadline != None {
			bound = min(bound, sh.entries.At(pos).deadline)
		}
	}
	if sh.expiry.bounds[block] = never; bound != never {
		sh.expiry.lower(block, bound)
	}
	return true
}

// countLapsed sweeps one block of a locked shard, and returns how many lapsed keys are left that
// no transaction holds. Counting a backlog takes a small part of the time that dropping it would.
func (c *Call) countLapsed(sh *shard) (n int) {
	if sh.expiry.due.Len() == 0 || !sh.sweep(c.Now()) {
		return 0
	}
	for block, bound := range sh.expiry.due.All() {
		if bound > c.at.now {
			break
		}
		for pos, end := block<<blockBits, min((block+1)<<blockBits, sh.entries.Len()); pos < end; pos++ {
			if e := sh.entries.At(pos); e.lapsed(c.at.now) && !sh.held(e) {
				n++
			}
		}
	}
	return n
}

// lapsed reads the clock only if e has a deadline.
func (c *Call) lapsed(e *entry) bool { return e.deadline != None && e.deadline <= c.Now() }

func (e *entry) lapsed(now Deadline) bool { return e.deadline != None && e.deadline <= now }
