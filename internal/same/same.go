// Package same compares Go values of any type, such that every value is the same
// as a copy of itself.
package same

import (
	"math"
	"reflect"
)

// Tests returns functions that report whether their argument is the same as v, to be
// tried in turn. The last accepts whatever is identical or deeply equal to v. For a
// pointer, the first accepts that pointer alone. They run no method of T.
func Tests[T any](v T) []func(T) bool {
	t := reflect.TypeFor[T]()
	if plain(t) {
		return []func(T) bool{func(other T) bool { return any(v) == any(other) }}
	}
	identical := identicalTo(v)
	alike := func(other T) bool { return identical(other) || reflect.DeepEqual(v, other) }
	if t.Kind() == reflect.Pointer {
		return []func(T) bool{identical, alike}
	}
	return []func(T) bool{alike}
}

// identicalTo is like ==, but takes any type, and a NaN is identical to itself.
func identicalTo[T any](v T) func(T) bool {
	var other T
	a, b := reflect.ValueOf(&v).Elem(), reflect.ValueOf(&other).Elem()
	return func(candidate T) bool {
		other = candidate
		return identical(a, b)
	}
}

// plain reports whether == says all there is to say about values of type t.
func plain(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return plain(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !plain(field.Type) {
				return false
			}
		}
		return true
	default:
		return kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Uintptr
	}
}

func identical(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return sameFloat(a.Float(), b.Float())
	case reflect.Complex64, reflect.Complex128:
		x, y := a.Complex(), b.Complex()
		return sameFloat(real(x), real(y)) && sameFloat(imag(x), imag(y))
	case reflect.Func, reflect.Map:
		return a.UnsafePointer() == b.UnsafePointer()
	case reflect.Slice:
		return a.UnsafePointer() == b.UnsafePointer() && a.Len() == b.Len()
	case reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && identical(a.Elem(), b.Elem())
	case reflect.Array:
		return allIdentical(a, b, a.Len(), reflect.Value.Index)
	case reflect.Struct:
		return allIdentical(a, b, a.NumField(), reflect.Value.Field)
	}
	return a.Equal(b)
}

func allIdentical(a, b reflect.Value, n int, part func(reflect.Value, int) reflect.Value) bool {
	for i := range n {
		if !identical(part(a, i), part(b, i)) {
			return false
		}
	}
	return true
}

func sameFloat(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) }
