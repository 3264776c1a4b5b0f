package keyspace

import (
	"sync"

	"github.com/quintet/quintet/internal/journal"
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
	mu       sync.Mutex
	closed   bool
	private  bool  // it is a transaction's
	managed  bool  // writes must be settled
	evicting bool  // keys count their uses
	claimed  int32 // places in claims
	hits     int64
	entries  table.Dense[entry]
	watched  int32 // places in waiters and watchers
	stamp    int64 // the last one given to an object
	bytes    int64 // that its keys and values take
	expiry   expiry
	spare    Type // the collection last emptied, for the next new one to reuse

	misses, expired, evicted int64
	expiring, waiting        int
	evictable                roll

	space     *Space
	published int64          // its part of the store's used
	record    journal.Record // changes that are yet to be settled

	claims   lines[claim]
	waiters  [2]lines[waiter] // for lists, and for sorted sets
	watchers lines[watcher]
	idle     []*waiter // for reuse

	_ [64]byte // keeps the next shard's lock off this one's cache lines
}

// plain reports whether a call on one key has nothing to do but lock and unlock.
func (sh *shard) plain(writes bool) bool {
	return !sh.closed && !sh.private && sh.claimed == 0 && (!sh.managed || !writes)
}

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

// setDeadline also keeps the counts that follow from a deadline.
func (sh *shard) setDeadline(e *entry, d Deadline) {
	if e.deadline == None && d != None {
		sh.expiring++
	} else if e.deadline != None && d == None {
		sh.expiring--
	}
	if e.deadline = d; sh.evicting {
		sh.markEvictable(e)
	}
}

// vacate takes away the value and the deadline of an entry that has a value.
func (sh *shard) vacate(e *entry) {
	sh.bytes -= e.size()
	e.value = Value{}
	sh.setDeadline(e, None)
}

func (e *entry) size() int64 { return keySize(e.key.view()) + e.value.Size() }

// remove deletes the vacated entry at pos.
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

// discard deletes the entry at pos, which no command has asked for, and adds that to record.
func (sh *shard) discard(pos int, hash uint64, evicted bool, record *journal.Record) {
	e := sh.entries.At(pos)
	if evicted {
		sh.evicted++
	} else {
		sh.expired++
	}
	if sh.space.journal != nil {
		record.Add(e.key.view(), journal.Change{Op: journal.Drop})
	}
	if sh.space.removals != nil {
		sh.space.removals.add(e, evicted)
	}
	sh.vacate(e)
	sh.notify(e.key.view(), Value{})
	sh.remove(pos, hash)
}

// clear deletes every entry.
func (sh *shard) clear() {
	sh.entries, sh.expiry, sh.spare = table.Dense[entry]{}, expiry{}, nil
	sh.bytes, sh.expiring, sh.evictable = 0, 0, roll{}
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
