package kv

import (
	"context"
	"fmt"

	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
)

// A Store holds keys in this process. Make one with [New] or [Open].
type Store struct {
	space *keyspace.Space
	text  bool // handles hold text
}

// Variadic methods that only call a generic function are marked go:noinline. Inlined in another
// package, such a call moves the caller's arguments to the heap: see internal/callertest.

var _ Commands = (*Store)(nil)

func init() {
	backend.OpenOn = open
	backend.SpaceOf = func(c any) *keyspace.Space {
		if s, ok := c.(*Store); ok {
			return s.space
		}
		return nil
	}
}

// New returns an empty store in memory. It has no goroutine while it is idle. It panics on an
// option that makes no sense.
func New(opts ...Option) *Store {
	cfg, err := configure(opts)
	if err != nil {
		panic(fmt.Errorf("kv: New: %w", err))
	}
	space := keyspace.New(cfg.space)
	space.Start(nil)
	return &Store{space: space, text: cfg.text}
}

// Close releases the store. Calls that are waiting, and all later ones, fail with [ErrClosed].
// It returns once every removal is delivered and, for a durable store, every write is on disk; it
// reports any failure of that disk. Closing again does nothing.
func (s *Store) Close() error { return errs.Keys("Close", nil, s.space.Close()) }

// WithContext returns s: only blocking pops wait, and they take their own context.
func (s *Store) WithContext(context.Context) Commands { return s }

// Atomic runs fn with the named keys to itself. Like a mutex it is not re-entrant:
// inside fn reach those keys through tx only, for a call on s that names one of them,
// or reaches the whole store, would wait for ever. Other keys of s stay usable, from fn too,
// except that a blocking pop keeps behind an earlier one that also names a held key.
//
// tx sees its own writes, and nobody else sees any until fn returns nil. An error,
// which Atomic returns as it is, or a panic undoes them all. Time stands still for
// tx, so no key lapses midway.
//
// On tx, any other key or a whole-store call gives [ErrUndeclaredKey], a blocking
// pop gives [ErrNotFound] rather than wait, and any call after fn has returned gives
// [ErrClosed]. O(k) for k keys, plus the calls made.
func (s *Store) Atomic(keys []string, fn func(tx Commands) error) error {
	return s.space.Atomic(keys, func(space *keyspace.Space) error {
		t := &transaction{store: Store{space: space, text: s.text}}
		t.Commands = &t.store
		return fn(t)
	})
}

// A transaction is a Store of a few keys that shows only its commands.
type transaction struct {
	Commands
	store Store
}

func (t *transaction) WithContext(context.Context) Commands { return t }

// Watch returns a channel that signals once at the start, and then whenever one of
// the keys is written, is deleted or expires; they need not exist yet. Signals
// coalesce and consume nothing, so a select can wait on a queue beside other channels;
// one write may give two, and the watcher's own writes count.
// The channel closes when ctx ends or s closes, and at once if there are
// no keys. O(k) for k keys.
func (s *Store) Watch(ctx context.Context, keys ...string) <-chan struct{} {
	return s.space.Watch(ctx, keys)
}
