package faultfs

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
)

// AfterKill returns a copy of f as a new process would find it now: with no lock and no hook, and
// with what is unsynced still so.
func (f *FS) AfterKill() *FS {
	f.mu.Lock()
	defer f.mu.Unlock()
	copies := map[*node]*node{}
	clone := func(e entries) entries {
		e = maps.Clone(e)
		for path, n := range e {
			if n != nil && copies[n] == nil {
				copies[n] = &node{n.cached.clone(), n.stored.clone(), slices.Clone(n.dirty)}
			}
			e[path] = copies[n]
		}
		return e
	}
	after := New()
	after.names, after.durable = clone(f.names), clone(f.durable)
	for _, change := range f.unsynced {
		after.unsynced = append(after.unsynced, clone(change))
	}
	return after
}

// AfterPowerCut returns a copy of f as it would be if the power failed now. If luck is nil, all
// that is unsynced is lost. Otherwise luck picks the sectors, sizes and names that survive.
func (f *FS) AfterPowerCut(luck *rand.Rand) *FS {
	survives := func() bool { return luck != nil && luck.IntN(2) == 0 }
	before, after := f.AfterKill(), New()
	for _, change := range before.unsynced {
		if survives() {
			before.durable.apply(change)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(before.durable)) { // parents come first
		if after.find(filepath.Dir(path)) != nil {
			continue
		}
		n := before.durable[path]
		size := n.stored.size
		if survives() {
			size = n.cached.size
		} else if n.cached.size > size && survives() {
			size += luck.Int64N(n.cached.size - size)
		}
		n.flush(size, survives)
		n.cached = n.stored.clone()
		after.names[path], after.durable[path] = n, n
	}
	return after
}
