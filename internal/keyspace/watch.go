package keyspace

import (
	"context"
	"strings"
)

// A watcher is in line for keys like a waiter, but hears of every change and
// takes nothing.
type watcher struct {
	signal chan struct{}
	places []place[watcher] // nil once the watch has ended
	stop   func() bool      // detaches it from its context
}

func watcherLines(sh *shard) (*lines[watcher], *int32) { return &sh.watchers, &sh.watched }

// Watch returns a channel that has a token at once, and again after any of keys
// changes. It closes when ctx ends or s closes, and at once if there are no keys.
func (s *Space) Watch(ctx context.Context, keys []string) <-chan struct{} {
	w := &watcher{signal: make(chan struct{}, 1)}
	names := make([]string, len(keys))
	for i, name := range keys {
		names[i] = strings.Clone(name)
	}
	c := s.Look("WATCH", "")
	if c.lockShardsOf(names) != nil || c.check(nil) != nil {
		c.unlock()
		close(w.signal)
		return w.signal
	}
	signal(w.signal)
	w.places = join(c, w, names, nil, watcherLines)
	set := c.unlock() // a context is the user's code
	stop := context.AfterFunc(ctx, func() {
		s.lock(set)
		defer s.unlock(set)
		w.end()
	})
	s.lock(set)
	w.stop = stop
	ended := w.places == nil
	if s.unlock(set); ended {
		stop()
	}
	return w.signal
}

// end needs all the watcher's shards locked.
func (w *watcher) end() {
	if w.places != nil {
		leave(w.places, watcherLines)
		w.places = nil
		close(w.signal)
	}
}

// endWatches returns the functions that detach them, to be called with no lock held.
func (s *Space) endWatches() (stops []func() bool) {
	for sh := range s.each(s.all()) {
		for sh.watchers.byName.Len() > 0 {
			w := sh.watchers.byName.At(0).Value.first.owner
			if w.end(); w.stop != nil {
				stops = append(stops, w.stop)
			}
		}
	}
	return stops
}

func (sh *shard) signalWatchers(name string) {
	if sh.watchers.empty() {
		return
	}
	if l := sh.watchers.of(name); l != nil {
		for p := l.first; p != nil; p = p.next {
			signal(p.owner.signal)
		}
	}
}
