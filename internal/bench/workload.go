package main

import (
	"errors"
	"fmt"
)

const (
	thousand = 1_000
	million  = 1_000_000
)

// A workload is a series of rows that run, in order, on one filled store.
type workload struct {
	label      string // follows each row's name
	entries    keyspace
	fillRow    string // the name under which filling is timed, if it is
	rows       []row
	contenders []contender
	aim        *aim // if the rows have their own
	costly     bool // a turn takes long to set up, however few the entries
}

// A row names a loop and chooses the keys that it visits.
type row struct {
	name   string
	visits func(keyspace) ring // nil if the loop takes no keys
}

// shuffledRows returns rows that visit every key equally often.
func shuffledRows(names ...string) []row {
	rows := make([]row, len(names))
	for i, name := range names {
		rows[i] = row{name, keyspace.shuffled}
	}
	return rows
}

// A contender is a library in one configuration.
type contender struct {
	name string
	open func() store
}

// Every contender is a peer, but for these.
const (
	quintet       = "quintet"
	quintetRemote = "kv/remote"
	floor         = "xsync (floor)" // shown for scale: a bare map has no expiry
)

func isPeer(name string) bool { return name != quintet && name != quintetRemote && name != floor }

// A store is a contender's live instance. It sits out the rows for which it has no loop.
type store struct {
	fill  loop // stores new entries; nil if the workload has none
	loops map[string]loop

	// The rest are optional.
	settle func()     // finishes the work that calls have left to the background
	count  func() int // how many entries are stored
	close  func()
}

// A loop makes n operations on the next keys of r.
type loop func(r ring, n int) error

// each makes a loop of op, which reports whether it got the right answer.
func each(op func(key string, id int) bool) loop {
	return func(r ring, n int) error {
		for range n {
			if key, id := r.next(); !op(key, id) {
				return wrongAnswer(key)
			}
		}
		return nil
	}
}

// repeat is like each, for an op that takes no key.
func repeat(op func() bool) loop {
	return func(_ ring, n int) error {
		for range n {
			if !op() {
				return errWrongAnswer
			}
		}
		return nil
	}
}

var errWrongAnswer = errors.New("wrong answer")

func wrongAnswer(key string) error { return fmt.Errorf("%w for %q", errWrongAnswer, key) }

// is reports whether a call returned want, as in is(1)(s.Del(key)).
func is[T comparable](want T) func(T, error) bool {
	return func(got T, err error) bool { return err == nil && got == want }
}

// ok reports whether a call succeeded.
func ok[T any](_ T, err error) bool { return err == nil }

// positive reports whether a call returned more than zero.
func positive[T ~int | ~int64 | ~float64](got T, err error) bool { return err == nil && got > 0 }

// present reports whether a call returned some text.
func present(got string, err error) bool { return err == nil && got != "" }

// together runs fn on the given number of goroutines, and shares n operations among them. It returns the first
// error at once, since the other goroutines may be waiting for the one that failed.
func together(goroutines, n int, fn func(g, share int) error) error {
	errs := make(chan error, goroutines)
	for g := range goroutines {
		go func() { errs <- fn(g, (n+g)/goroutines) }()
	}
	for range goroutines {
		if err := <-errs; err != nil {
			return err
		}
	}
	return nil
}

// spread divides run among goroutines, which start evenly spaced around the ring.
func spread(goroutines int, run loop) loop {
	return func(r ring, n int) error {
		return together(goroutines, n, func(g, share int) error { return run(r.skip(g*len(r.ids)/goroutines), share) })
	}
}

// orPanic unwraps the result of a constructor whose options are fixed.
func orPanic[T any](v T, err error) T {
	check(err)
	return v
}

// check is orPanic for a call with no result.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
