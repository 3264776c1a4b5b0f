package kv

import (
	"cmp"
	"iter"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
)

// Del deletes keys and returns how many existed. O(1) a key, whatever its size.
func (s *Store) Del(keys ...string) (n int, err error) {
	c := s.space.Write("DEL", "")
	defer c.End(&err)
	err = c.Each(keys, func() { n += one(c.Drop()) })
	return n, err
}

// Exists returns how many of keys exist, counting one that is named twice as two.
// O(1) a key.
func (s *Store) Exists(keys ...string) (n int, err error) {
	c := s.space.Look("EXISTS", "")
	defer c.End(&err)
	err = c.Each(keys, func() { n += one(c.Exists()) })
	return n, err
}

// Type returns the kind of key, or [ErrNotFound]. O(1).
func (s *Store) Type(key string) (_ Kind, err error) {
	c := s.space.Look("TYPE", key)
	defer c.End(&err)
	if err := c.Open(); !c.Exists() {
		return 0, object.OrMissing(err)
	}
	return Kind(c.Value().Held().Kind()), nil
}

// Rename moves key, with its deadline, in place of whatever is at to. A missing
// key is [ErrNotFound]. O(1).
func (s *Store) Rename(key, to string) error {
	_, err := s.rename("RENAME", key, to, true)
	return err
}

// RenameNX is like [Store.Rename], but does nothing and returns false if to exists.
func (s *Store) RenameNX(key, to string) (bool, error) { return s.rename("RENAMENX", key, to, false) }

func (s *Store) rename(command, key, to string, replace bool) (_ bool, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	if err := c.Lock(key, to); err != nil || !c.Seek(key).Exists() {
		return false, object.OrMissing(err)
	}
	if !replace && c.Seek(to).Exists() {
		return false, nil
	}
	c.Seek(key).MoveTo(to)
	return true, nil
}

// Copy copies key, with its deadline, to another. It returns false if key is
// missing, or if to exists and replace is false. O(n) in the size of the value.
func (s *Store) Copy(key, to string, replace bool) (_ bool, err error) {
	c := s.space.Write("COPY", key)
	defer c.End(&err)
	if err := check.Distinct(key, to); err != nil {
		return false, err
	}
	if err := c.Lock(key, to); err != nil {
		return false, err
	}
	copies := false
	err = c.Reserve([]string{key, to}, func() int64 {
		size := c.Seek(key).Value().Size()
		if copies = c.Exists() && (!c.Seek(to).Exists() || replace); !copies {
			return 0
		}
		return c.Need(size)
	})
	if err != nil || !copies {
		return false, err
	}
	v, d := c.Seek(key).Value().Copy(), c.Deadline()
	c.Seek(to).Put(v, d)
	return true, nil
}

// Keys returns, in no order, the keys that match a Redis glob pattern: * and ? stand
// for any bytes, / and : included, [a-c] and [^a] for one of a class, and \ escapes.
// It stops the store for O(n) in all keys; [Store.Scan] does not.
func (s *Store) Keys(pattern string) ([]string, error) { return s.space.Keys(pattern) }

// Scan yields the keys that match pattern, as [Store.Keys] reads it. A key that is
// there throughout is seen at least once, and the loop body may call the store.
// O(n) in all keys, in short steps.
func (s *Store) Scan(pattern string) iter.Seq2[string, error] { return s.space.Scan(pattern) }

// RandomKey returns a key picked uniformly, or [ErrNotFound] if there is none. It costs what
// [Store.DBSize] does.
func (s *Store) RandomKey() (string, error) { return s.space.RandomKey() }

// DBSize returns the number of keys. O(1), plus a few nanoseconds for each key that has just lapsed.
func (s *Store) DBSize() (int, error) { return s.space.Len() }

// FlushDB deletes every key, once no transaction holds one. O(1), plus O(1) for each key that has
// just lapsed.
func (s *Store) FlushDB() error { return s.space.Flush() }

// Expire makes key lapse after ttl, which must be positive. It returns false if
// the key is missing or a condition does not hold. For [GT] and [LT], no deadline
// counts as the latest. O(1).
func (s *Store) Expire(key string, ttl time.Duration, cond ...Cond) (bool, error) {
	return s.expire("EXPIRE", key, expire.After(ttl), cond, check.TTL(ttl))
}

// ExpireAt is like [Store.Expire] for a time. One that has passed deletes the key.
func (s *Store) ExpireAt(key string, t time.Time, cond ...Cond) (bool, error) {
	return s.expire("EXPIREAT", key, expire.At(t), cond, nil)
}

// Persist clears the deadline of key. It returns false if the key is missing or has
// none. O(1).
func (s *Store) Persist(key string) (bool, error) {
	return s.expire("PERSIST", key, expire.Never, []Cond{XX}, nil)
}

func (s *Store) expire(command, key string, rule expire.Rule, conds []Cond, bad error) (_ bool, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	cond, err := check.Cond(conds...)
	if err := c.Open(bad, err); !c.Exists() {
		return false, err
	}
	old, d := c.Deadline(), c.Resolve(rule)
	if !cond.allows(old != keyspace.None, cmp.Compare(d-1, old-1)) { // None wraps round to the latest
		return false, nil
	}
	c.SetDeadline(d)
	return true, nil
}

// TTL returns the time that key has left, 0 if it has no deadline, or
// [ErrNotFound]. O(1).
func (s *Store) TTL(key string) (_ time.Duration, err error) {
	c := s.space.Look("TTL", key)
	defer c.End(&err)
	if err := c.Open(); !c.Exists() {
		return 0, object.OrMissing(err)
	}
	return c.TTL(), nil
}

// ExpireTime returns the deadline of key, the zero Time if it has none, or
// [ErrNotFound]. O(1).
func (s *Store) ExpireTime(key string) (t time.Time, err error) {
	c := s.space.Look("EXPIRETIME", key)
	defer c.End(&err)
	if err := c.Open(); !c.Exists() {
		return t, object.OrMissing(err)
	}
	return c.ExpireTime(), nil
}
