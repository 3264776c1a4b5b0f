package kv

import (
	"context"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
)

type textList = object.List[string]

// LPush puts each value in turn at the left of the list at key, which is made if it is
// missing, and returns the new length. O(1) a value.
//
//go:noinline
func (s *Store) LPush(key string, values ...string) (int, error) {
	return push(s, "LPUSH", key, Left, values, true)
}

// RPush is like [Store.LPush], at the right.
//
//go:noinline
func (s *Store) RPush(key string, values ...string) (int, error) {
	return push(s, "RPUSH", key, Right, values, true)
}

// LPushX is like [Store.LPush], but does nothing and returns 0 if the key is missing.
//
//go:noinline
func (s *Store) LPushX(key string, values ...string) (int, error) {
	return push(s, "LPUSHX", key, Left, values, false)
}

// RPushX is like [Store.RPush], but does nothing and returns 0 if the key is missing.
//
//go:noinline
func (s *Store) RPushX(key string, values ...string) (int, error) {
	return push(s, "RPUSHX", key, Right, values, false)
}

func push[T any](s *Store, command, key string, end End, values []T, create bool) (_ int, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	l, err := object.Grow(c, func(l *object.List[T]) int64 {
		if l.Len() == 0 && !create {
			return 0
		}
		return l.Need(c, values...)
	}, check.Some(len(values), "values"))
	if err != nil || l == nil && !create {
		return 0, err
	}
	if l == nil && len(values) == 1 && keyspace.HandOver(c, values[0]) {
		return 1, nil
	}
	l = object.Ensure(c, l)
	for _, v := range values {
		l.Push(c, object.End(end), v)
	}
	return l.Len(), nil
}

// LPop removes and returns the leftmost element, or [ErrNotFound]. O(1).
func (s *Store) LPop(key string) (string, error) { return pop[string](s, "LPOP", key, Left) }

// RPop removes and returns the rightmost element, or [ErrNotFound]. O(1).
func (s *Store) RPop(key string) (string, error) { return pop[string](s, "RPOP", key, Right) }

func pop[T any](s *Store, command, key string, end End) (v T, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	l, err := object.Open[object.List[T]](c)
	if l == nil {
		return v, object.OrMissing(err)
	}
	return l.Pop(c, object.End(end)), nil
}

// LPopN pops up to count elements from the left, or none if the key is missing. O(count).
func (s *Store) LPopN(key string, count int) ([]string, error) {
	return popN[string](s, "LPOP", key, Left, count)
}

// RPopN pops up to count elements from the right, or none if the key is missing. O(count).
func (s *Store) RPopN(key string, count int) ([]string, error) {
	return popN[string](s, "RPOP", key, Right, count)
}

func popN[T any](s *Store, command, key string, end End, count int) (_ []T, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	l, err := object.Open[object.List[T]](c, check.Count(count))
	if l == nil {
		return nil, err
	}
	values := make([]T, min(count, l.Len()))
	for i := range values {
		values[i] = l.Pop(c, object.End(end))
	}
	return values, nil
}

// LLen returns the number of elements, or 0 if the key is missing. O(1).
func (s *Store) LLen(key string) (int, error) { return llen[string](s, key) }

func llen[T any](s *Store, key string) (int, error) {
	return view(s, "LLEN", key, func(l *object.List[T]) int { return l.Len() }, nil)
}

// LIndex returns the element at index, or [ErrNotFound]. A negative index counts from
// the right, where -1 is the last. O(1).
func (s *Store) LIndex(key string, index int) (string, error) { return lindex[string](s, key, index) }

func lindex[T any](s *Store, key string, index int) (T, error) {
	return find(s, "LINDEX", key, func(l *object.List[T]) (T, bool) { return l.Get(index) }, nil)
}

// LSet replaces the element at index. A missing key is [ErrNotFound], and an index
// beyond the list is [ErrOutOfRange]. O(1).
func (s *Store) LSet(key string, index int, value string) error { return lset(s, key, index, value) }

func lset[T any](s *Store, key string, index int, value T) (err error) {
	c := s.space.Write("LSET", key)
	defer c.End(&err)
	l, err := object.Grow(c, func(l *object.List[T]) int64 { return l.NeedAt(c, index, value) })
	if l == nil {
		return object.OrMissing(err)
	}
	if !l.Put(c, index, value) {
		return errs.Because(ErrOutOfRange, "index %d in a list of %d", index, l.Len())
	}
	return nil
}

// LRange returns the elements from start to stop, both included, or none if the key is
// missing. Indexes beyond the ends are clamped. O(k) for k elements.
func (s *Store) LRange(key string, start, stop int) ([]string, error) {
	return lrange[string](s, key, start, stop)
}

func lrange[T any](s *Store, key string, start, stop int) ([]T, error) {
	return view(s, "LRANGE", key, func(l *object.List[T]) []T { return l.Range(start, stop) }, nil)
}

// LTrim keeps only what [Store.LRange] would return. A missing key stays missing. O(k)
// for k elements removed.
func (s *Store) LTrim(key string, start, stop int) error { return ltrim[string](s, key, start, stop) }

