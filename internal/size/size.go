// Package size estimates the heap that Go values keep alive.
package size

import (
	"reflect"
	"time"
)

// Alloc returns about what the allocator spends on n bytes.
func Alloc(n int) int64 { return int64(n+7)&^7 + int64(n>>4) }

// Of returns the bytes that v points to, directly or not. It counts what it reaches twice once,
// and leaves out channels, functions and time zones. Nothing may write to that memory meanwhile.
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

// A walk is the set of addresses that have been counted.
type walk struct{ seen map[address]bool }

// follow returns the bytes that a pointer, map or slice leads to.
func (w *walk) follow(v reflect.Value) (n int64) {
	if w.seen[addressOf(v)] {
		return 0
	}
	if w.seen == nil {
		w.seen = map[address]bool{}
	}
	w.seen[addressOf(v)] = true
	t := v.Type()
	switch v.Kind() {
	case reflect.Pointer:
		return allocOf(t.Elem(), 1) + held(v.Elem(), w.follow)
	case reflect.Slice:
		return allocOf(t.Elem(), v.Cap()) + heldByElements(v, w.follow)
	}
	for key, value := range v.Seq2() {
		n += held(key, w.follow) + held(value, w.follow)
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
