package keyspace

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// sweepGap is the least time between sweeps. A lone deadline is met exactly,
	// and a stream of them in batches.
	sweepGap = 20 * time.Millisecond
	// firstSweep is how long after opening the keys that lapsed meanwhile are dropped.
	firstSweep = 100 * time.Millisecond
	// sweepSlice is how many blocks are swept in one hold of a shard's lock.
	sweepSlice = 8
)

// A sweeper drops lapsed keys that nobody asks for. It is one timer, armed for
// the earliest deadline, and has no goroutine between sweeps.
type sweeper struct {
	space   *Space
	running sync.Mutex
	armed   atomic.Uint64 // the Deadline that will be met; Past before start and during a sweep

	mu      sync.Mutex
	timer   *time.Timer
	rested  Deadline // when the next sweep may start
	stopped bool
}

func newSweeper(s *Space) *sweeper {
	w := &sweeper{space: s}
	w.armed.Store(uint64(Past))
	return w
}

// start arms the timer for the keys that there are already. Those that have lapsed wait a
// moment, so that the store has been returned to its user before any callback runs.
func (w *sweeper) start() {
	if w.space.used.Load() == 0 {
		w.rest(None)
	} else {
		w.rest(w.space.clock.now() + Deadline(firstSweep))
	}
}

// arm makes sure of a sweep soon after d.
func (w *sweeper) arm(d Deadline) {
	if uint64(d) >= w.armed.Load() {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped || uint64(d) >= w.armed.Load() {
		return
	}
	w.armed.Store(uint64(d))
	wait := w.space.clock.until(w.space.clock.now(), max(d, w.rested))
	if w.timer == nil {
		w.timer = time.AfterFunc(wait, w.run)
	} else {
		w.timer.Reset(wait)
	}
}

func (w *sweeper) run() {
	w.running.Lock()
	defer w.running.Unlock()
	w.armed.Store(uint64(Past))
	now := w.space.clock.now()
	w.space.sweep(now)
	w.rest(now + Deadline(sweepGap))
}

// rest arms the timer for the earliest deadline, but no earlier than until.
func (w *sweeper) rest(until Deadline) {
	w.mu.Lock()
	w.rested = until
	w.armed.Store(uint64(never))
	w.mu.Unlock()
	for sh := range w.space.each(w.space.all()) {
		sh.mu.Lock()
		if _, d, ok := sh.expiry.due.Next(); ok {
			w.arm(d)
		}
		sh.mu.Unlock()
	}
}

// stop returns once no sweep runs and none will.
func (w *sweeper) stop() {
	w.running.Lock()
	defer w.running.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	if w.timer != nil {
		w.timer.Stop()
	}
}

// sweepIfDue does not wait for the timer to drop what has lapsed.
func (s *Space) sweepIfDue() {
	if armed := Deadline(s.sweeper.armed.Load()); armed != never {
		if now := s.clock.now(); armed <= now {
			s.sweep(now)
		}
	}
}

// sweep drops what had lapsed at now, a slice of each shard in turn.
func (s *Space) sweep(now Deadline) {
	for pending := s.all(); pending != 0; {
		for i := range s.shards {
			if pending&(1<<i) != 0 && !s.sweepSome(i, now) {
				pending &^= 1 << i
			}
		}
	}
}

func (s *Space) sweepSome(i int, now Deadline) (more bool) {
	c := s.Look("", "")
	c.lock(1 << i)
	defer c.unlock()
	for range sweepSlice {
		if !s.shards[i].sweep(now) {
			return false
		}
	}
	return true
}
