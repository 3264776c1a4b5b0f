// Package object ties the data packages to the keyspace.
//
// Each type here is a container with a few more methods, which take a
// [keyspace.Call] that is at the container's key. Every writing command comes
// down to those methods, and each of them makes one kind of change, says how to
// undo it, and announces it. Commands use a container's own methods only to read.
package object

import (
	"fmt"
	"reflect"
	"slices"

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
	return Here[O, P](c)
}

// Here is [Open] for a key that the call has already found.
func Here[O any, P Pointer[O]](c *keyspace.Call) (P, error) {
	held := c.Value().Object()
	o, ok := held.(P)
	if !ok && held != nil {
		return nil, wrongType(held, o)
	}
	return o, nil
}

// Make is [Open], but gives a missing key an empty collection, which the caller
// must fill.
func Make[O any, P Pointer[O]](c *keyspace.Call, checks ...error) (P, error) {
	o, err := Open[O, P](c, checks...)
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
		c.Put(keyspace.Of(o), keyspace.None)
	}
	return o
}

// A Collection is an object with elements.
type Collection interface {
	keyspace.Object
	Len() int
}

// Replace puts a new collection in place of whatever is at the call's key, and
// returns its length. An empty one leaves no key.
func Replace(c *keyspace.Call, o Collection) int {
	if o.Len() == 0 {
		c.Drop()
	} else {
		c.Put(keyspace.Of(o), keyspace.None)
	}
	return o.Len()
}

func wrongType(held, wanted fmt.Stringer) error {
	return errs.Because(errs.ErrWrongType, "it holds a %v, not a %v", held, wanted)
}

func nameOf[T any]() string { return reflect.TypeFor[T]().String() }

// lockSources locks the keys that a command combines, and its destination if any.
func lockSources(c *keyspace.Call, keys, dst []string) error {
	if len(keys) == 0 && len(dst) > 0 {
		return check.Some(0, "keys")
	}
	return c.Lock(slices.Concat(dst, keys)...)
}
