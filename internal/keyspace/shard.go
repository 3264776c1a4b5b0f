package keyspace

import (
	"sync"

	"github.com/quintet/quintet/internal/table"
)

// An entry is a key with its value, in 64 bytes.
type entry struct {
	key      key
	value    Value
	deadline Deadline
}

// A shard is the keys whose hashes start alike. mu guards all of it.
type shard struct {
	mu      sync.Mutex
	closed  bool
	private bool  // it is a transaction's
	claimed int32 // places in claims
	watched int32 // places in waiters and watchers
	stamp   int64 // the last one given to an object
	entries table.Dense[entry]
	expiry  expiry
	spare   Object // the collection last emptied, for the next new one to reuse

	claims   lines[claim]
	waiters  [2]lines[waiter] // for lists, and for sorted sets
	watchers lines[watcher]
	idle     []*waiter // for reuse

	_ [64]byte // keeps the next shard's lock off this one's cache lines
}

// open reports whether any call may use any of the shard's keys.
func (sh *shard) open() bool { return !sh.closed && !sh.private && sh.claimed == 0 }

// find returns the entry of a key, lapsed or not, and its position; or nil.
func (sh *shard) find(name string, hash uint64) (*entry, int) {
	for pos, next := sh.entries.Lookup(uint32(hash), 0); pos >= 0; pos, next = sh.entries.Lookup(uint32(hash), next) {
		if e := sh.entries.At(pos); e.key.is(name) {
			return e, pos
		}
	}
	return nil, 0
}

// insert adds an entry with no value for a key that has none.
func (sh *shard) insert(name string, hash uint64) (*entry, int) {
	e := sh.entries.Append(uint32(hash))
	e.key.set(name)
	return e, sh.entries.Len() - 1
}

// remove deletes the entry at pos.
func (sh *shard) remove(pos int, hash uint64) {
	lastHash := hash
	if last := sh.entries.Len() - 1; pos != last {
		moved := sh.entries.At(last)
		lastHash = table.Hash(moved.key.view())
		sh.expiry.file(pos, moved.deadline)
	}
	sh.entries.Delete(pos, uint32(hash), uint32(lastHash))
	sh.expiry.fit(sh.entries.Len())
}

// expire deletes the entry at pos, which has lapsed.
func (sh *shard) expire(pos int, hash uint64) {
	sh.notify(sh.entries.At(pos).key.view(), Value{})
	sh.remove(pos, hash)
}

// clear deletes every entry.
func (sh *shard) clear() {
	sh.entries, sh.expiry, sh.spare = table.Dense[entry]{}, expiry{}, nil
}

// restamp gives an object a stamp that it has not had before.
func (sh *shard) restamp(v *Value) {
	sh.stamp++
	v.n = sh.stamp
}

// notify tells those who wait on a key that it now holds v.
func (sh *shard) notify(name string, v Value) {
	if sh.watched != 0 {
		sh.signalWatchers(name)
		sh.signalWaiters(name, v)
	}
}
