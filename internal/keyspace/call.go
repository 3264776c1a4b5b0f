package keyspace

import (
	"context"
	"time"

	"github.com/quintet/quintet/expire"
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
	sole    *shard   // the one shard in locked, if Open locked it
	now     Deadline // 0 until it is needed
	waiter  *waiter  // its place in line, if it has had to wait for an element
	keyless bool

	name  string
	hash  uint64
	shard *shard
	entry *entry // nil, or in a transaction without a value, if the key is missing
	pos   int
}

// Call returns a call that is at key and has locked nothing yet.
func (s *Space) Call(command, key string) *Call {
	c := new(Call) // a literal would be built elsewhere and copied, at a fifth of the cost of a Get
	c.space, c.command, c.name = s, command, key
	return c
}

// End unlocks, and names the command and the key in *err. Defer it.
func (c *Call) End(err *error) {
	if c.sole != nil && c.waiter == nil && *err == nil {
		c.sole.mu.Unlock()
		return
	}
	if c.waiter != nil {
		c.leaveLines()
	}
	c.unlock()
	if *err != nil {
		*err = c.named(*err)
	}
}

func (c *Call) named(err error) error {
	if c.keyless {
		return errs.Keys(c.command, nil, err)
	}
	return errs.Key(c.command, c.name, err)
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
	c.hash = table.Hash(c.name)
	i := c.space.indexOf(c.hash)
	sh := &c.space.shards[i]
	if c.locked == 0 {
		sh.mu.Lock()
		c.locked, c.sole = 1<<i, sh
		if !sh.open() {
			if err := c.admit(context.Background(), []string{c.name}); err != nil {
				return err
			}
		}
	}
	c.shard = sh
	c.entry, c.pos = sh.find(c.name, c.hash)
	if e := c.entry; e != nil && e.deadline != None && e.deadline <= c.Now() {
		sh.expire(c.pos, c.hash)
		c.entry = nil
	}
	return nil
}

// OpenJoined is Open for the key prefix+rest, in a call that has locked nothing. It allocates
// no name if the key exists.
func (c *Call) OpenJoined(prefix, rest string) error {
	var buf [128]byte
	name := viewOf(append(append(buf[:0], prefix...), rest...))
	c.hash = table.Hash(name)
	i := c.space.indexOf(c.hash)
	sh := &c.space.shards[i]
	sh.mu.Lock()
	if c.locked, c.sole = 1<<i, sh; sh.open() {
		e, pos := sh.find(name, c.hash)
		if e != nil && e.key.long != nil && !e.lapsed(c.Now()) {
			c.name, c.shard, c.entry, c.pos = e.key.view(), sh, e, pos
			return nil
		}
	}
	c.unlock()
	c.name, c.now = prefix+rest, 0
	return c.Open()
}

// Seek moves to another of the locked keys, and returns c.
func (c *Call) Seek(key string) *Call {
	c.name = key
	_ = c.Open() // cannot fail once locked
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
	c.locked, c.now = set, 0
}

func (c *Call) unlock() (was shardSet) {
	was, c.locked = c.locked, 0
	c.space.unlock(was)
	return was
}

// admit returns once the call, which has locked their shards, may use the keys.
func (c *Call) admit(ctx context.Context, keys []string) error {
	if err := c.check(keys); err != nil || !c.held(keys) {
		return err
	}
	cl := claim{keys: append([]string(nil), keys...)}
	defer c.withdraw(&cl)
	return c.queue(ctx, &cl)
}

// check returns an error if the call may never use the keys.
func (c *Call) check(keys []string) error {
	for sh := range c.space.each(c.locked & -c.locked) { // any locked shard knows
		switch {
		case sh.closed && sh.private:
			return errTxOver
		case sh.closed:
			return errClosed
		case !sh.private:
			return nil
		}
		for _, name := range keys {
			if e, _ := sh.find(name, table.Hash(name)); e == nil {
				c.name = name
				return errUndeclared
			}
		}
	}
	return nil
}

// Now returns the instant at which the call takes effect. The clock is read the
// first time, with the keys locked.
func (c *Call) Now() Deadline {
	if c.now == 0 {
		c.now = c.space.now()
	}
	return c.now
}

// UnixNano returns Now as the calendar had it when the store was made, so it never steps.
func (c *Call) UnixNano() int64 { return c.space.clock.base.UnixNano() + int64(c.Now()-start) }

// Key returns the current key.
func (c *Call) Key() string { return c.name }

// Exists reports whether the current key exists.
func (c *Call) Exists() bool { return c.entry != nil && c.entry.value.object != nil }

// Value returns the value of the current key, which is zero if it is missing.
func (c *Call) Value() Value {
	if c.entry == nil {
		return Value{}
	}
	return c.entry.value
}

// Deadline returns the deadline of the current key, which is None if it is missing.
func (c *Call) Deadline() Deadline {
	if c.entry == nil {
		return None
	}
	return c.entry.deadline
}

// TTL returns the time that the current key has left, or 0 if it has no deadline.
func (c *Call) TTL() time.Duration {
	if d := c.Deadline(); d != None {
		return c.space.clock.until(c.Now(), d)
	}
	return 0
}

// ExpireTime returns the current key's deadline on the calendar, or the zero Time.
func (c *Call) ExpireTime() (t time.Time) {
	if d := c.Deadline(); d != None {
		return c.space.clock.time(d)
	}
	return t
}

// Resolve returns the deadline that rule gives the current key. An After rule
// must be valid.
func (c *Call) Resolve(rule expire.Rule) Deadline {
	if d, ok := rule.Duration(); ok {
		return c.space.clock.after(c.Now(), d)
	}
	if t, ok := rule.Time(); ok {
		return c.space.clock.at(c.Now(), t)
	}
	if rule == expire.Keep {
		return c.Deadline()
	}
	return None
}
