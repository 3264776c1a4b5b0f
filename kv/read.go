package kv

import (
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/object"
)

// view returns what read gives for the collection at key, or zero if it is missing.
func view[O any, P object.Pointer[O], R any](s *Store, command, key string, read func(P) R, checks ...error) (r R, err error) {
	c := s.space.Read(command, key)
	defer c.End(&err)
	o, err := object.Open[O, P](c, checks...)
	if o == nil {
		return r, err
	}
	return read(o), nil
}

// find returns what read finds in the collection at key, or ErrNotFound.
func find[O any, P object.Pointer[O], R any](s *Store, command, key string, read func(P) (R, bool), checks ...error) (zero R, err error) {
	c := s.space.Read(command, key)
	defer c.End(&err)
	o, err := object.Open[O, P](c, checks...)
	if o == nil {
		return zero, object.OrMissing(err)
	}
	if r, ok := read(o); ok {
		return r, nil
	}
	return zero, ErrNotFound
}

// gather returns what get finds for each of names in the collection at key.
func gather[O any, P object.Pointer[O], K comparable, V any](s *Store, command, key string, names []K, get func(P, K) (V, bool)) (map[K]V, error) {
	return orEmpty(view(s, command, key, func(o P) map[K]V {
		found := make(map[K]V, len(names))
		for _, name := range names {
			if v, ok := get(o, name); ok {
				found[name] = v
			}
		}
		return found
	}, check.Members(names)))
}

// orEmpty gives a missing key a map that the caller can write to.
func orEmpty[K comparable, V any](m map[K]V, err error) (map[K]V, error) {
	if m == nil && err == nil {
		m = map[K]V{}
	}
	return m, err
}

// one returns 1 for true.
func one(ok bool) int {
	if ok {
		return 1
	}
	return 0
}
