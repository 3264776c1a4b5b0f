package kv

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/flight"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/internal/table"
)

// A Value is a handle on a key that holds one T.
type Value[T any] struct{ handle }

// ValueOf returns a handle on key, which need not exist.
func ValueOf[T any](c Commands, key string) Value[T] { return Value[T]{handle{c, key}} }

// In returns the same handle on a transaction or another back end.
func (v Value[T]) In(c Commands) Value[T] { return ValueOf[T](c, v.key) }

// MGetOf is [Store.MGet] for values of type T. Missing keys are left out. O(1) a key.
func MGetOf[T any](c Commands, keys ...string) (map[string]T, error) {
	if s := (handle{c: c}).native(); s != nil {
		return mget[T](s, keys)
	}
	texts, err := c.MGet(slices.Clone(keys)...)
	if err != nil {
		return nil, err
	}
	values := make(map[string]T, len(texts))
	for key, text := range texts {
		if values[key], err = (codec[T]{"MGET", key}).decode(text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Get returns the value, or [ErrNotFound]. O(1).
func (v Value[T]) Get() (T, error) {
	if s := v.native(); s != nil {
		return object.Get[T](s.space, v.key)
	}
	return codecOf[T](v.handle, "GET").one(v.c.Get(v.key))
}

// Set puts value in place of whatever is at the key, as [Store.Set] does. O(1).
func (v Value[T]) Set(value T, exp ...expire.Rule) error {
	if s := v.native(); s != nil {
		if object.Poke(s.space, v.key, value, exp) {
			return nil
		}
		return errOf(setIf(s, "SET", v.key, 0, value, exp))
	}
	text, err := codecOf[T](v.handle, "SET").encode(value)
	if err != nil {
		return err
	}
	return v.c.Set(v.key, text, slices.Clone(exp)...)
}

// SetNX is like [Value.Set], but does nothing and returns false if the key exists.
func (v Value[T]) SetNX(value T, exp ...expire.Rule) (bool, error) {
	if s := v.native(); s != nil {
		return setIf(s, "SETNX", v.key, NX, value, exp)
	}
	text, err := codecOf[T](v.handle, "SETNX").encode(value)
	if err != nil {
		return false, err
	}
	return v.c.SetNX(v.key, text, slices.Clone(exp)...)
}

// GetDel deletes the key and returns its value, or [ErrNotFound]. O(1).
func (v Value[T]) GetDel() (T, error) {
	if s := v.native(); s != nil {
		return getDel[T](s, v.key)
	}
	texts := codecOf[T](v.handle, "GETDEL")
	if isString[T]() {
		return texts.one(v.c.GetDel(v.key))
	}
	return v.retry(texts, func(text string, _ *T) (bool, error) { return v.c.CompareAndDelete(v.key, text) })
}

// GetEx returns the value, or [ErrNotFound], and applies exp to the key's deadline. O(1).
func (v Value[T]) GetEx(exp expire.Rule) (T, error) {
	if s := v.native(); s != nil {
		return getEx[T](s, v.key, exp)
	}
	texts := codecOf[T](v.handle, "GETEX")
	if isString[T]() || exp == expire.Keep || !exp.Valid() {
		return texts.one(v.c.GetEx(v.key, exp))
	}
	return v.retry(texts, func(text string, _ *T) (bool, error) { return v.c.CompareAndSwap(v.key, text, text, exp) })
}

// retry reads and decodes the key until write finds the same text still there.
func (v Value[T]) retry(texts codec[T], write func(text string, value *T) (bool, error)) (zero T, _ error) {
	for {
		text, err := v.c.Get(v.key)
		value, err := texts.one(text, err)
		if err != nil {
			return zero, err
		}
		if done, err := write(text, &value); err != nil {
			return zero, err
		} else if done {
			return value, nil
		}
	}
}

// Update replaces the value by what fn makes of it, atomically, and returns that. The
// deadline stays. A missing key is [ErrNotFound], and an error from fn is returned as it is.
//
// fn runs with no lock held, and again if the key was written meanwhile. So it must have no
// other effect: in memory, it must not change what its argument points to. O(1) a run.
func (v Value[T]) Update(fn func(T) (T, error)) (T, error) {
	if s := v.native(); s != nil {
		return update(s, v.key, fn)
	}
	texts := codecOf[T](v.handle, "UPDATE")
	return v.retry(texts, func(old string, value *T) (_ bool, err error) {
		if *value, err = fn(*value); err != nil {
			return false, err
		}
		text, err := texts.encode(*value)
		if err != nil {
			return false, err
		}
		return v.c.CompareAndSwap(v.key, old, text)
	})
}

func update[T any](s *Store, key string, fn func(T) (T, error)) (zero T, _ error) {
	var (
		value T
		seen  keyspace.Value
	)
	// swap stores value if the key is as it was last seen, and reads it otherwise.
	swap := func() (done bool, err error) {
		c := s.space.Write("UPDATE", key)
		defer c.End(&err)
		if err := c.Open(); err != nil {
			return false, err
		}
		unchanged := func() bool { return c.Exists() && c.Value() == seen }
		if done, err = object.Store(c, value, expire.Keep, unchanged); done || err != nil {
			return done, err
		}
		value, err = object.Load[T](c)
		seen = c.Value()
		return false, err
	}
	for {
		done, err := swap()
		if done {
			return value, nil
		}
		if err == nil {
			value, err = fn(value)
		}
		if err != nil {
			return zero, err
		}
	}
}

// GetOrLoad returns the value. If the key is missing it stores what load returns, under exp,
// unless somebody has set the key meanwhile. Callers in this process that miss together
// share one load and its error, but an error is not stored. Each waits only as long as its
// own ctx lasts, and one takes over if the loading caller is cancelled or panics. O(1), plus
// the load.
func (v Value[T]) GetOrLoad(ctx context.Context, load func(context.Context) (T, error), exp ...expire.Rule) (zero T, _ error) {
	if _, err := check.Rule(exp, expire.Never); err != nil {
		return zero, errs.Key("GETORLOAD", v.key, err)
	}
	if v.local() == nil {
		v.c = backend.Bind(ctx, v.c)
	}
	for {
		value, err := v.Get()
		if !errors.Is(err, ErrNotFound) {
			return value, err
		}
		if err := ctx.Err(); err != nil {
			return zero, err
		}
		stored := false
		err = flight.Share(ctx, v.loadID(), func() (err error) {
			if _, err = v.c.Type(v.key); !errors.Is(err, ErrNotFound) { // a load has just ended
				return err
			}
			if value, err = load(ctx); err == nil {
				stored, err = v.SetNX(value, exp...)
			}
			return err
		})
		if err != nil {
			return zero, err
		}
		if stored {
			return value, nil
		}
	}
}

// A loadID is equal for the calls that may share a load of a T.
type loadID[T any] struct {
	backend any
	key     string
}

func (v Value[T]) loadID() loadID[T] {
	if c := backend.Bind(context.Background(), v.c); table.Findable(c) {
		return loadID[T]{c, v.key}
	}
	return loadID[T]{reflect.TypeOf(v.c), v.key}
}
