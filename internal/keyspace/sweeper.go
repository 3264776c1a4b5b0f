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
	// sweepSlice is how many blocks are swept in one hold of a shard's lock.
	sweepSlice = 8
)

// A sweeper drops lapsed keys that nobody asks for. It is one timer, armed for
// the earliest deadline, and has no goroutine between sweeps.
type sweeper struct {
	space   *Space
	running sync.Mutex
	armed   atomic.Uint64 // the Deadline that will be met; Past during a sweep

	mu      sync.Mutex
	timer   *time.Timer
	rested  Deadline // when the next sweep may start
	stopped bool
}

func newSweeper(s *Space) *sweeper {
	w := &sweeper{space: s}
	w.armed.Store(uint64(never))
	return w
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

	w.mu.Lock()
	w.rested = now + Deadline(sweepGap)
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

// sweep drops what had lapsed at now, a slice of each shard in turn.
func (s *Space) sweep(now Deadline) {
	for pending := s.all(); pending != 0; {
		for i := range s.shards {
			if pending&(1<<i) != 0 && !s.shards[i].sweepSome(now) {
				pending &^= 1 << i
			}
		}
	}
}

func (sh *shard) sweepSome(now Deadline) (more bool) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	for range sweepSlice {
		if !sh.sweep(now) {
			return false
		}
	}
	return true
}
