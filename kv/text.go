package kv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/str"
	"github.com/quintet/quintet/zset"
)

// A codec turns Ts into text and back for one command, which it names in its errors.
// Its methods one and all take both results of a command.
type codec[T any] struct{ command, key string }

func codecOf[T any](h handle, command string) codec[T] { return codec[T]{command, h.key} }

func (c codec[T]) encode(v T) (string, error) {
	text, err := str.Encode(v)
	return text, errs.Key(c.command, c.key, err)
}

func (c codec[T]) decode(text string) (T, error) {
	v, err := str.Decode[T](text)
	return v, errs.Key(c.command, c.key, err)
}

func (c codec[T]) decodeAll(texts []string) ([]T, error) { return convert(texts, c.decode) }

func (c codec[T]) one(text string, err error) (zero T, _ error) {
	if err != nil {
		return zero, err
	}
	return c.decode(text)
}

func (c codec[T]) all(texts []string, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	return c.decodeAll(texts)
}

// A memberCodec is a codec for members and fields, whose text must be the same
// whenever they are equal.
type memberCodec[T comparable] struct{ codec[T] }

func membersOf[T comparable](h handle, command string) memberCodec[T] {
	return memberCodec[T]{codecOf[T](h, command)}
}

func (c memberCodec[T]) encode(member T) (string, error) {
	if err := check.Member(member); err != nil {
		return "", errs.Key(c.command, c.key, err)
	}
	if zero := *new(T); member == zero {
		member = zero // not -0
	}
	return c.codec.encode(member)
}

// An entryCodec is a codec for the entries of a sorted set.
type entryCodec[M cmp.Ordered] struct{ members memberCodec[M] }

func (c entryCodec[M]) encode(e zset.Entry[M]) (Z, error) {
	text, err := c.members.encode(e.Member)
	return Z{Member: text, Score: e.Score}, err
}

func (c entryCodec[M]) decode(z Z) (zset.Entry[M], error) {
	member, err := c.members.decode(z.Member)
	return zset.Entry[M]{Member: member, Score: z.Score}, err
}

func (c entryCodec[M]) decodeAll(zs []Z) ([]zset.Entry[M], error) { return convert(zs, c.decode) }

func (c entryCodec[M]) all(zs []Z, err error) ([]zset.Entry[M], error) {
	if err != nil {
		return nil, err
	}
	return c.decodeAll(zs)
}

// convert returns what f makes of each element, or its first error.
func convert[A, B any](from []A, f func(A) (B, error)) (to []B, err error) {
	if len(from) > 0 {
		to = make([]B, len(from))
	}
	for i, a := range from {
		if to[i], err = f(a); err != nil {
			return nil, err
		}
	}
	return to, nil
}

// convertMap is convert for a map.
func convertMap[K, L comparable, V, W any](from map[K]V, key func(K) (L, error), value func(V) (W, error)) (map[L]W, error) {
	to := make(map[L]W, len(from))
	for k, v := range from {
		l, err := key(k)
		if err != nil {
			return nil, err
		}
		if to[l], err = value(v); err != nil {
			return nil, err
		}
	}
	return to, nil
}

// convertSeq is convert for an iterator, which ends with its first error.
func convertSeq[A, B any](from iter.Seq2[A, error], f func(A) (B, error)) iter.Seq2[B, error] {
	return func(yield func(B, error) bool) {
		for a, err := range from {
			var b B
			if err == nil {
				b, err = f(a)
			}
			if !yield(b, err) || err != nil {
				return
			}
		}
	}
}

// send calls a command that takes a key and one encoded argument.
func send[T, A, R any](h handle, command func(Commands, string, A) (R, error), encode func(T) (A, error), v T) (zero R, _ error) {
	arg, err := encode(v)
	if err != nil {
		return zero, err
	}
	return command(h.c, h.key, arg)
}

// sendAll is send for any number of arguments.
func sendAll[T, A, R any](h handle, command func(Commands, string, ...A) (R, error), encode func(T) (A, error), values []T) (zero R, _ error) {
	args, err := convert(values, encode)
	if err != nil {
		return zero, err
	}
	return command(h.c, h.key, args...)
}

func isString[T any]() bool {
	_, ok := any((*T)(nil)).(*string)
	return ok
}

// A pop that takes longer than this has waited, and so found another key than the one whose
// deadline was read before it.
const promptPop = time.Second

// take decodes the Ts that pop removes from the handle's key. If that fails it has
// putBack return them, and restores the deadline that an emptied key has lost.
func take[T, S, R any](h handle, pop func() (S, error), decode func(S) (R, error), putBack func(Commands, S) error) (zero R, err error) {
	var deadline, seen time.Time
	if !isString[T]() {
		if deadline, err = h.deadline(); err != nil {
			return zero, err
		} else if !deadline.IsZero() {
			seen = time.Now()
		}
	}
	taken, err := pop()
	if err != nil {
		return zero, err
	}
	result, err := decode(taken)
	if err == nil {
		return result, nil
	}
	c, emptied := backend.Bind(context.Background(), h.c), false
	if time.Since(seen) < promptPop {
		n, unknown := c.Exists(h.key)
		emptied = n == 0 && unknown == nil
	}
	failed := putBack(c, taken)
	if failed == nil && emptied && time.Now().Before(deadline) { // a past one would delete what has come since
		_, failed = c.ExpireAt(h.key, deadline, NX)
	}
	if failed != nil {
		return zero, fmt.Errorf("%w; %w of putting it back: %w", err, ErrUnknownOutcome, failed)
	}
	return zero, err
}

// deadline returns that of the handle's key, or the zero Time.
func (h handle) deadline() (time.Time, error) {
	if s := h.local(); s != nil {
		return s.space.LastExpireTime(h.key), nil
	}
	t, err := h.c.ExpireTime(h.key)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return t, err
}

// partly marks the error of a call that had already removed n elements.
func partly(n int, err error) error {
	if err == nil || n == 0 {
		return err
	}
	return fmt.Errorf("%w after removing %d: %w", ErrUnknownOutcome, n, err)
}

func errOf[T any](_ T, err error) error { return err }
