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
	// What a usual call writes comes first, so that it takes only one cache line from another core.
	mu           sync.Mutex
	hits, misses int64
	stamp        int64 // the last one given to an object
	bytes        int64 // that its keys and values take
	claimed      int32 // places in claims
	watched      int32 // places in waiters and watchers
	closed       bool
	private      bool     // it is a transaction's
	managed      bool     // writes must be settled
	evicting     bool     // keys count their uses
	bit          shardSet // the set of it alone

	entries table.Dense[entry]
	space   *Space
	spare   Type // the collection last emptied, for the next new one to reuse
	expiry  expiry
	names   names

	expired, evicted  int64
	expiring, waiting int
	evictable         roll

	published int64          // its part of the store's used
	record    journal.Record // changes that are yet to be settled

	claims   lines[claim]
	waiters  [2]lines[waiter] // for lists, and for sorted sets
	watchers lines[watcher]
	idle     []*waiter // for reuse

	_ [8]byte // to a whole number of cache lines
}

// contend locks a shard that was found locked. A mutex would pause for about ten times as long as
// most calls hold it, so trying again at once first saves an eighth on popular keys.
func (sh *shard) contend() {
	for range 40 {
		if sh.mu.TryLock() {
			return
		}
	}
	sh.mu.Lock()
}

// find returns the entry of a key, lapsed or not, and its position; or nil.
func (sh *shard) find(name string) (*entry, int) {
	d, hash := table.DigestOf(name)
	return sh.search(name, d, hash)
}

func (sh *shard) search(name string, d table.Digest, hash uint64) (*entry, int) {
	for pos, next := sh.entries.Lookup(uint32(hash), 0); pos >= 0; pos, next = sh.entries.Lookup(uint32(hash), next) {
		if e := sh.entries.At(pos); e.key.digest() == d && e.key.hasHead(name) {
			return e, pos
		}
	}
	return nil, 0
}

// insert adds an entry with no value for a key that has none.
func (sh *shard) insert(name string) (*entry, int) {
	d, hash := table.DigestOf(name)
	e := sh.entries.Append(uint32(hash))
	e.key.set(d, sh.names.head(name))
	return e, sh.entries.Len() - 1
}

// held reports whether a transaction holds the key of e.
func (sh *shard) held(e *entry) bool {
	return sh.claimed != 0 && sh.holder(sh.names.view(&e.key)) != nil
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

func (e *entry) size() int64 { return e.key.size() + e.value.Size() }

// remove deletes the vacated entry at pos.
func (sh *shard) remove(pos int) {
	hash := sh.entries.At(pos).key.hash()
	lastHash := hash
	if last := sh.entries.Len() - 1; pos != last {
		moved := sh.entries.At(last)
		lastHash = moved.key.hash()
		sh.expiry.file(pos, moved.deadline)
	}
	sh.entries.Delete(pos, uint32(hash), uint32(lastHash))
	sh.expiry.fit(sh.entries.Len())
}

// discard deletes the entry at pos, which no command has asked for, and adds that to record.
func (sh *shard) discard(pos int, evicted bool, record *journal.Record) {
	e := sh.entries.At(pos)
	if evicted {
		sh.evicted++
	} else {
		sh.expired++
	}
	if sh.space.journal != nil {
		record.Add(sh.names.view(&e.key), journal.Change{Op: journal.Drop})
	}
	if sh.space.removals != nil {
		sh.space.removals.add(e, evicted)
	}
	sh.vacate(e)
	if sh.watched != 0 {
		sh.notify(sh.names.view(&e.key), Value{})
	}
	sh.remove(pos)
}

// clear deletes every entry.
func (sh *shard) clear() {
	sh.entries, sh.expiry, sh.spare = table.Dense[entry]{}, expiry{}, nil
	sh.bytes, sh.expiring, sh.evictable, sh.names = 0, 0, roll{}, names{}
}

// notify tells those who wait on a key that it now holds v.
func (sh *shard) notify(name string, v Value) {
	sh.signalWatchers(name)
	sh.signalWaiters(name, v)
}
