package keyspace

import (
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/table"
)

// Now returns the instant at which the call takes effect. The clock is read the
// first time, with the keys locked.
func (c *Call) Now() Deadline {
	if c.at.now == 0 {
		c.at.now = c.space.now()
	}
	return c.at.now
}

// UnixNano is [Glance.UnixNano], for a call that has found its key.
func (c *Call) UnixNano() int64 { return c.at.UnixNano() }

// Key returns the current key.
func (c *Call) Key() string { return c.name }

// Exists reports whether the current key exists.
func (c *Call) Exists() bool { return c.at.entry != nil && c.at.entry.value.held != nil }

// Value returns the value of the current key, which is zero if it is missing.
func (c *Call) Value() Value { return c.at.Value() }

// Deadline returns the deadline of the current key, which is None if it is missing.
func (c *Call) Deadline() Deadline {
	if c.at.entry == nil {
		return None
	}
	return c.at.entry.deadline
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

// LastExpireTime returns the deadline that a key was last seen to have, or the zero Time. It
// does not wait for a transaction that holds the key.
func (s *Space) LastExpireTime(name string) time.Time {
	c := s.Look("", name)
	c.lock(1 << s.indexOf(table.Hash(name)))
	defer c.unlock()
	if e, _ := c.first().find(name); e != nil && !c.lapsed(e) {
		c.at.entry = e
	}
	return c.ExpireTime()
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
