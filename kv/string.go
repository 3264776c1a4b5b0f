package kv

import (
	"maps"
	"slices"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/str"
)

// Get returns the string at key, or [ErrNotFound]. O(1).
func (s *Store) Get(key string) (string, error) { return object.GetText(s.space, key) }

// Set puts value in place of whatever is at key. It clears any deadline unless
// given a rule, of which it takes at most one. O(1).
//
//go:noinline
func (s *Store) Set(key, value string, exp ...expire.Rule) error {
	if object.Poke(s.space, key, value, exp) {
		return nil
	}
	return errOf(setIf(s, "SET", key, 0, value, exp))
}

// SetNX is like [Store.Set], but does nothing and returns false if key exists.
//
//go:noinline
func (s *Store) SetNX(key, value string, exp ...expire.Rule) (bool, error) {
	return setIf(s, "SETNX", key, NX, value, exp)
}

// SetXX is like [Store.Set], but does nothing and returns false if key is missing.
//
//go:noinline
func (s *Store) SetXX(key, value string, exp ...expire.Rule) (bool, error) {
	return setIf(s, "SETXX", key, XX, value, exp)
}

func setIf[T any](s *Store, command, key string, cond Cond, value T, exp []expire.Rule) (_ bool, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	rule, err := check.Rule(exp, expire.Never)
	if err := c.Open(err); err != nil {
		return false, err
	}
	if cond == 0 {
		return object.Store(c, value, rule, nil)
	}
	return object.Store(c, value, rule, func() bool { return cond.allows(c.Exists(), 0) })
}

// GetSet is like [Store.Set], and returns the string that was there, if one was.
// It does not replace a key of another type. O(1).
func (s *Store) GetSet(key, value string, exp ...expire.Rule) (old string, found bool, err error) {
	c := s.space.ReadWrite("GETSET", key)
	defer c.End(&err)
	rule, err := check.Rule(exp, expire.Never)
	if err := c.Open(err); err != nil {
		return "", false, err
	}
	var bad error
	_, err = object.Store(c, value, rule, func() bool {
		old, bad = object.TextOr(c, "")
		found = c.Exists()
		return bad == nil
	})
	if err := check.First(err, bad); err != nil {
		return "", false, err
	}
	return old, found, nil
}

// GetDel deletes key and returns its string, or [ErrNotFound]. O(1).
func (s *Store) GetDel(key string) (string, error) { return getDel[string](s, key) }

func getDel[T any](s *Store, key string) (value T, err error) {
	c := s.space.ReadWrite("GETDEL", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return value, err
	}
	if value, err = object.Load[T](c); err == nil {
		c.Drop()
	}
	return value, err
}

// GetEx returns the string at key, or [ErrNotFound], and applies exp to its
// deadline. O(1).
func (s *Store) GetEx(key string, exp expire.Rule) (string, error) { return getEx[string](s, key, exp) }

func getEx[T any](s *Store, key string, exp expire.Rule) (value T, err error) {
	c := s.space.ReadWrite("GETEX", key)
	defer c.End(&err)
	if err := c.Open(check.OneRule(exp)); err != nil {
		return value, err
	}
	if value, err = object.Load[T](c); err == nil {
		if d := c.Resolve(exp); d != c.Deadline() {
			c.SetDeadline(d)
		}
	}
	return value, err
}

// MGet returns the strings at keys. Keys that are missing or hold a collection are
// left out. O(1) a key.
//
//go:noinline
func (s *Store) MGet(keys ...string) (map[string]string, error) { return mget[string](s, keys) }

func mget[T any](s *Store, keys []string) (_ map[string]T, err error) {
	c := s.space.Read("MGET", "")
	defer c.End(&err)
	values := make(map[string]T, len(keys))
	if err := c.Lock(keys...); err != nil {
		return nil, err
	}
	for _, key := range keys {
		if c.Seek(key).Exists() && c.Value().Held().Kind() == keyspace.String {
			if values[key], err = object.Load[T](c); err != nil {
				return nil, err
			}
		}
	}
	return values, nil
}

