package object

import "github.com/quintet/quintet/internal/keyspace"

// A box holds a single Go value that is not a string.
type box[T any] struct{ value T }

func (*box[T]) Kind() keyspace.Kind     { return keyspace.String }
func (*box[T]) String() string          { return "value of type " + nameOf[T]() }
func (b *box[T]) Copy() keyspace.Object { return &box[T]{b.value} }

// Load returns the single value at the call's key, or ErrNotFound.
func Load[T any](c *keyspace.Call) (value T, err error) {
	if text, ok := any(&value).(*string); ok {
		*text, err = Text(c)
		return value, err
	}
	if b, ok := c.Value().Object().(*box[T]); ok {
		return b.value, nil
	}
	_, err = Here[box[T]](c)
	return value, OrMissing(err)
}

// Store puts a single value and a deadline in place of whatever is at the call's key.
func Store[T any](c *keyspace.Call, value T, d keyspace.Deadline) {
	if text, ok := any(&value).(*string); ok {
		c.Put(keyspace.Text(*text), d)
		return
	}
	b, ok := c.Value().Object().(*box[T])
	if !ok || c.Undoable() { // a transaction leaves the old box to fall back on
		b = new(box[T])
	}
	b.value = value
	c.Put(keyspace.Of(b), d)
}
