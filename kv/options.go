package kv

import (
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
)

// An Option configures a store. Of two that set the same thing, the later counts.
type Option func(*config)

type config struct {
	text  bool
	sync  SyncPolicy
	space keyspace.Config
	err   error
}

func configure(opts []Option) (cfg config, _ error) {
	for _, opt := range opts {
		opt(&cfg)
	}
	return cfg, cfg.err
}

func (cfg *config) require(ok bool, format string, args ...any) {
	if !ok {
		cfg.err = errs.Because(ErrInvalid, format, args...)
	}
}

// WithTextValues makes typed handles store the text form of their values, as they
// do on every back end but memory. Use it to find out early whether a program's
// types survive that, or to read them with the string commands.
func WithTextValues() Option { return func(cfg *config) { cfg.text = true } }

// A SyncPolicy says when the writes to a durable store reach the disk.
type SyncPolicy uint8

// The policies.
const (
	SyncAlways      SyncPolicy = iota // before they return; the default
	SyncEverySecond                   // within a second, which a kill or a power cut may lose
)

// WithSync sets the [SyncPolicy] of a store made by [Open]. It does nothing to one made by [New].
func WithSync(p SyncPolicy) Option {
	return func(cfg *config) {
		cfg.require(p <= SyncEverySecond, "unknown sync policy %d", p)
		cfg.sync = p
	}
}

// A FullPolicy says what becomes of a write that would pass the memory cap.
type FullPolicy uint8

// The policies.
const (
	// RejectWrites answers it with [ErrFull].
	RejectWrites FullPolicy = iota
	// EvictExpiring drops little-used keys among those that have a deadline, but never a
	// lock or a limiter's state. If there are none left, it answers [ErrFull].
	EvictExpiring
)

// WithMaxMemory caps the bytes that keys, containers and values take. Reads, removals, moves and
// writes that add nothing are always served. A value larger than the cap is [ErrFull], and evicts
// nothing.
//
// A typed value counts with all that it points to, which is read when the value is written or moved:
// nothing may change that memory during the call.
func WithMaxMemory(bytes int64, p FullPolicy) Option {
	return func(cfg *config) {
		cfg.require(bytes > 0, "a cap of %d bytes is not positive", bytes)
		cfg.require(p <= EvictExpiring, "unknown full policy %d", p)
		cfg.space.Cap, cfg.space.Evicts = bytes, p == EvictExpiring
	}
}

// WithOnRemove has fn called once for each key that lapses or is evicted, but not for one that a
// command deletes or replaces. The calls come in order, on another goroutine and with no lock held,
// so fn may call the store. A panic in fn is logged with package slog.
//
// While fn is more than 8 MiB of removals behind, or an eighth of the cap if that is less, writes
// that add anything wait for it, unless an OnRemove callback makes them. If a second passes in which
// fn does not return, they fail with [ErrFull].
func WithOnRemove(fn func(Removal)) Option {
	return func(cfg *config) {
		cfg.require(fn != nil, "the OnRemove callback is nil")
		cfg.space.OnRemove = func(r keyspace.Removal) {
			cause := Expired
			if r.Evicted {
				cause = Evicted
			}
			fn(Removal{Key: r.Key, Kind: Kind(r.Kind), Cause: cause, Value: r.Value})
		}
	}
}
