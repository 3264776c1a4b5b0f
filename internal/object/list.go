package object

import (
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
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
type List[T any] struct {
	list.List[T]
	weight weight
}

// Kind implements [keyspace.Object].
func (*List[T]) Kind() keyspace.Kind { return keyspace.List }

// String implements [keyspace.Object].
func (*List[T]) String() string { return "list of " + nameOf[T]() }

// Copy implements [keyspace.Object].
func (l *List[T]) Copy() keyspace.Object { return &List[T]{*l.Clone(), l.weight.clone()} }

// Size implements [keyspace.Object].
func (l *List[T]) Size() int64 { return raw.Sizeof[List[T]](1) + l.Bytes() + l.weight.bytes() }

// Export implements [keyspace.Object].
func (l *List[T]) Export() any { return &l.List }

// Dump implements [keyspace.Object].
func (l *List[T]) Dump(add func(journal.Change)) {
	for _, v := range l.All() {
		add(journal.Change{Op: journal.ListPush, N: int64(Back), A: textOf(v)})
	}
}

// Need returns about what l grows by with values added.
func (l *List[T]) Need(c *keyspace.Call, values ...T) (n int64) {
	for _, v := range values {
		n += growth(c, v)
	}
	return n
}

// NeedAt returns what l grows by with a Put.
func (l *List[T]) NeedAt(c *keyspace.Call, index int, v T) int64 {
	if old, ok := l.Get(index); ok {
		return excess(c, &l.weight, v, old)
	}
	return 0
}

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
		l.weight.onUndo(c, func() { l.pop(end) })
	}
	was := l.Bytes()
	l.push(end, v)
	l.added(c, journal.ListPush, int(end), v, was)
}

// Pop removes and returns the element at an end.
func (l *List[T]) Pop(c *keyspace.Call, end End) T {
	if c.Undoable() {
		old := l.Peek(end)
		l.weight.onUndo(c, func() { l.push(end, old) })
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.ListPop, N: int64(end)})
	}
	was := l.Bytes()
	v := l.pop(end)
	count(c, &l.weight, v, -1)
	c.Resized(l.Bytes() - was)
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
		l.weight.onUndo(c, func() { l.Set(index, old) })
	}
	was := l.Bytes()
	old, ok := l.Set(index, v)
	if ok {
		count(c, &l.weight, old, -1)
		l.added(c, journal.ListPut, index, v, was)
	}
	return ok
}

// PutBefore inserts v at index i, from 0 to Len.
func (l *List[T]) PutBefore(c *keyspace.Call, i int, v T) {
	if c.Undoable() {
		l.weight.onUndo(c, func() { l.Delete(i) })
	}
	was := l.Bytes()
	l.Insert(i, v)
	l.added(c, journal.ListInsert, i, v, was)
}

// added announces a change that has put v into l, whose Bytes before are given.
func (l *List[T]) added(c *keyspace.Call, op journal.Op, where int, v T, was int64) {
	if c.Journaled() {
		c.Journal(journal.Change{Op: op, N: int64(where), A: textOf(v)})
	}
	count(c, &l.weight, v, 1)
	c.Resized(l.Bytes() - was)
	c.Changed()
}

// Remove removes the elements at the given indexes, which rise.
func (l *List[T]) Remove(c *keyspace.Call, indexes []int) {
	if len(indexes) == 0 {
		return
	}
	if c.Undoable() {
		l.weight.onUndo(c, l.restore(indexes))
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.ListRemove, A: packIndexes(indexes)})
	}
	was := l.Bytes()
	for _, i := range indexes {
		v, _ := l.Get(i)
		count(c, &l.weight, v, -1)
	}
	l.Delete(indexes...)
	c.Resized(l.Bytes() - was)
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
