package keyspace

import (
	"context"
	"strings"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/table"
)

var (
	errNoKeys     = errs.Because(errs.ErrInvalid, "no keys given")
	errUndeclared = errs.Because(errs.ErrUndeclaredKey, "it is not among the keys given to Atomic")
	errClosed     = errs.Because(errs.ErrClosed, "the store is closed")
	errTxOver     = errs.Because(errs.ErrClosed, "the transaction is over")
)

// A Call is one command at work. It lives on the caller's stack, holds shard
// locks from its first Open or Lock until End, and is at one key at a time.
type Call struct {
	space   *Space
	command string
	locked  shardSet
	waiter  *waiter // its place in line, if it has had to wait for an element
	sole    bool    // it has locked the current key's shard alone, and has nothing to journal
	keyless bool
	writes  bool
	counts  uint8 // 1 if it counts hits and misses

	name string
	at   Glance // in a transaction, a missing key has an entry without a value
}

// Look returns a call that is at key, has locked nothing yet, and reads no value.
func (s *Space) Look(command, key string) *Call {
	c := new(Call) // a literal would be built elsewhere and copied, at a fifth of the cost of a Get
	c.space, c.command, c.name = s, command, key
	return c
}

// Read is like Look, for a call whose hits and misses count.
func (s *Space) Read(command, key string) *Call {
	c := s.Look(command, key)
	c.counts = 1
	return c
}

// Write is like Look, for a call that may change something.
func (s *Space) Write(command, key string) *Call {
	c := s.Look(command, key)
	c.writes = true
	return c
}

// ReadWrite is both Read and Write.
func (s *Space) ReadWrite(command, key string) *Call {
	c := s.Look(command, key)
	c.counts, c.writes = 1, true
	return c
}

// End unlocks, waits for a write to be durable, and names the command and the key in
// *err. Defer it.
func (c *Call) End(err *error) {
	if sh := c.at.shard; c.sole && *err == nil && (!sh.managed || sh.bytes == sh.published) {
		sh.mu.Unlock()
	} else {
		c.end(err)
	}
}

func (c *Call) end(err *error) {
	if c.waiter != nil {
		c.leaveLines()
	}
	if c.writes && c.Journaled() && c.locked != 0 && c.space.tx == nil {
		c.commit(err)
	} else {
		c.unlock()
	}
	if c.keyless {
		*err = errs.Keys(c.command, nil, *err)
	} else {
		*err = errs.Key(c.command, c.name, *err)
	}
}

// Open finds the current key. In a call that has locked nothing, it first locks
// that key alone; only then can it fail. If any of checks is not nil, it returns
// that instead.
func (c *Call) Open(checks ...error) error {
	for _, err := range checks {
		if err != nil {
			return err
		}
	}
	if c.locked != 0 || c.at.now == Past || c.space.tx != nil || !c.adopt(c.space.Peek(c.name, int64(c.counts))) {
		return c.seek()
	}
	if c.sole {
		return nil
	}
	err := c.check(nil)
	if err != nil {
		c.at.entry = nil
	}
	return err
}

// adopt takes over a glance at the current key, if that has reached it.
func (c *Call) adopt(g Glance) bool {
	if g.shard != nil {
		c.at, c.locked, c.sole = g, g.shard.bit, !c.writes || !c.Journaled()
	}
	return g.shard != nil
}

// seek is Open where a peek does not do.
func (c *Call) seek() error {
	if c.locked == 0 {
		if err := c.Lock(c.name); err != nil {
			return err
		}
	}
	sh := c.shardOf(c.name)
	e, pos := sh.find(c.name)
	if e != nil && c.lapsed(e) {
		sh.discard(pos, false, &c.first().record)
		e, c.sole = nil, false
	}
	if c.at.shard, c.at.entry, c.at.pos = sh, e, pos; c.Exists() {
		sh.hits += int64(c.counts)
		e.key.use()
	} else {
		sh.misses += int64(c.counts)
	}
	return nil
}

// first returns the first of the locked shards, which keeps the call's record.
func (c *Call) first() *shard { return c.space.first(c.locked) }

// shardOf returns the shard of a locked key.
func (c *Call) shardOf(name string) *shard {
	if c.locked&(c.locked-1) == 0 {
		return c.first()
	}
	return c.space.shardOf(table.Hash(name))
}

// Seek moves to another of the locked keys, and returns c.
func (c *Call) Seek(key string) *Call {
	c.name = key
	_ = c.seek() // cannot fail once locked
	return c
}

// Lock locks all the keys that the call will visit.
func (c *Call) Lock(keys ...string) error {
	if err := c.lockShardsOf(keys); err != nil {
		return err
	}
	return c.admit(context.Background(), keys)
}

// Each locks keys and calls visit at each in turn.
func (c *Call) Each(keys []string, visit func()) (err error) {
	if len(keys) != 1 { // Open locks a single key faster
		err = c.Lock(keys...)
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		c.name = keys[i]
		if err = c.Open(); err == nil {
			visit()
		}
	}
	return err
}

func (c *Call) lockShardsOf(keys []string) error {
	if len(keys) == 0 {
		c.keyless = true
		return errNoKeys
	}
	c.name = keys[0]
	c.lock(c.space.shardsOf(keys))
	return nil
}

func (s *Space) shardsOf(keys []string) (set shardSet) {
	for _, name := range keys {
		set |= 1 << s.indexOf(table.Hash(name))
	}
	return set
}

func (c *Call) lock(set shardSet) {
	c.space.lock(set)
	if c.locked = set; c.at.now != Past {
		c.at.now = 0
	}
}

func (c *Call) unlock() (was shardSet) {
	if c.locked != 0 && c.first().managed {
		c.space.settle(c.locked)
	}
	was, c.locked = c.locked, 0
	c.space.unlock(was)
	return was
}

// admit returns once the call, which has locked their shards, may use the keys.
func (c *Call) admit(ctx context.Context, keys []string) error {
	if err := c.check(keys); err != nil || !c.held(keys) {
		return err
	}
	var cl claim
	for _, name := range keys {
		cl.keys = append(cl.keys, strings.Clone(name)) // a line outlives the call that names it
	}
	defer c.withdraw(&cl)
	return c.queue(ctx, &cl)
}

// check returns an error if the call may never use the keys.
func (c *Call) check(keys []string) error {
	sh := c.first() // any locked shard knows
	switch {
	case sh.closed && sh.private:
		return errTxOver
	case sh.closed:
		return errClosed
	}
	for i := 0; sh.private && i < len(keys); i++ {
		if e, _ := sh.find(keys[i]); e == nil {
			c.name = keys[i]
			return errUndeclared
		}
	}
	if !c.writes || !c.Journaled() {
		return nil
	}
	if sh.private {
		c.space.tx.wrote = true
	}
	return c.space.journal.Err()
}
