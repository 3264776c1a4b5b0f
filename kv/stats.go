package kv

// Stats is what a store holds, and what it has done since it was made or opened.
type Stats struct {
	Keys     int
	Expiring int // keys that have a deadline
	Waiters  int // blocking pops that are waiting

	// Bytes is what keys, containers and strings take. With [WithMaxMemory] it includes
	// what typed values point to.
	Bytes int64
	// Hits and Misses count the keys that were and were not there for a command that reads a value.
	Hits, Misses int64
	// Expired and Evicted count the keys that were dropped for each [Cause].
	Expired, Evicted int64
}

// Stats returns the store's counts. They are gathered piece by piece, not at one instant. It costs what
// [Store.DBSize] does.
func (s *Store) Stats() Stats { return Stats(s.space.Stats()) }

// A Removal is a key that the store has dropped of its own accord. See [WithOnRemove].
type Removal struct {
	Key   string
	Kind  Kind
	Cause Cause

	// Value is the key's last: a string, the T of a [Value] in memory, or a pointer to a container of
	// package hash, list, set or zset, which is now the callback's own.
	Value any
}

// A Cause is why a key was dropped.
type Cause uint8

// The causes.
const (
	Expired Cause = iota + 1 // its deadline came
	Evicted                  // it made room under the cap
)

// String returns "expired" or "evicted", and "none" for any other Cause.
func (c Cause) String() string {
	switch c {
	case Expired:
		return "expired"
	case Evicted:
		return "evicted"
	}
	return "none"
}
