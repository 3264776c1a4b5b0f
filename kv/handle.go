package kv

import (
	"slices"
	"time"
)

// A handle is what every typed handle is made of.
//
// Each method of a typed handle has two branches. On a store that holds Go values it
// calls the generic function behind the Store's own method. Anywhere else it encodes
// and calls that method through [Commands]. A variadic argument is copied on the second
// branch, so that it stays on the caller's stack on the first.
type handle struct {
	c   Commands
	key string
}

// local returns the store in this process that h is on, or nil.
func (h handle) local() *Store {
	switch c := h.c.(type) {
	case *Store:
		return c
	case *transaction:
		return &c.store
	}
	return nil
}

// native returns the store that h is on if that holds Go values, or nil.
func (h handle) native() *Store {
	if s := h.local(); s != nil && !s.text {
		return s
	}
	return nil
}

// Key returns the handle's key.
func (h handle) Key() string { return h.key }

// Del deletes the key, whatever it holds, and reports whether it existed. O(1).
func (h handle) Del() (bool, error) {
	if s := h.local(); s != nil {
		return deleted(s.Del(h.key))
	}
	return deleted(h.c.Del(h.key))
}

func deleted(n int, err error) (bool, error) { return n > 0, err }

// Expire makes the key lapse after ttl, as [Store.Expire] does. It returns false if the
// key is missing. O(1).
func (h handle) Expire(ttl time.Duration, cond ...Cond) (bool, error) {
	if s := h.local(); s != nil {
		return s.Expire(h.key, ttl, cond...)
	}
	return h.c.Expire(h.key, ttl, slices.Clone(cond)...)
}

// TTL returns the time that the key has left, 0 if it has no deadline, or
// [ErrNotFound]. O(1).
func (h handle) TTL() (time.Duration, error) { return h.c.TTL(h.key) }
