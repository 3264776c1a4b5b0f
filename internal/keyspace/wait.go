package keyspace

import (
	"context"
	"runtime"

	"github.com/quintet/quintet/internal/errs"
)

const (
	// maxYields is how often a newcomer lets earlier waiters run before it joins
	// their line. If it joined at once, the line of a busy queue would never
	// empty, and every pop would cost a goroutine switch.
	maxYields = 4
	// maxIdle is how many waiters a shard keeps for reuse.
	maxIdle = 4
)

// A waiter is a blocking pop in line for one or more keys.
//
// A write signals the first waiter in line, which then takes the locks and pops for itself. It
// keeps its places until its call ends, and then passes the signal on. So an element is never in
// transit, and cancellation cannot lose one. The one shortcut is its tray.
type waiter struct {
	signal chan struct{}
	kind   Kind
	places []place[waiter]
	tray
}

func (sh *shard) waitersFor(kind Kind) *lines[waiter] {
	if kind == List {
		return &sh.waiters[0]
	}
	return &sh.waiters[1]
}

func (w *waiter) lines(sh *shard) (*lines[waiter], *int32) { return sh.waitersFor(w.kind), &sh.watched }

// Await locks keys and waits until one of the first n of them holds a collection
// of the given kind that no earlier caller waits for. It leaves the call at that
// key. As in Redis, a key of another kind ends the search on arrival, for the
// caller to report, but does not end a wait. A transaction never waits.
func (c *Call) Await(ctx context.Context, kind Kind, keys []string, n int) error {
	return c.await(ctx, kind, keys, n, func(*tray) {})
}

// await calls lay before each sleep. If the waiter is served during one, it returns nil.
func (c *Call) await(ctx context.Context, kind Kind, keys []string, n int, lay func(*tray)) error {
	done := ctx.Done()
	arriving := true
	if len(keys) == 1 && !isClosed(done) && c.adopt(c.space.Peek(keys[0], 0)) {
		// The usual two cases are cut short: an element that is there, and none.
		c.name = keys[0]
		if c.sole && c.Exists() && c.at.Unwatched() {
			return nil
		}
		c.sole = false
		if !c.Exists() && !c.Journaled() {
			arriving = false
			if c.sleep(kind, keys, done, lay) {
				return nil
			}
		}
	} else if err := c.lockShardsOf(keys); err != nil {
		return err
	}
	for yields := 0; ; {
		if err := c.check(keys); err != nil {
			return err
		}
		if c.held(keys) {
			c.joinLines(kind, keys[:n]) // so as not to lose its turn meanwhile
			if err := c.admit(ctx, keys); err != nil {
				return err
			}
		}
		if isClosed(done) {
			return c.contextErr(ctx)
		}
		ready, behind := c.pick(kind, keys[:n], arriving)
		switch {
		case ready:
			return nil
		case c.space.tx != nil:
			return errs.ErrNotFound
		case behind && c.waiter == nil && yields < maxYields:
			yields++
			set := c.unlock()
			runtime.Gosched()
			c.lock(set)
		default:
			arriving = false
			if c.sleep(kind, keys[:n], done, lay) {
				return nil
			}
		}
	}
}

// contextErr unlocks to ask ctx, which is the user's code, why it has ended.
func (c *Call) contextErr(ctx context.Context) error {
	defer c.lock(c.unlock())
	return ctx.Err()
}

// pick moves to the first of keys that is not empty. It is ready if the call may
// use that key, and behind if an earlier waiter has yet to.
func (c *Call) pick(kind Kind, keys []string, arriving bool) (ready, behind bool) {
	var ahead *line[waiter]
	for _, name := range keys {
		if !c.Seek(name).Exists() {
			continue
		}
		if c.at.entry.value.held.Kind() != kind {
			if arriving && ahead == nil {
				return true, false
			}
			continue
		}
		l := c.at.shard.waitersFor(kind).of(name)
		switch mine := l == nil || l.first.owner == c.waiter; {
		case mine && ahead == nil:
			return true, false
		case mine:
			// This key has an element for the call, and will not signal it again.
			// It must look again as soon as the earlier key has run dry.
			ahead.crowded = true
			return false, true
		case ahead == nil:
			ahead = l
		}
	}
	return false, ahead != nil
}

// sleep waits in line for keys, unlocked, until there may be something to do.
func (c *Call) sleep(kind Kind, keys []string, done <-chan struct{}, lay func(*tray)) (served bool) {
	c.joinLines(kind, keys)
	w := c.waiter
	w.done = done
	lay(&w.tray)
	set := c.unlock()
	if done == nil {
		<-w.signal
	} else {
		select {
		case <-w.signal:
		case <-done:
		}
	}
	c.lock(set)
	w.out, w.done = false, nil
	return w.served
}

func (c *Call) joinLines(kind Kind, keys []string) {
	if c.waiter != nil {
		return
	}
	var w *waiter
	if sh := c.shardOf(keys[0]); len(sh.idle) > 0 {
		w, sh.idle = sh.idle[len(sh.idle)-1], sh.idle[:len(sh.idle)-1]
	} else {
		w = &waiter{signal: make(chan struct{}, 1)}
	}
	w.kind, w.served = kind, false
	w.places = join(c, w, keys, w.places, w.lines)
	w.places[0].shard.waiting++
	c.waiter = w
}

func (w *waiter) leave() {
	w.places[0].shard.waiting--
	leave(w.places, w.lines)
}

// leaveLines gives up the call's places, and passes the signal on.
func (c *Call) leaveLines() {
	w := c.waiter
	if !w.served {
		w.leave()
		for i := range w.places {
			if p := &w.places[i]; p.shard.watched != 0 {
				if e, _ := p.shard.find(p.name); e != nil {
					p.shard.signalWaiters(p.name, e.value)
				}
			}
		}
	}
	if sh := w.places[0].shard; len(sh.idle) < maxIdle && cap(w.places) <= maxIdle {
		select {
		case <-w.signal:
		default:
		}
		clear(w.places)
		sh.idle = append(sh.idle, w)
	}
}

// signalWaiters wakes whoever should look at a key that now holds v.
func (sh *shard) signalWaiters(name string, v Value) {
	for i := range sh.waiters {
		if sh.waiters[i].empty() {
			continue
		}
		switch l := sh.waiters[i].of(name); {
		case l == nil:
		case l.crowded:
			l.crowded = false
			signalAll(l)
		case v.held != nil && v.held.Kind() == l.first.owner.kind:
			signal(l.first.owner.signal)
		}
	}
}

// rouseWaiters makes every waiter look again.
func (sh *shard) rouseWaiters() {
	for i := range sh.waiters {
		for _, l := range sh.waiters[i].byName.All() {
			signalAll(&l)
		}
	}
}

func signalAll(l *line[waiter]) {
	for p := l.first; p != nil; p = p.next {
		signal(p.owner.signal)
	}
}
