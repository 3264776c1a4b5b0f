package object

import (
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/span"
	"github.com/quintet/quintet/list"
)

// An End is one end of a list.
type End uint8

// The ends.
const (
	Front End = iota
	Back
)

// A List is a list under a key.
type List[T any] struct{ list.List[T] }

// Kind implements [keyspace.Object].
func (*List[T]) Kind() keyspace.Kind { return keyspace.List }

// String implements [keyspace.Object].
func (*List[T]) String() string { return "list of " + nameOf[T]() }

// Copy implements [keyspace.Object].
func (l *List[T]) Copy() keyspace.Object { return &List[T]{*l.Clone()} }

// Peek returns the element at an end.
func (l *List[T]) Peek(end End) T {
	v, _ := l.Get(-int(end))
	return v
}

func (l *List[T]) push(end End, v T) {
	if end == Front {
		l.PushFront(v)
	} else {
		l.PushBack(v)
	}
}

func (l *List[T]) pop(end End) (v T) {
	if end == Front {
		v, _ = l.PopFront()
	} else {
		v, _ = l.PopBack()
	}
	return v
}

// Push adds v at an end.
func (l *List[T]) Push(c *keyspace.Call, end End, v T) {
	if c.Undoable() {
		c.OnUndo(func() { l.pop(end) })
	}
	l.push(end, v)
	c.Changed()
}

// Pop removes and returns the element at an end.
func (l *List[T]) Pop(c *keyspace.Call, end End) T {
	if c.Undoable() {
		old := l.Peek(end)
		c.OnUndo(func() { l.push(end, old) })
	}
	v := l.pop(end)
	c.Shrank(l.Len())
	return v
}

// Keep removes all but the elements from start to stop.
func (l *List[T]) Keep(c *keyspace.Call, start, stop int) {
	from, to := span.Of(start, stop, l.Len())
	if from == to {
		c.Drop()
		return
	}
	for range l.Len() - to {
		l.Pop(c, Back)
	}
	for range from {
		l.Pop(c, Front)
	}
}

// Put replaces the element at index and reports whether there is one.
func (l *List[T]) Put(c *keyspace.Call, index int, v T) bool {
	if c.Undoable() {
		old, _ := l.Get(index)
		c.OnUndo(func() { l.Set(index, old) })
	}
	_, ok := l.Set(index, v)
	if ok {
		c.Changed()
	}
	return ok
}

// PutBefore inserts v at index i, from 0 to Len.
func (l *List[T]) PutBefore(c *keyspace.Call, i int, v T) {
	if c.Undoable() {
		c.OnUndo(func() { l.Delete(i) })
	}
	l.Insert(i, v)
	c.Changed()
}

// Remove removes the elements at the given indexes, which rise.
func (l *List[T]) Remove(c *keyspace.Call, indexes []int) {
	if len(indexes) == 0 {
		return
	}
	if c.Undoable() {
		c.OnUndo(l.restore(indexes))
	}
	l.Delete(indexes...)
	c.Shrank(l.Len())
}

// restore returns the undoing of a removal. It costs no more than the removal may.
func (l *List[T]) restore(indexes []int) func() {
	if i := indexes[0]; len(indexes) == 1 {
		old, _ := l.Get(i)
		return func() { l.Insert(i, old) }
	}
	old := l.Clone()
	return func() { l.List = *old }
}

// Move moves an element from the list at the call's key to the list at another
// locked key, or the same. It pushes before it pops, so that a list of one element
// keeps its deadline when it is moved onto itself.
func Move[T any](c *keyspace.Call, to string, from, onto End) (v T, err error) {
	key := c.Key()
	src, err := Here[List[T]](c)
	if src == nil {
		return v, OrMissing(err)
	}
	dst, err := Here[List[T]](c.Seek(to))
	if err != nil {
		return v, err
	}
	Ensure(c, dst).Push(c, onto, src.Peek(from))
	return src.Pop(c.Seek(key), from), nil
}
