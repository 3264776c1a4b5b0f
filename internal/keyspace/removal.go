package keyspace

import (
	"log/slog"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/list"
)

const (
	// maxBacklog is the most bytes of undelivered removals at which a store may still grow. With a
	// cap, it is an eighth of that if less.
	maxBacklog = 8 << 20
	// stuckAfter is how long a write waits for a callback that does not return.
	stuckAfter = time.Second
)

var errStuck = errs.Because(errs.ErrFull, "removals are piling up behind an OnRemove callback that has not returned for %v", stuckAfter)

// A Removal is a key that has lapsed or was evicted.
type Removal struct {
	Key     string
	Kind    Kind
	Evicted bool
	Value   any
}

// removals passes each Removal to a callback, in order, on a goroutine that lasts while any wait.
//
// Adding one never blocks, since it only moves memory from the store to the queue. What gives way
// is the store's growth, which is the source of all removals.
type removals struct {
	callback func(Removal)
	limit    int64
	backlog  atomic.Int64 // bytes

	mu        sync.Mutex
	queue     list.List[removed]
	delivered int
	done      chan struct{} // closes when the goroutine ends; nil if there is none
	eased     chan struct{} // closes when the backlog is within the limit; nil if nobody waits
}

type removed struct {
	entry
	evicted bool
}

func (q *removals) add(e *entry, evicted bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.queue.PushBack(removed{*e, evicted})
	q.backlog.Add(e.size())
	if q.done == nil {
		q.done = make(chan struct{})
		go q.deliver()
	}
}

func (q *removals) deliver() {
	ended := false
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("kv: OnRemove callback panicked", "panic", cause, "stack", string(debug.Stack()))
		}
		if !ended { // it panicked, or called Goexit
			go q.deliver()
		}
	}()
	for r, ok := q.next(); ok; r, ok = q.next() {
		q.callback(Removal{r.key.String(), r.value.held.Kind(), r.evicted, r.value.export()})
	}
	ended = true
}

// next takes the oldest removal. If there is none, the goroutine must end.
func (q *removals) next() (r removed, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if r, ok = q.queue.PopFront(); !ok {
		close(q.done)
		q.done = nil
		return r, false
	}
	if q.delivered++; q.backlog.Add(-r.size()) <= q.limit && q.eased != nil {
		close(q.eased)
		q.eased = nil
	}
	return r, true
}

// backlogged reports whether the caller must await before the store grows.
func (q *removals) backlogged() bool { return q != nil && q.backlog.Load() > q.limit && !inCallback() }

// await returns when the backlog has eased or stop has closed, or with an error if it is stuck.
func (q *removals) await(stop <-chan struct{}) error {
	for seen := -1; q.backlogged(); {
		q.mu.Lock()
		if q.backlog.Load() <= q.limit {
			q.mu.Unlock()
			break
		}
		if q.eased == nil {
			q.eased = make(chan struct{})
		}
		eased, delivered := q.eased, q.delivered
		q.mu.Unlock()
		if delivered == seen {
			return errStuck
		}
		seen = delivered
		select {
		case <-eased:
		case <-time.After(stuckAfter):
		case <-stop:
			return errClosed
		}
	}
	return nil
}

// drain waits for all to be delivered, once no more can be added.
func (q *removals) drain() {
	if q == nil || inCallback() {
		return
	}
	q.mu.Lock()
	done := q.done
	q.mu.Unlock()
	if done != nil {
		<-done
	}
}

// inCallback reports whether this goroutine delivers removals, and so must not wait for that. The
// callback calls the same Store as everybody else, so only its stack can tell.
func inCallback() bool {
	callers := make([]uintptr, 64)
	for runtime.Callers(0, callers) == len(callers) {
		callers = make([]uintptr, 4*len(callers))
	}
	for frames, more := runtime.CallersFrames(callers), true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasSuffix(frame.Function, "/keyspace.(*removals).deliver") {
			return true
		}
	}
	return false
}
