package main

import (
	"context"
	"iter"

	"github.com/quintet/quintet/kv"
)

// Keys of the sweep, beside the collection. Spare is also an element that the collection lacks.
const (
	operand = "operand"
	spare   = "spare"
)

// batch is the size of a second operand, and of a call that takes or returns several elements.
const batch = 10

var background = context.Background()

// An input is the elements of one shape and size, in the order of the filling and in that of the calls.
type input struct {
	shape
	size         int
	fill, visits ring
}

func newInput(sh shape, size int) input {
	entries := keyspace{size, sh.width}
	return input{sh, size, entries.once(), entries.shuffled()}
}

// A fixture is an empty store, and what a family needs to know of the elements that it will be filled with.
type fixture struct {
	shape
	s    *kv.Store
	size int
	last item     // the last to be added
	few  []string // a batch of them
}

func (in input) fixture(s *kv.Store) fixture {
	f := fixture{shape: in.shape, s: s, size: in.size}
	end := in.fill.skip(in.size - 1)
	f.last.name, f.last.id = end.next()
	for id := range batch {
		f.few = append(f.few, text(id, in.width))
	}
	return f
}

func (f fixture) fewWords() []word {
	words := make([]word, len(f.few))
	for i, name := range f.few {
		words[i] = word(name)
	}
	return words
}

// copying is the row for Copy of the collection.
func (f fixture) copying(clone op) command {
	return command{"Copy+Del", linear,
		func(item) bool { return is(true)(f.s.Copy(collection, spare, false)) && f.dropSpare() }, nil, clone}
}

func (f fixture) dropSpare() bool { return is(1)(f.s.Del(spare)) }

// deleting is the row that empties a fixture of one collection.
func (f fixture) deleting(del func() (bool, error)) command {
	return command{"Del", linear,
		func(item) bool { return is(1)(f.s.Del(collection)) },
		func(item) bool { return is(true)(del()) }, nil}
}

// all reports whether a call returned as many elements as the fixture holds.
func all[E any](f fixture) func([]E, error) bool {
	return func(got []E, err error) bool { return err == nil && len(got) == f.size }
}

// some reports whether a call returned any elements.
func some[E any](got []E, err error) bool { return err == nil && len(got) > 0 }

// whole reports whether a call returned a value for each of a batch.
func whole[K comparable, V any](got map[K]V, err error) bool { return err == nil && len(got) == batch }

// found reports the second result of a call.
func found[T any](_ T, ok bool) bool { return ok }

// scanned returns how many elements an iterator yields, or -1 after an error.
func scanned[E any](seq iter.Seq2[E, error]) (n int) {
	for _, err := range seq {
		if err != nil {
			return -1
		}
		n++
	}
	return n
}

// yielded returns how many pairs an iterator yields.
func yielded[K, V any](seq iter.Seq2[K, V]) (n int) {
	for range seq {
		n++
	}
	return n
}

// mapTo returns a map of each key to value.
func mapTo[K comparable, V any](keys []K, value V) map[K]V {
	m := map[K]V{}
	for _, key := range keys {
		m[key] = value
	}
	return m
}
