package keyspace

import (
	"context"
	"time"

	"github.com/quintet/quintet/internal/table"
)

// firstPatience is how long a claim first keeps others from keys that it wants
// but cannot have yet.
const firstPatience = time.Millisecond

// A claim is a call's wish for keys, kept in one line for each.
//
// A transaction's claim is exclusive. It is granted all its keys at once, when
// it is first in every line, and then holds them with no shard locked. Any other
// call claims keys only when it finds one held, so that a stream of transactions
// cannot starve it, and withdraws as soon as it has the shards locked.
//
// A claim that waits for one key keeps later transactions from its other keys.
// One of those may have been started from inside the very transaction that it
// waits for. So when its patience runs out it steps aside, and later rejoins
// with twice the patience: it causes no deadlock and still gets its turn.
type claim struct {
	keys      []string
	scope     scope
	exclusive bool
	granted   bool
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
	for sh := range c.space.each(c.locked) {
		claimed |= sh.claimed
	}
	for i := 0; claimed != 0 && i < len(keys); i++ {
		if c.space.shardOf(table.Hash(keys[i])).holder(keys[i]) != nil {
			return true
		}
	}
	return false
}

// queue puts cl in line and returns when nothing is in its way, or with an
// error. The call's shards are locked before and after, but not meanwhile.
func (c *Call) queue(ctx context.Context, cl *claim) error {
	var impatient <-chan time.Time
	for patience := firstPatience; ; {
		if cl.places == nil {
			c.enlist(cl)
		}
		obstacle := c.obstacle(cl)
		if obstacle == nil {
			return nil
		}
		if obstacle.gone == nil {
			obstacle.gone = make(chan struct{})
		}
		if impatient == nil && (len(cl.places) > 1 || cl.scope != ownKeys) {
			impatient = time.After(patience)
		}
		if gone := obstacle.gone; c.pause(ctx, gone, impatient) {
			c.withdraw(cl)
			c.pause(ctx, gone, nil)
			impatient, patience = nil, 2*patience
		}
		if err := c.check(nil); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

// pause unlocks until something happens, and reports whether that was timeout.
func (c *Call) pause(ctx context.Context, gone <-chan struct{}, timeout <-chan time.Time) (timedOut bool) {
	defer c.lock(c.unlock())
	select {
	case <-timeout:
		return true
	case <-gone:
	case <-ctx.Done():
	case <-c.space.closed:
	}
	return false
}

func (c *Call) enlist(cl *claim) {
	if cl.scope == ownKeys {
		cl.places = join(c.space, cl, cl.keys, nil, claimLines)
		return
	}
	cl.places = []place[claim]{{owner: cl, gone: make(chan struct{})}}
	c.space.wide.push(&cl.places[0])
}

func (c *Call) withdraw(cl *claim) {
	if cl.scope == ownKeys {
		leave(cl.places, claimLines)
	} else if cl.places != nil {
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
			if cl.exclusive || p.owner.exclusive {
				return p
			}
		}
	}
	return c.space.wide.first
}

// anyHolder returns the place of a transaction that holds a key within scope.
func (c *Call) anyHolder(scope scope) *place[claim] {
	for sh := range c.space.each(c.locked) {
		for name, l := range sh.claims.byName.All() {
			if !l.first.owner.granted {
				continue
			}
			e, _ := sh.find(name, table.Hash(name))
			if scope == anyKey || e != nil && e.deadline != None && e.deadline <= c.Now() {
				return l.first
			}
		}
	}
	return nil
}
