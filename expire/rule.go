// Package expire says when things lapse.
//
// A [Rule] is passed to a write of package kv to set the key's deadline:
//
//	s.Set("token", "ada", expire.After(time.Hour))
//
// An [Index] keeps any keys in order of deadline. It stands alone, takes no lock
// and reads no clock.
package expire

import "time"

type ruleKind uint8

const (
	never ruleKind = iota
	keep
	after
	at
)

// A Rule says what a write does to its key's deadline. It is a small comparable
// value, and the zero Rule is [Never].
type Rule struct {
	n    int64 // a Duration, or Unix seconds
	nsec int32
	kind ruleKind
}

var (
	// Keep leaves the deadline as it is, like Redis's KEEPTTL.
	Keep = Rule{kind: keep}
	// Never clears the deadline, as a write with no rule does.
	Never = Rule{kind: never}
)

// After makes the key lapse d after the write. If d is not positive the write
// fails with kv.ErrInvalid.
func After(d time.Duration) Rule { return Rule{n: int64(d), kind: after} }

// At makes the key lapse at t. If t has passed, the write succeeds and leaves no
// key. If t is not after the start of 1970, as the zero Time is not, the write
// fails with kv.ErrInvalid.
func At(t time.Time) Rule { return Rule{n: t.Unix(), nsec: int32(t.Nanosecond()), kind: at} }

// Duration returns the argument of [After], or false for any other rule.
func (r Rule) Duration() (d time.Duration, ok bool) {
	if r.kind != after {
		return 0, false
	}
	return time.Duration(r.n), true
}

// Time returns the argument of [At], or false for any other rule.
func (r Rule) Time() (t time.Time, ok bool) {
	if r.kind != at {
		return t, false
	}
	return time.Unix(r.n, int64(r.nsec)), true
}

// Valid reports whether a write accepts the rule.
func (r Rule) Valid() bool { return r.kind < after || r.n > 0 || r.n == 0 && r.nsec > 0 }
