package kv

import (
	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/str"
)

// Incr is [Store.IncrBy] of 1.
func (s *Store) Incr(key string, exp ...expire.Rule) (int64, error) {
	return s.incrBy("INCR", key, 1, exp, nil)
}

// Decr is [Store.IncrBy] of -1.
func (s *Store) Decr(key string, exp ...expire.Rule) (int64, error) {
	return s.incrBy("DECR", key, -1, exp, nil)
}

// IncrBy adds delta to the integer at key, which starts at 0 if it is missing, and
// returns the sum. Other text is [ErrNotNumber], and a sum beyond 64 bits is
// [ErrOverflow]. A rule applies only if the key has no deadline yet; a time that has
// passed then leaves no key. O(1).
func (s *Store) IncrBy(key string, delta int64, exp ...expire.Rule) (int64, error) {
	return s.incrBy("INCRBY", key, delta, exp, nil)
}

// DecrBy is [Store.IncrBy] of -delta.
func (s *Store) DecrBy(key string, delta int64, exp ...expire.Rule) (int64, error) {
	return s.incrBy("DECRBY", key, -delta, exp, check.Decrement(delta))
}

func (s *Store) incrBy(command, key string, delta int64, exp []expire.Rule, bad error) (n int64, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	rule, err := check.Rule(exp, expire.Keep)
	if err := openNumber(c, bad, err); err != nil {
		return 0, err
	}
	if n, err = object.Int(c); err != nil {
		return 0, err
	}
	if n, err = str.Add(n, delta); err == nil {
		c.Put(keyspace.Int(n), firstDeadline(c, rule))
	}
	return n, err
}

// IncrByFloat is like [Store.IncrBy] for any finite number. It stores the text that
// Redis would, so 0.1 and 0.2 make "0.3". O(1).
func (s *Store) IncrByFloat(key string, delta float64, exp ...expire.Rule) (sum float64, err error) {
	c := s.space.Write("INCRBYFLOAT", key)
	defer c.End(&err)
	rule, err := check.Rule(exp, expire.Keep)
	if err := openNumber(c, check.Increment(delta), err); err != nil {
		return 0, err
	}
	text, err := object.TextOr(c, "0")
	if err != nil {
		return 0, err
	}
	if text, sum, err = str.AddFloat(text, delta); err == nil {
		c.Put(keyspace.Text(text), firstDeadline(c, rule))
	}
	return sum, err
}

// Take subtracts n, which must not be negative, from the integer at key, unless that
// would leave less than 0. Either way it returns what is left. A missing key counts
// as 0. O(1).
func (s *Store) Take(key string, n int64) (left int64, ok bool, err error) {
	c := s.space.Write("TAKE", key)
	defer c.End(&err)
	if n == 0 { // which makes a missing key
		err = openNumber(c)
	} else {
		err = c.Open(check.Amount(n))
	}
	if err != nil {
		return 0, false, err
	}
	if left, err = object.Int(c); err != nil || left < n {
		return left, false, err
	}
	c.Put(keyspace.Int(left-n), c.Deadline())
	return left - n, true, nil
}

// counter returns the integer at key, or 0 if it is missing.
func (s *Store) counter(key string) (_ int64, err error) {
	c := s.space.Read("GET", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return 0, err
	}
	return object.Int(c)
}

// setCounter is Set for an integer.
func (s *Store) setCounter(key string, n int64, exp []expire.Rule) (err error) {
	c := s.space.Write("SET", key)
	defer c.End(&err)
	rule, err := check.Rule(exp, expire.Never)
	if err = openNumber(c, err); err == nil {
		c.Put(keyspace.Int(n), c.Resolve(rule))
	}
	return err
}

// openNumber opens the call's key, and makes room for it if it is missing.
func openNumber(c *keyspace.Call, checks ...error) error {
	if err := c.Open(checks...); err != nil || c.Exists() {
		return err
	}
	return c.ReserveFor(0)
}

// firstDeadline returns the deadline that the call's key has, or else that of rule.
func firstDeadline(c *keyspace.Call, rule expire.Rule) keyspace.Deadline {
	if d := c.Deadline(); d != keyspace.None || rule == expire.Keep {
		return d
	}
	return c.Resolve(rule)
}