func ltrim[T any](s *Store, key string, start, stop int) (err error) {
	c := s.space.Write("LTRIM", key)
	defer c.End(&err)
	l, err := object.Open[object.List[T]](c)
	if l != nil {
		l.Keep(c, start, stop)
	}
	return err
}

// LInsertBefore puts value before the leftmost pivot and returns the new length. A
// missing key or pivot is [ErrNotFound]. O(n).
func (s *Store) LInsertBefore(key, pivot, value string) (int, error) {
	return s.linsert(key, pivot, 0, value)
}

// LInsertAfter is like [Store.LInsertBefore], after the pivot.
func (s *Store) LInsertAfter(key, pivot, value string) (int, error) {
	return s.linsert(key, pivot, 1, value)
}

func (s *Store) linsert(key, pivot string, offset int, value string) (_ int, err error) {
	c := s.space.Write("LINSERT", key)
	defer c.End(&err)
	l, err := object.Grow(c, func(l *textList) int64 { return l.Need(c, value) * int64(one(l.IndexFunc(equal(pivot)) >= 0)) })
	if l == nil {
		return 0, object.OrMissing(err)
	}
	i := l.IndexFunc(equal(pivot))
	if i < 0 {
		return 0, ErrNotFound
	}
	l.PutBefore(c, i+offset, value)
	return l.Len(), nil
}

// LRem removes the first count elements that equal value: the last -count if count is
// negative, and all if it is 0. It returns how many, which is 0 if the key is missing. O(n).
func (s *Store) LRem(key string, count int, value string) (int, error) {
	return lrem(s, key, count, equal(value))
}

// lrem removes what the first of tests to match anything matches.
func lrem[T any](s *Store, key string, count int, tests ...func(T) bool) (_ int, err error) {
	c := s.space.Write("LREM", key)
	defer c.End(&err)
	l, err := object.Open[object.List[T]](c)
	if l == nil {
		return 0, err
	}
	var found []int
	for i := 0; i < len(tests) && len(found) == 0; i++ {
		found = l.Find(count, tests[i])
	}
	l.Remove(c, found)
	return len(found), nil
}

// LPos returns the index of the leftmost element that equals value, or [ErrNotFound]. O(n).
func (s *Store) LPos(key, value string) (int, error) {
	return find(s, "LPOS", key, func(l *textList) (int, bool) {
		i := l.IndexFunc(equal(value))
		return i, i >= 0
	}, nil)
}

func equal(want string) func(string) bool { return func(v string) bool { return v == want } }

// LMove pops an element from one end of the list at key, pushes it onto one end of the
// list at to, which may be the same, and returns it. A missing key is [ErrNotFound]. O(1).
func (s *Store) LMove(key, to string, from, onto End) (string, error) {
	return lmove[string](s, key, to, from, onto)
}

func lmove[T any](s *Store, key, to string, from, onto End) (v T, err error) {
	c := s.space.Write("LMOVE", key)
	defer c.End(&err)
	if err := check.Ends(from, onto); err != nil {
		return v, err
	}
	if err := c.Lock(key, to); err != nil {
		return v, err
	}
	return object.Move[T](c.Seek(key), to, object.End(from), object.End(onto))
}

// BLPop pops the leftmost element of the first of keys that has one. If all are missing
// it waits, and callers are served in the order they came. When ctx ends it returns
// ctx.Err() and has taken nothing. O(k) for k keys.
//
//go:noinline
func (s *Store) BLPop(ctx context.Context, keys ...string) (key, value string, err error) {
	return bpop[string](ctx, s, "BLPOP", keys, Left)
}

// BRPop is like [Store.BLPop], from the right.
//
//go:noinline
func (s *Store) BRPop(ctx context.Context, keys ...string) (key, value string, err error) {
	return bpop[string](ctx, s, "BRPOP", keys, Right)
}

func bpop[T any](ctx context.Context, s *Store, command string, keys []string, end End) (_ string, v T, err error) {
	c := s.space.Write(command, "")
	defer c.End(&err)
	v, handed, err := keyspace.AwaitElement[T](ctx, c, keys)
	if err != nil {
		return "", v, err
	} else if handed {
		return c.Key(), v, nil
	}
	l, err := object.Here[object.List[T]](c)
	if err != nil {
		return "", v, err
	}
	return c.Key(), l.Pop(c, object.End(end)), nil
}

// BLMove is like [Store.LMove], but waits as [Store.BLPop] does while key is missing.
func (s *Store) BLMove(ctx context.Context, key, to string, from, onto End) (string, error) {
	return blmove[string](ctx, s, key, to, from, onto)
}

func blmove[T any](ctx context.Context, s *Store, key, to string, from, onto End) (v T, err error) {
	c := s.space.Write("BLMOVE", key)
	defer c.End(&err)
	if err := check.Ends(from, onto); err != nil {
		return v, err
	}
	if err := c.Await(ctx, keyspace.List, []string{key, to}, 1); err != nil {
		return v, err
	}
	return object.Move[T](c, to, object.End(from), object.End(onto))
}
