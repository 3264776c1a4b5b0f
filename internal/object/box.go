package object

import (
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
)

// A box holds a single Go value that is not a string.
type box[T any] struct {
	value T
	held  int64 // what value pointed to when it was written
}

func (*box[T]) Kind() keyspace.Kind     { return keyspace.String }
func (*box[T]) String() string          { return "value of type " + nameOf[T]() }
func (b *box[T]) Copy() keyspace.Object { return new(*b) }
func (b *box[T]) Size() int64           { return size.Alloc(int(raw.Sizeof[box[T]](1))) + b.held }
func (b *box[T]) Export() any           { return b.value }

func (*box[T]) Dump(func(journal.Change)) { panic("quintet: a Go value in a store with a journal") }

// GetText returns the string at key, or ErrNotFound.
func GetText(s *keyspace.Space, key string) (string, error) {
	g := s.Peek(key, 1)
	if text, ok := g.Value().Text(); ok {
		g.Unlock()
		return text, nil
	}
	return get[string](s, key, g)
}

// Get is [GetText] for any single value.
func Get[T any](s *keyspace.Space, key string) (T, error) {
	if _, ok := any((*T)(nil)).(*string); ok {
		text, err := GetText(s, key)
		return any(text).(T), err
	}
	g := s.Peek(key, 1)
	if b, ok := g.Value().Held().(*box[T]); ok {
		value := b.value
		g.Unlock()
		return value, nil
	}
	return get[T](s, key, g)
}

// get goes on from a glance that found no value to use.
func get[T any](s *keyspace.Space, key string, g keyspace.Glance) (value T, err error) {
	if g.Pass() {
		return value, errs.ErrNotFound
	}
	c := s.Read("GET", key)
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return value, err
	}
	return Load[T](c)
}

// Load returns the single value at the call's key, or ErrNotFound.
func Load[T any](c *keyspace.Call) (value T, err error) {
	if b, ok := c.Value().Held().(*box[T]); ok {
		return b.value, nil
	}
	if text, ok := any(&value).(*string); ok {
		*text, err = Text(c)
		return value, err
	}
	_, err = Here[box[T]](c)
	return value, OrMissing(err)
}

// Poke is a shortcut past [Store], for a write with no condition and at most a time to live, of which
// nobody need hear. For any other it does nothing and returns false.
func Poke[T any](s *keyspace.Space, key string, value T, exp []expire.Rule) bool {
	var ttl time.Duration
	if len(exp) > 0 {
		if ttl, _ = exp[0].Duration(); ttl <= 0 || len(exp) > 1 {
			return false
		}
	}
	if !s.Bare() {
		return false
	}
	g := s.Peek(key, 0)
	if !g.Unwatched() {
		g.Leave()
		return false
	}
	if text, ok := any(&value).(*string); ok {
		g = g.Hold(key, keyspace.Text(*text))
	} else if b, ok := g.Value().Held().(*box[T]); ok {
		b.value = value
		g.Restamp()
	} else {
		g = g.Hold(key, keyspace.Of(&box[T]{value: value}))
	}
	g.Finish(ttl)
	return true
}

// Store puts a single value in place of whatever is at the call's key, under a valid rule, unless
// there is a condition and it does not hold. The condition may be asked more than once.
func Store[T any](c *keyspace.Call, value T, rule expire.Rule, cond func() bool) (stored bool, err error) {
	if c.Guarded() {
		if err := reserve(c, value, cond); err != nil {
			return false, err
		}
	}
	if cond != nil && !cond() {
		return false, nil
	}
	d := c.Resolve(rule)
	if text, ok := any(&value).(*string); ok {
		c.Put(keyspace.Text(*text), d)
		return true, nil
	}
	held := int64(0)
	if c.Capped() {
		held = size.Of(value)
	}
	b, ok := c.Value().Held().(*box[T])
	if !ok || c.Undoable() || d == keyspace.Past { // a transaction leaves the old box to fall back on
		c.Put(keyspace.Of(&box[T]{value, held}), d)
		return true, nil
	}
	c.Resized(held - b.held)
	b.value, b.held = value, held
	c.Rewrote(d)
	return true, nil
}

func reserve[T any](c *keyspace.Call, value T, cond func() bool) error {
	bytes := pointee(c, value)
	if _, ok := any(&value).(*string); !ok {
		bytes += new(box[T]).Size()
	}
	return c.Reserve(nil, func() int64 {
		if cond != nil && !cond() {
			return 0
		}
		return c.Need(bytes)
	})
}
