package kv

import (
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/object"
)

// view returns what read gives for the collection at key, or zero if it is missing. It fails at
// once with bad, unless that is nil.
func view[O any, P object.Pointer[O], R any](s *Store, command, key string, read func(P) R, bad error) (r R, err error) {
	if bad != nil {
		return r, errs.Key(command, key, bad)
	}
	g := s.space.Peek(key, 1)
	if o, ok := g.Value().Held().(P); ok {
		r = read(o)
		g.Unlock()
	} else if !g.Pass() {
		err = visit(s, command, key, func(o P) { r = read(o) })
	}
	return r, err
}

// find is like view, but gives ErrNotFound for a missing key and where read finds nothing.
func find[O any, P object.Pointer[O], R any](s *Store, command, key string, read func(P) (R, bool), bad error) (zero R, err error) {
	if bad != nil {
		return zero, errs.Key(command, key, bad)
	}
	r, found := zero, false
	g := s.space.Peek(key, 1)
	if o, ok := g.Value().Held().(P); ok {
		r, found = read(o)
		g.Unlock()
	} else if !g.Pass() {
		err = visit(s, command, key, func(o P) { r, found = read(o) })
	}
	if !found {
		return zero, object.OrMissing(err)
	}
	return r, nil
}

// visit calls read with the collection at key, if there is one, where a peek does not do.
func visit[O any, P object.Pointer[O]](s *Store, command, key string, read func(P)) (err error) {
	c := s.space.Read(command, key)
	defer c.End(&err)
	o, err := object.Open[O, P](c)
	if o != nil {
		read(o)
	}
	return err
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
