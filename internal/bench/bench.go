package main

import (
	"context"
	"fmt"
	"path"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"
)

// A bench gathers the results of one suite. After an error it measures nothing more.
type bench struct {
	config
	suite   string
	results []*result
	err     error
	live    uint64 // the heap after the last collection
}

func measure(s suite, cfg config) ([]*result, error) {
	b := &bench{config: cfg, suite: s.name}
	s.run(b)
	return slices.DeleteFunc(b.results, func(r *result) bool { return len(r.contenders) == 0 }), b.err
}

// sizes cuts ascending sizes down to the largest allowed.
func (b *bench) sizes(sizes ...int) []int {
	for i := range sizes {
		sizes[i] = min(sizes[i], b.maxSize)
	}
	return slices.Compact(sizes)
}

// newResult adds a row to the table, or returns nil if the row is not to be run.
func (b *bench) newResult(name, label string) *result {
	name = path.Join(name, label)
	if b.err != nil || !b.rows.MatchString(b.suite+"/"+name) {
		return nil
	}
	r := &result{name: name, samples: map[string][]float64{}}
	b.results = append(b.results, r)
	return r
}

// fail ends the run, unless err is nil.
func (b *bench) fail(row, contender string, err error) {
	if err != nil {
		b.err = fmt.Errorf("%s: %s: %w", path.Join(b.suite, row), contender, err)
	}
}

// selected returns the contenders that are to be run.
func (b *bench) selected(all []contender) []contender {
	return slices.DeleteFunc(slices.Clone(all), func(c contender) bool { return !b.contenders.MatchString(c.name) })
}

// A heat is a selected row, with the keys that every contender will visit and the result that they will add to.
type heat struct {
	loop   string
	keys   ring
	result *result
}

// Stores in memory of up to cheap entries take little time to fill, so their contenders take finer
// turns: more samples, each shorter. A spell in which the machine is slow then hits them all alike.
const (
	cheap = 10 * thousand
	finer = 5
)

// compare times the selected rows of w.
func (b *bench) compare(w workload) {
	var fill heat
	if w.fillRow != "" {
		fill.result = b.newResult(w.fillRow, w.label)
	}
	var heats []heat
	for _, row := range w.rows {
		if r := b.newResult(row.name, w.label); r != nil {
			r.aim = w.aim
			h := heat{loop: row.name, result: r}
			if row.visits != nil {
				h.keys = row.visits(w.entries)
			}
			heats = append(heats, h)
		}
	}
	if fill.result == nil && heats == nil {
		return
	}
	fill.keys = w.entries.once()

	if w.entries.size <= cheap && !w.costly {
		defer func(cfg config) { b.config = cfg }(b.config)
		b.rounds, b.sampleTime = b.rounds*finer, max(b.sampleTime/finer, 1)
	}
	order := b.selected(w.contenders)
	for range b.rounds {
		for _, c := range order {
			if err := b.turn(c, fill, heats); err != nil {
				b.fail(w.label, c.name, err)
				return
			}
		}
		slices.Reverse(order) // so that a drift in the machine's speed favours nobody
	}
}

// turn takes one sample of each heat from c, which has the process to itself meanwhile.
func (b *bench) turn(c contender, fill heat, heats []heat) error {
	b.collect()
	s, err := b.filled(c, fill)
	defer call(s.close)
	if err != nil {
		return fmt.Errorf("fill: %w", err)
	}
	for _, h := range heats {
		if run := s.loops[h.loop]; run != nil {
			b.collectIfLittered()
			if err := b.sample(c, run, h); err != nil {
				return fmt.Errorf("%s: %w", h.loop, err)
			}
			call(s.settle)
		}
	}
	return nil
}

// filled returns a store that holds the keys of h, and which the caller must close even after an error. If h is to
// be timed, it fills as many stores as make up a sample.
func (b *bench) filled(c contender, h heat) (store, error) {
	var elapsed time.Duration
	size := len(h.keys.ids)
	for stores := 1; ; stores++ {
		s := c.open()
		var err error
		fill := func() { err = s.load(h.keys) }
		if h.result == nil {
			fill()
		} else {
			elapsed += timed(c.name, h.result, fill)
		}
		if err == nil {
			err = s.holds(size)
		}
		if err != nil || h.result == nil {
			return s, err
		}
		if elapsed >= b.sampleTime {
			h.result.add(c.name, float64(elapsed)/float64(stores*size))
			return s, nil
		}
		call(s.close)
	}
}

// sample times run in growing batches, so that the clock is read seldom and yet a slow operation runs only once.
func (b *bench) sample(c contender, run loop, h heat) error {
	var (
		elapsed time.Duration
		done    int
		err     error
	)
	for n := 1; elapsed < b.sampleTime; {
		keys := h.keys.skip(done)
		elapsed += timed(c.name, h.result, func() { err = run(keys, n) })
		if err != nil {
			return err
		}
		done += n
		left := float64(b.sampleTime-elapsed) / float64(elapsed+1) * float64(done)
		n = int(min(1.1*left, 10*float64(done))) + 1
	}
	h.result.add(c.name, float64(elapsed)/float64(done))
	return nil
}

// timed returns how long fn takes, and labels it for the profiler.
func timed(contender string, r *result, fn func()) (elapsed time.Duration) {
	pprof.Do(context.Background(), pprof.Labels("contender", contender, "row", r.name), func(context.Context) {
		start := time.Now()
		fn()
		elapsed = time.Since(start)
	})
	return elapsed
}

// load stores each key of r once, and returns when all can be read.
func (s store) load(r ring) error {
	if len(r.ids) == 0 {
		return nil
	}
	defer call(s.settle)
	return s.fill(r, len(r.ids))
}

// holds checks that the store has dropped nothing.
func (s store) holds(size int) error {
	if s.count != nil && s.count() != size {
		return fmt.Errorf("%d of %d entries are stored", s.count(), size)
	}
	return nil
}

// collect frees all garbage, and returns the size of the live heap.
func (b *bench) collect() uint64 {
	runtime.GC()
	b.live = heapSize()
	return b.live
}

// collectIfLittered collects unless the next collection is far off anyway: on a large store, one takes longer than
// several samples.
func (b *bench) collectIfLittered() {
	if heapSize() > b.live+b.live/8 {
		b.collect()
	}
}

func heapSize() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

func call(optional func()) {
	if optional != nil {
		optional()
	}
}
