// Package size estimates the heap that Go values keep alive.
package size

import (
	"reflect"
	"time"
)

// Alloc returns about what the allocator spends on n bytes.
func Alloc(n int) int64 { return int64(n+7)&^7 + int64(n>>4) }

// Indexed is about what the index of a table spends on an entry.
const Indexed = 16

// Of returns the bytes that v points to, directly or not. What it reaches twice counts once, unless
// that is a string or a slice of numbers. It leaves out channels, functions and time zones. Nothing
// may write to that memory meanwhile.
func Of[T any](v T) int64 {
	var w walk
	return held(reflect.ValueOf(&v).Elem(), w.follow)
}

var location = reflect.TypeFor[*time.Location]()

// held returns the bytes that v points to, as far as it can tell from v's own unchanging parts, plus
// what ref gives for each pointer, map or slice that leads further.
func held(v reflect.Value, ref func(reflect.Value) int64) (n int64) {
	switch v.Kind() {
	case reflect.String:
		return Alloc(v.Len())
	case reflect.Interface:
		if v = v.Elem(); v.IsValid() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Map {
			n = allocOf(v.Type(), 1)
		}
		return n + held(v, ref)
	case reflect.Struct:
		for i := range v.NumField() {
			n += held(v.Field(i), ref)
		}
	case reflect.Array:
		return heldByElements(v, ref)
	case reflect.Slice:
		if flat(v.Type().Elem()) {
			return allocOf(v.Type().Elem(), v.Cap())
		}
		fallthrough
	case reflect.Pointer, reflect.Map:
		if !v.IsNil() && v.Type() != location {
			return ref(v)
		}
	}
	return n
}

func heldByElements(v reflect.Value, ref func(reflect.Value) int64) (n int64) {
	if !flat(v.Type().Elem()) {
		for i := range v.Len() {
			n += held(v.Index(i), ref)
		}
	}
	return n
}

func allocOf(t reflect.Type, n int) int64 { return Alloc(n * int(t.Size())) }

// flat reports whether t is a boolean or a number.
func flat(t reflect.Type) bool { return t.Kind() <= reflect.Complex128 }

// An address identifies what a pointer, map or slice refers to.
type address struct {
	at  uintptr
	len int
}

func addressOf(v reflect.Value) address {
	if v.Kind() == reflect.Slice {
		return address{v.Pointer(), v.Len()}
	}
	return address{v.Pointer(), -int(v.Type().Elem().Size())} // a struct is not its first field
}

// A walk counts what references lead to, each once. It keeps a list of those still to visit, since a
// long chain would overflow the stack.
type walk struct {
	seen    map[address]bool
	pending []reflect.Value
}

// reach returns the bytes that a pointer, map or slice leads to.
func reach(v reflect.Value) int64 { return new(walk).follow(v) }

// follow is reach, less what w has already counted.
func (w *walk) follow(v reflect.Value) (n int64) {
	if w.seen == nil {
		w.seen = map[address]bool{}
	}
	for w.note(v); len(w.pending) > 0; {
		last := len(w.pending) - 1
		v, w.pending = w.pending[last], w.pending[:last]
		n += target(v, w.note)
	}
	return n
}

// note leaves a reference for later, and so returns 0.
func (w *walk) note(v reflect.Value) int64 {
	if at := addressOf(v); !w.seen[at] {
		w.seen[at], w.pending = true, append(w.pending, v)
	}
	return 0
}

// target returns the size of what a pointer, map or slice refers to, plus what that holds.
func target(v reflect.Value, ref func(reflect.Value) int64) (n int64) {
	t := v.Type()
	switch v.Kind() {
	case reflect.Pointer:
		return allocOf(t.Elem(), 1) + held(v.Elem(), ref)
	case reflect.Slice:
		return allocOf(t.Elem(), v.Cap()) + heldByElements(v, ref)
	}
	for key, value := range v.Seq2() {
		n += held(key, ref) + held(value, ref)
	}
	return n + mapBytes(v.Len(), int(t.Key().Size()+t.Elem().Size()))
}

// mapBytes models Go's map: a power of two of slots, at least 8 and beyond that at most 7/8 full,
// with a control byte each.
func mapBytes(n, slot int) int64 {
	const header = 48
	slots := min(n, 1) * 8
	for n > 8 && n > slots/8*7 {
		slots *= 2
	}
	return header + Alloc(slots*(slot+1))
}
