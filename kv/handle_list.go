package kv

import (
	"context"
	"reflect"
	"slices"

	"github.com/quintet/quintet/internal/same"
)

// A List is a handle on a list of Ts. A missing key is an empty list.
type List[T any] struct{ handle }

// ListOf returns a handle on key, which need not exist.
func ListOf[T any](c Commands, key string) List[T] { return List[T]{handle{c, key}} }

// In returns the same handle on a transaction or another back end.
func (l List[T]) In(c Commands) List[T] { return ListOf[T](c, l.key) }

func (l List[T]) texts(command string) codec[T] { return codecOf[T](l.handle, command) }

// LPush puts each value in turn at the left, and returns the new length. O(1) a value.
func (l List[T]) LPush(values ...T) (int, error) {
	if s := l.native(); s != nil {
		return push(s, "LPUSH", l.key, Left, values, true)
	}
	return sendAll(l.handle, Commands.LPush, l.texts("LPUSH").encode, values)
}

// RPush is like [List.LPush], at the right.
func (l List[T]) RPush(values ...T) (int, error) {
	if s := l.native(); s != nil {
		return push(s, "RPUSH", l.key, Right, values, true)
	}
	return sendAll(l.handle, Commands.RPush, l.texts("RPUSH").encode, values)
}

// LPop removes and returns the leftmost element, or [ErrNotFound]. O(1).
func (l List[T]) LPop() (T, error) { return l.pop("LPOP", Left, Commands.LPop) }

// RPop removes and returns the rightmost element, or [ErrNotFound]. O(1).
func (l List[T]) RPop() (T, error) { return l.pop("RPOP", Right, Commands.RPop) }

func (l List[T]) pop(command string, end End, popText func(Commands, string) (string, error)) (T, error) {
	if s := l.native(); s != nil {
		return pop[T](s, command, l.key, end)
	}
	return l.takeOne(command, end, func() (string, error) { return popText(l.c, l.key) })
}

func (l List[T]) takeOne(command string, end End, pop func() (string, error)) (T, error) {
	return take[T](l.handle, pop, l.texts(command).decode, func(c Commands, text string) error { return l.unpop(c, end, text) })
}

// unpop puts back texts, which were popped from an end in that order.
func (l List[T]) unpop(c Commands, end End, texts ...string) error {
	if slices.Reverse(texts); end == Left {
		return errOf(c.LPush(l.key, texts...))
	}
	return errOf(c.RPush(l.key, texts...))
}

// LPopN pops up to count elements from the left. O(count).
func (l List[T]) LPopN(count int) ([]T, error) { return l.popN("LPOP", Left, count, Commands.LPopN) }

// RPopN pops up to count elements from the right. O(count).
func (l List[T]) RPopN(count int) ([]T, error) { return l.popN("RPOP", Right, count, Commands.RPopN) }

func (l List[T]) popN(command string, end End, count int, popText func(Commands, string, int) ([]string, error)) ([]T, error) {
	if s := l.native(); s != nil {
		return popN[T](s, command, l.key, end, count)
	}
	return take[T](l.handle,
		func() ([]string, error) { return popText(l.c, l.key, count) },
		l.texts(command).decodeAll,
		func(c Commands, texts []string) error { return l.unpop(c, end, texts...) })
}

// BLPop is like [List.LPop], but waits as [Store.BLPop] does while the list is empty.
//
// Over text, an element that is not a T is [ErrEncoding] for every pop, and stays at its end of the
// list. Take it out with [Store.LPop], or set it aside with [Store.LMove].
func (l List[T]) BLPop(ctx context.Context) (T, error) {
	return l.bpop(ctx, "BLPOP", Left, Commands.BLPop)
}

// BRPop is like [List.BLPop], from the right.
func (l List[T]) BRPop(ctx context.Context) (T, error) {
	return l.bpop(ctx, "BRPOP", Right, Commands.BRPop)
}

func (l List[T]) bpop(ctx context.Context, command string, end End, popText func(Commands, context.Context, ...string) (string, string, error)) (T, error) {
	if s := l.native(); s != nil {
		return unkeyed(bpop[T](ctx, s, command, []string{l.key}, end))
	}
	return l.takeOne(command, end, func() (string, error) { return unkeyed(popText(l.c, ctx, l.key)) })
}

func unkeyed[T any](_ string, v T, err error) (T, error) { return v, err }

