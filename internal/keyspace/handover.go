package keyspace

import "context"

// A tray lets a push give its element straight to a pop that sleeps on that one key. The two then
// take effect at one instant and leave no trace: no list is made, journaled or dropped.
type tray struct {
	element any             // a *T, if the waiter has ever popped a T
	done    <-chan struct{} // of its context
	out     bool            // it is asleep, and may be served
	served  bool            // it has been, and has left its line
}

// AwaitElement is [Call.Await] for a pop of one T from a list. If it has been handed one, it
// returns that, and the call has nothing left to do.
func AwaitElement[T any](ctx context.Context, c *Call, keys []string) (element T, handed bool, err error) {
	err = c.await(ctx, List, keys, len(keys), func(t *tray) {
		if _, ok := t.element.(*T); !ok {
			t.element = new(T)
		}
		t.out = len(keys) == 1
	})
	if w := c.waiter; w != nil && w.served {
		var zero T
		slot := w.element.(*T)
		element, handed = *slot, true
		*slot = zero
	}
	return element, handed, err
}

// HandOver gives element to the first waiter for the call's key, which is missing, if that has its tray
// out for a T. It reports whether it did.
func HandOver[T any](c *Call, element T) bool {
	if c.at.shard.watched == 0 {
		return false
	}
	w := c.hungry()
	if w == nil {
		return false
	}
	slot, ok := w.element.(*T)
	if ok {
		*slot = element
		c.serve(w)
	}
	return ok
}

// hungry returns the first waiter for the current key if its tray is out, or else nil.
func (c *Call) hungry() *waiter {
	if l := c.at.shard.waitersFor(List).of(c.name); l != nil {
		if w := l.first.owner; w.out && !isClosed(w.done) {
			return w
		}
	}
	return nil
}

func (c *Call) serve(w *waiter) {
	w.served = true
	w.leave()
	signal(w.signal)
	c.at.shard.signalWatchers(c.name)
}