// MSet is [Store.Set] for several keys at once. O(1) a key.
func (s *Store) MSet(values map[string]string, exp ...expire.Rule) error {
	_, err := s.mset("MSET", values, true, exp)
	return err
}

// MSetNX is like [Store.MSet], but does nothing and returns false if any of the keys
// exists.
func (s *Store) MSetNX(values map[string]string, exp ...expire.Rule) (bool, error) {
	return s.mset("MSETNX", values, false, exp)
}

func (s *Store) mset(command string, values map[string]string, replace bool, exp []expire.Rule) (_ bool, err error) {
	keys := slices.AppendSeq(make([]string, 0, len(values)), maps.Keys(values))
	rule, err := check.Rule(exp, expire.Never)
	if err != nil {
		return false, errs.Keys(command, keys, err)
	}
	c := s.space.Write(command, "")
	defer c.End(&err)
	if err := c.Lock(keys...); err != nil {
		return false, err
	}
	return object.StoreAll(c, keys, values, rule, replace)
}

// Append adds value to the end of the string at key, which starts empty if it is
// missing, and returns the new length. Amortised O(len(value)).
func (s *Store) Append(key, value string) (n int, err error) {
	c := s.space.Write("APPEND", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return 0, err
	}
	if err := object.ReserveWrite(c, -1, len(value)); err != nil {
		return 0, err
	}
	if n, err = object.Len(c); err != nil {
		return 0, err
	}
	return object.Write(c, n, value)
}

// StrLen returns the length in bytes of the string at key, or 0 if it is missing. O(1).
func (s *Store) StrLen(key string) (_ int, err error) {
	c := s.space.Read("STRLEN", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return 0, err
	}
	return object.Len(c)
}

// GetRange returns the bytes from start to end, both included, of the string at key,
// or "" if it is missing. Negative indexes count from the end. O(k) for k bytes.
func (s *Store) GetRange(key string, start, end int) (_ string, err error) {
	c := s.space.Read("GETRANGE", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return "", err
	}
	return object.Range(c, start, end)
}

// SetRange writes value at offset in the string at key, and returns the new length.
// A missing key starts empty, and a gap is filled with zero bytes. A string does not
// grow past [str.MaxLen]. Amortised O(len(value)).
func (s *Store) SetRange(key string, offset int, value string) (n int, err error) {
	c := s.space.Write("SETRANGE", key)
	defer c.End(&err)
	if err := c.Open(str.CheckWrite(offset, 0)); err != nil {
		return 0, err
	}
	if n, err = object.Len(c); err != nil || value == "" {
		return n, err
	}
	if err := object.ReserveWrite(c, offset, len(value)); err != nil {
		return 0, err
	}
	return object.Write(c, offset, value)
}

// CompareAndSwap sets key to value if it holds old, and reports whether it did. A
// missing key holds nothing. The deadline stays unless a rule is given. O(len(old)).
func (s *Store) CompareAndSwap(key, old, value string, exp ...expire.Rule) (swapped bool, err error) {
	c := s.space.Write("CAS", key)
	defer c.End(&err)
	rule, err := check.Rule(exp, expire.Keep)
	if err := c.Open(err); err != nil {
		return false, err
	}
	var bad error
	swapped, err = object.Store(c, value, rule, func() (same bool) {
		same, bad = holds(c, old)
		return same
	})
	return swapped, check.First(err, bad)
}

// CompareAndDelete deletes key if it holds old, and reports whether it did. A missing
// key holds nothing. O(len(old)).
func (s *Store) CompareAndDelete(key, old string) (deleted bool, err error) {
	c := s.space.Write("CAD", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return false, err
	}
	deleted, err = holds(c, old)
	return deleted && c.Drop(), err
}

// holds reports whether the call's key holds want.
func holds(c *keyspace.Call, want string) (bool, error) {
	if !c.Exists() {
		return false, nil
	}
	text, err := object.Text(c)
	return err == nil && text == want, err
}