// Move pops an element from one end, pushes it onto one end of the list at to, which may
// be this one, and returns it. An empty list is [ErrNotFound]. O(1).
func (l List[T]) Move(to string, from, onto End) (T, error) {
	if s := l.native(); s != nil {
		return lmove[T](s, l.key, to, from, onto)
	}
	return l.takeMoved("LMOVE", to, from, onto, func() (string, error) { return l.c.LMove(l.key, to, from, onto) })
}

// BMove is like [List.Move], but waits as [Store.BLPop] does while the list is empty.
func (l List[T]) BMove(ctx context.Context, to string, from, onto End) (T, error) {
	if s := l.native(); s != nil {
		return blmove[T](ctx, s, l.key, to, from, onto)
	}
	return l.takeMoved("BLMOVE", to, from, onto, func() (string, error) { return l.c.BLMove(ctx, l.key, to, from, onto) })
}

func (l List[T]) takeMoved(command, to string, from, onto End, move func() (string, error)) (T, error) {
	return take[T](l.handle, move, l.texts(command).decode, func(c Commands, text string) error {
		count := 1
		if onto == Right {
			count = -1
		}
		if n, err := c.LRem(to, count, text); n == 0 {
			return err
		}
		return l.unpop(c, from, text)
	})
}

// Index returns the element at index, or [ErrNotFound]. A negative index counts from the
// right. O(1).
func (l List[T]) Index(index int) (T, error) {
	if s := l.native(); s != nil {
		return lindex[T](s, l.key, index)
	}
	return l.texts("LINDEX").one(l.c.LIndex(l.key, index))
}

// Set replaces the element at index. An empty list is [ErrNotFound], and an index beyond
// any other is [ErrOutOfRange]. O(1).
func (l List[T]) Set(index int, value T) error {
	if s := l.native(); s != nil {
		return lset(s, l.key, index, value)
	}
	text, err := l.texts("LSET").encode(value)
	if err != nil {
		return err
	}
	return l.c.LSet(l.key, index, text)
}

// Range returns the elements from start to stop, as [Store.LRange] does. O(k) for k elements.
func (l List[T]) Range(start, stop int) ([]T, error) {
	if s := l.native(); s != nil {
		return lrange[T](s, l.key, start, stop)
	}
	return l.texts("LRANGE").all(l.c.LRange(l.key, start, stop))
}

// Trim keeps only what [List.Range] would return. O(k) for k elements removed.
func (l List[T]) Trim(start, stop int) error {
	if s := l.native(); s != nil {
		return ltrim[T](s, l.key, start, stop)
	}
	return l.c.LTrim(l.key, start, stop)
}

// Rem removes elements that match value, as [Store.LRem] does, and returns how many. They
// match if they are deeply equal in memory, and if they encode alike otherwise; a value just
// read from the list always matches itself. Where T is a pointer that the list holds, only
// that very pointer matches. O(n).
func (l List[T]) Rem(count int, value T) (int, error) {
	if s := l.native(); s != nil {
		equal := func(other T) bool { return any(other) == any(value) }
		switch {
		case same.Plain[T]():
			return lrem(s, l.key, count, equal)
		case reflect.TypeFor[T]().Kind() == reflect.Pointer:
			return lrem(s, l.key, count, equal, func(other T) bool { return reflect.DeepEqual(other, value) })
		}
		return lrem(s, l.key, count, same.As(value))
	}
	text, err := l.texts("LREM").encode(value)
	if err != nil {
		return 0, err
	}
	n, err := l.c.LRem(l.key, count, text)
	if err != nil || isString[T]() || n > 0 && (n == count || n == -count) {
		return n, err
	}
	return l.remRespelled(count, n, text)
}

// remRespelled goes on with a Rem that has removed n copies of text. Another program, or an
// earlier version of T, may have spelled the same value differently.
func (l List[T]) remRespelled(count, n int, text string) (int, error) {
	stored, err := l.c.LRange(l.key, 0, -1)
	step, texts := 1, l.texts("LREM")
	if count < 0 {
		slices.Reverse(stored)
		step = -1
	}
	for _, other := range stored {
		if count != 0 && n*step == count {
			break
		}
		if value, err := texts.decode(other); err != nil {
			continue
		} else if respelled, _ := texts.encode(value); respelled != text {
			continue
		}
		removed, err := l.c.LRem(l.key, step, other)
		if n += removed; err != nil {
			return n, partly(n, err)
		}
	}
	return n, partly(n, err)
}

// Len returns the number of elements. O(1).
func (l List[T]) Len() (int, error) {
	if s := l.native(); s != nil {
		return llen[T](s, l.key)
	}
	return l.c.LLen(l.key)
}
