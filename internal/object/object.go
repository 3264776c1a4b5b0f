// Package object ties the data packages to the keyspace.
//
// Each type here is a container with a few more methods, which take a
// [keyspace.Call] that is at the container's key. Every writing command comes
// down to those methods, and each of them makes one kind of change, says how to
// undo it, journals it, weighs it and announces it. Commands use a container's own methods only to read.
package object

import (
	"fmt"
	"reflect"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
)

// Pointer is satisfied by a pointer to one of this package's types.
type Pointer[O any] interface {
	*O
	keyspace.Object
}

// Open returns the object at the call's key, or nil if the key is missing. It
// fails at once with the first of checks that is not nil.
func Open[O any, P Pointer[O]](c *keyspace.Call, checks ...error) (P, error) {
	if err := c.Open(checks...); err != nil {
		return nil, err
	}
	if o, ok := c.Value().Held().(P); ok {
		return o, nil
	}
	return Here[O, P](c)
}

// Here is [Open] for a key that the call has already found.
func Here[O any, P Pointer[O]](c *keyspace.Call) (P, error) {
	held := c.Value().Held()
	o, ok := held.(P)
	if !ok && held != nil {
		return nil, wrongType(held, o)
	}
	return o, nil
}

// Grow is [Open] for a write that may add to a collection. If the store has limits it first
// makes room for what need returns, which is shown an empty collection for a missing key.
func Grow[O any, P Pointer[O]](c *keyspace.Call, need func(P) int64, checks ...error) (P, error) {
	if err := c.Open(checks...); err != nil {
		return nil, err
	}
	if o, ok := c.Value().Held().(P); ok && !c.Guarded() {
		return o, nil
	}
	return growHere(c, need)
}

func growHere[O any, P Pointer[O]](c *keyspace.Call, need func(P) int64) (P, error) {
	if c.Guarded() {
		if err := reserveIn(c, need); err != nil {
			return nil, err
		}
	}
	return Here[O, P](c)
}

func reserveIn[O any, P Pointer[O]](c *keyspace.Call, need func(P) int64) error {
	return c.Reserve(nil, func() int64 {
		o, err := Here[O, P](c)
		switch {
		case err != nil:
			return 0
		case o != nil:
			return need(o)
		}
		if o = new(O); need(o) > 0 {
			return c.Need(o.Size()) + need(o)
		}
		return 0
	})
}

// Make is [Grow], but gives a missing key an empty collection, which the caller
// must fill.
func Make[O any, P Pointer[O]](c *keyspace.Call, need func(P) int64, checks ...error) (P, error) {
	if err := c.Open(checks...); err != nil {
		return nil, err
	}
	if o, ok := c.Value().Held().(P); ok && !c.Guarded() {
		return o, nil
	}
	o, err := growHere(c, need)
	if err != nil {
		return nil, err
	}
	return Ensure(c, o), nil
}

// Ensure returns o. If that is nil, it gives the call's key an empty collection,
// which the caller must fill.
func Ensure[O any, P Pointer[O]](c *keyspace.Call, o P) P {
	if o == nil {
		if o, _ = c.Spare().(P); o == nil {
			o = new(O)
		}
		c.Create(o)
	}
	return o
}

// A Collection is an object with elements.
type Collection interface {
	keyspace.Object
	Len() int
}

// Replace locks dst and keys, puts the collection that build makes from keys in place of
// whatever is at dst, and returns its length. An empty one leaves no key.
func Replace(c *keyspace.Call, dst string, keys []string, build func() (Collection, error)) (int, error) {
	all := append([]string{dst}, keys...)
	if err := check.Some(len(keys), "keys"); err != nil {
		return 0, err
	}
	if err := c.Lock(all...); err != nil {
		return 0, err
	}
	var (
		o   Collection
		bad error
	)
	err := c.Reserve(all, func() int64 {
		if o, bad = build(); bad != nil || o.Len() == 0 {
			return 0
		}
		return c.Seek(dst).Need(o.Size())
	})
	if err := check.First(err, bad); err != nil {
		return 0, err
	}
	if c.Seek(dst); o.Len() == 0 {
		c.Drop()
	} else {
		c.Put(keyspace.Of(o), keyspace.None)
	}
	return o.Len(), nil
}

func wrongType(held, wanted fmt.Stringer) error {
	return errs.Because(errs.ErrWrongType, "it holds a %v, not a %v", held, wanted)
}

func nameOf[T any]() string { return reflect.TypeFor[T]().String() }
