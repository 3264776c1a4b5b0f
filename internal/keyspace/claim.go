package keyspace

import (
	"context"
	"time"
)

// Patience is how long a claim keeps others from keys that it wants but cannot
// have yet. It doubles from firstPatience to usualPatience, so that a long line
// seldom wakes, and beyond only while later transactions outlast it.
const (
	firstPatience = time.Millisecond
	usualPatience = 16 * time.Millisecond
)

// A claim is a call's wish for keys, kept in one line for each.
//
// A transaction's claim is exclusive. It is granted all its keys at once, when
// nobody is in its way in any line, and then holds them with no shard locked. Any
// other call claims keys only when it finds one held, so that a stream of
// transactions cannot starve it, and withdraws as soon as it has the shards locked.
//
// A claim that waits for one key keeps later transactions from its other keys.
// One of those may have been started from inside the very transaction that it
// waits for. So when its patience runs out it steps aside: it keeps its places,
// but may be passed until that holder ends. It causes no deadlock and still gets
// its turn.
type claim struct {
	keys      []string
	scope     scope
	exclusive bool
	granted   bool
	rank      int             // above that of every claim that was waiting in its lines
	aside     <-chan struct{} // until this closes, it is in nobody's way
	places    []place[claim]
}

// A scope says which held keys are in a claim's way.
type scope uint8

const (
	ownKeys scope = iota
	anyKey
	// A transaction writes its keys back when it commits, so a call that only
	// lists keys need not wait for it. But a key that has lapsed meanwhile may
	// be alive to the transaction, and be given a new deadline.
	anyLapsedKey
)

func claimLines(sh *shard) (*lines[claim], *int32) { return &sh.claims, &sh.claimed }

// holder returns the place of the transaction that holds a key, or nil.
func (sh *shard) holder(name string) *place[claim] {
	if l := sh.claims.of(name); l != nil && l.first.owner.granted {
		return l.first
	}
	return nil
}

// held reports whether a transaction holds any of the keys.
func (c *Call) held(keys []string) bool {
	claimed := int32(0)
	for set := c.locked; set != 0; set &= set - 1 {
		claimed |= c.space.first(set).claimed
	}
	for i := 0; claimed != 0 && i < len(keys); i++ {
		if c.shardOf(keys[i]).holder(keys[i]) != nil {
			return true
		}
	}
	return false
}

// queue puts cl in line and returns when nothing is in its way, or with an
// error. The call's shards are locked before and after, but not meanwhile.
func (c *Call) queue(ctx context.Context, cl *claim) error {
	c.enlist(cl)
	var impatient <-chan time.Time
	for patience := firstPatience; ; {
		obstacle := c.obstacle(cl)
		if obstacle == nil {
			return nil
		}
		if impatient == nil && (len(cl.places) > 1 || cl.scope != ownKeys) {
			impatient = time.After(patience)
		}
		timedOut, cancelled := c.pause(ctx, departure(obstacle), impatient)
		if timedOut {
			impatient = nil
			holder := c.holderFor(cl)
			if patience < usualPatience || holder != nil && holder.owner.rank >= cl.rank {
				patience *= 2
			}
			if holder != nil {
				cl.stepAside(holder)
				_, cancelled = c.pause(ctx, cl.aside, nil)
			}
		}
		if err := c.check(nil); err != nil {
			return err
		}
		if cancelled != nil {
			return cancelled
		}
	}
}

// departure returns a channel that closes when p may have ceased to be in the way.
func departure(p *place[claim]) <-chan struct{} {
	if p.gone == nil {
		p.gone = make(chan struct{})
	}
	return p.gone
}

// stepAside lets others pass cl for as long as holder stays.
func (cl *claim) stepAside(holder *place[claim]) {
	cl.aside = departure(holder)
	for i := range cl.places {
		if p := &cl.places[i]; p.gone != nil {
			close(p.gone)
			p.gone = make(chan struct{})
		}
	}
}

// insists reports whether cl has not stepped aside.
func (cl *claim) insists() bool { return cl.aside == nil || isClosed(cl.aside) }

// grant makes cl the holder of its keys, and so the first in their lines.
func (cl *claim) grant() {
	cl.granted = true
	for i := range cl.places {
		if p := &cl.places[i]; p.prev != nil {
			l := p.shard.claims.of(p.name)
			l.remove(p)
			p.prev, p.next, p.gone = nil, l.first, nil
			p.next.prev, l.first = p, p
		}
	}
}

// pause unlocks until something happens.
func (c *Call) pause(ctx context.Context, gone <-chan struct{}, timeout <-chan time.Time) (timedOut bool, cancelled error) {
	defer c.lock(c.unlock())
	select {
	case <-timeout:
		timedOut = true
	case <-gone:
	case <-ctx.Done():
	case <-c.space.closed:
	}
	return timedOut, ctx.Err()
}

func (c *Call) enlist(cl *claim) {
	if cl.scope == ownKeys {
		cl.places = join(c, cl, cl.keys, nil, claimLines)
		for i := range cl.places {
			if p := cl.places[i].prev; p != nil {
				cl.rank = max(cl.rank, p.owner.rank+1)
			}
		}
		return
	}
	cl.places = []place[claim]{{owner: cl, gone: make(chan struct{})}}
	c.space.wide.push(&cl.places[0])
}

func (c *Call) withdraw(cl *claim) {
	if cl.scope == ownKeys {
		leave(cl.places, claimLines)
	} else {
		c.space.wide.remove(&cl.places[0])
	}
	cl.places = nil
}

// obstacle returns a place that must be given up before cl can go on, or nil.
func (c *Call) obstacle(cl *claim) *place[claim] {
	switch {
	case cl.scope != ownKeys:
		return c.anyHolder(cl.scope)
	case !cl.exclusive && !c.held(cl.keys):
		return nil
	}
	for i := range cl.places {
		for p := cl.places[i].prev; p != nil; p = p.prev {
			if (cl.exclusive || p.owner.exclusive) && p.owner.insists() {
				return p
			}
		}
	}
	for p := c.space.wide.first; p != nil; p = p.next {
		if p.owner.insists() {
			return p
		}
	}
	return nil
}

// holderFor returns the place of a transaction that holds a key cl wants, or nil.
func (c *Call) holderFor(cl *claim) *place[claim] {
	if cl.scope != ownKeys {
		return c.anyHolder(cl.scope)
	}
	for i := range cl.places {
		if p := cl.places[i].shard.holder(cl.places[i].name); p != nil {
			return p
		}
	}
	return nil
}

// anyHolder returns the place of a transaction that holds a key within scope.
func (c *Call) anyHolder(scope scope) *place[claim] {
	for sh := range c.space.each(c.locked) {
		for name, l := range sh.claims.byName.All() {
			if !l.first.owner.granted {
				continue
			}
			e, _ := sh.find(name)
			if scope == anyKey || e != nil && c.lapsed(e) {
				return l.first
			}
		}
	}
	return nil
}
