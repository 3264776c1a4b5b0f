// Package same compares Go values of any type, such that every value is the same
// as a copy of itself.
package same

import (
	"math"
	"reflect"
	"sync"
)

// As returns a function that reports whether its argument is identical to v, or
// deeply equal to it. It runs no method of T.
func As[T any](v T) func(T) bool {
	identical := identicalTo(v)
	return func(other T) bool { return identical(other) || reflect.DeepEqual(v, other) }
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

var plainTypes sync.Map

// Plain reports whether == says all there is to say about values of type T.
func Plain[T any]() bool {
	t := reflect.TypeFor[T]()
	is, known := plainTypes.Load(t)
	if !known {
		is, _ = plainTypes.LoadOrStore(t, plain(t))
	}
	return is.(bool)
}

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
