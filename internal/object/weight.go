package object

import (
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
)

// A weight is what the elements of a collection point to. Strings always count. Other
// types take reflection, and count only under a cap.
type weight struct {
	held int64
	refs *size.Ledger
}

func (w *weight) bytes() int64 {
	if w.refs == nil {
		return w.held
	}
	return w.held + w.refs.Bytes()
}

func (w *weight) clone() weight {
	if w.refs == nil {
		return *w
	}
	return weight{w.held, w.refs.Clone()}
}

// onUndo is [keyspace.Call.OnUndo] for a change to w's collection.
func (w *weight) onUndo(c *keyspace.Call, undo func()) {
	held := w.held
	c.OnUndo(func() {
		undo()
		w.held = held
	})
}

// count enters an element of the collection at the call's key if sign is 1, and strikes one out
// if it is -1.
func count[T any](c *keyspace.Call, w *weight, element T, sign int) {
	if text, ok := any(&element).(*string); ok {
		n := int64(sign) * size.Alloc(len(*text))
		w.held += n
		c.Resized(n)
	} else if c.Capped() {
		countDeep(c, w, element, sign)
	}
}

func countDeep[T any](c *keyspace.Call, w *weight, element T, sign int) {
	was := w.bytes()
	if w.refs == nil {
		w.refs = new(size.Ledger)
	}
	var onUndo func(func())
	if c.Undoable() {
		onUndo = c.OnUndo
	}
	w.held += size.Count(w.refs, element, sign, onUndo)
	c.Resized(w.bytes() - was)
}

// pointee returns what count would enter for v.
func pointee[T any](c *keyspace.Call, v T) int64 {
	if text, ok := any(&v).(*string); ok {
		return size.Alloc(len(*text))
	} else if c.Capped() {
		return size.Of(v)
	}
	return 0
}

// growth returns about what a collection grows by with one more element.
func growth[T any](c *keyspace.Call, element T) int64 {
	place := max(raw.Sizeof[T](1), 1)
	if _, text := any(&element).(*string); text || !c.Capped() {
		return place + pointee(c, element)
	}
	return place + size.Cost(element)
}

// excess returns what a collection grows by when v replaces its element old.
func excess[T any](c *keyspace.Call, w *weight, v, old T) int64 {
	if w.refs == nil {
		return pointee(c, v) - pointee(c, old)
	}
	return pointee(c, v) - size.Known(w.refs, old)
}

// textOf returns v, which is a string, as everything is in a store with a journal.
func textOf[T any](v T) string { return *any(&v).(*string) }
