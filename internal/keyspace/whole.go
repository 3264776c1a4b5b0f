package keyspace

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/glob"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/table"
)

// ScanBatch is how many elements an iterator copies in one hold of a lock.
const ScanBatch = 256

var errWholeStore = errs.Because(errs.ErrUndeclaredKey, "a transaction cannot reach the whole store")

// lockAll locks every shard, once no transaction holds a key within scope.
func (c *Call) lockAll(scope scope) error {
	c.keyless = true
	c.lock(c.space.all())
	if err := c.check(nil); err != nil {
		return err
	}
	if c.space.tx != nil {
		return errWholeStore
	}
	return c.awaitHolders(scope)
}

func (c *Call) awaitHolders(scope scope) error {
	if c.anyHolder(scope) == nil {
		return nil
	}
	cl := claim{scope: scope}
	defer c.withdraw(&cl)
	return c.queue(context.Background(), &cl)
}

// lockLive locks every shard with no lapsed key left, and counts the keys.
func (c *Call) lockLive() (n int, err error) {
	for helped := false; ; helped = true {
		if err := c.lockAll(anyLapsedKey); err != nil {
			return 0, err
		}
		if c.sweepLocked(helped) {
			break
		}
		now := c.Now()
		c.unlock()
		c.space.sweep(now) // a backlog is worked off without stopping the store
	}
	for sh := range c.space.each(c.locked) {
		n += sh.entries.Len()
	}
	return n, nil
}

// sweepLocked drops all lapsed keys. Unless told to finish, it gives up if there
// are many.
func (c *Call) sweepLocked(finish bool) (done bool) {
	blocks := 0
	for sh := range c.space.each(c.locked) {
		for sh.expiry.due.Len() > 0 && sh.sweep(c.Now()) {
			if blocks++; blocks > shardCount && !finish {
				return false
			}
		}
	}
	return true
}

// Len returns the number of keys.
func (s *Space) Len() (n int, err error) {
	c := s.Look("DBSIZE", "")
	defer c.End(&err)
	return c.lockLive()
}

// RandomKey returns a key picked uniformly, or ErrNotFound.
func (s *Space) RandomKey() (name string, err error) {
	c := s.Look("RANDOMKEY", "")
	defer c.End(&err)
	n, err := c.lockLive()
	if err != nil {
		return "", err
	}
	if n == 0 {
		return "", errs.ErrNotFound
	}
	i, pos := 0, rand.IntN(n)
	for ; pos >= s.shards[i].entries.Len(); i++ {
		pos -= s.shards[i].entries.Len()
	}
	return strings.Clone(s.shards[i].entries.At(pos).key.view()), nil
}

// Keys returns the keys that match pattern.
func (s *Space) Keys(pattern string) (names []string, err error) {
	c := s.Look("KEYS", "")
	defer c.End(&err)
	if err := c.lockAll(anyLapsedKey); err != nil {
		return nil, err
	}
	for sh := range s.each(c.locked) {
		names = c.appendMatches(names, sh, 0, sh.entries.Len(), pattern)
	}
	return names, nil
}

func (c *Call) appendMatches(names []string, sh *shard, from, to int, pattern string) []string {
	for pos := from; pos < to; pos++ {
		e := sh.entries.At(pos)
		if glob.Match(pattern, e.key.view()) && (e.deadline == None || e.deadline > c.Now()) {
			names = append(names, strings.Clone(e.key.view()))
		}
	}
	return names
}

// Scan yields the keys that match pattern, with no lock held.
func (s *Space) Scan(pattern string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		shard, pos := 0, math.MaxInt
		Batches(yield, func(names []string) (_ []string, more bool, err error) {
			c := s.Look("SCAN", "")
			defer c.End(&err)
			if err := c.lockAll(anyLapsedKey); err != nil {
				return nil, false, err
			}
			for room := ScanBatch; room > 0 && shard < len(s.shards); {
				to := min(pos, s.shards[shard].entries.Len())
				pos = max(to-room, 0)
				room -= to - pos
				names = c.appendMatches(names, &s.shards[shard], pos, to, pattern)
				if pos == 0 {
					shard, pos = shard+1, math.MaxInt
				}
			}
			return names, shard < len(s.shards), nil
		})
	}
}

// Batches yields what next appends to an empty buffer, for as long as it has
// more. An error is the last thing yielded.
func Batches[E any](yield func(E, error) bool, next func(buf []E) (batch []E, more bool, err error)) {
	var batch []E
	for more := true; more; {
		var err error
		if batch, more, err = next(batch[:0]); err != nil {
			var zero E
			yield(zero, err)
			return
		}
		for _, e := range batch {
			if !yield(e, nil) {
				return
			}
		}
	}
}

// Flush deletes every key.
func (s *Space) Flush() (err error) {
	s.store.sweepIfDue()
	c := s.Write("FLUSHDB", "")
	defer c.End(&err)
	if err := c.lockAll(anyKey); err != nil {
		return err
	}
	if c.sweepLocked(true); c.Journaled() { // a key that has lapsed is reported as such
		c.Journal(journal.Change{Op: journal.Flush})
	}
	c.Clear()
	return nil
}

// Clear deletes every key, in a call that has locked them all or is alone.
func (c *Call) Clear() {
	for sh := range c.space.each(c.space.all()) {
		for name := range sh.watchers.byName.All() {
			if e, _ := sh.find(name, table.Hash(name)); e != nil {
				sh.signalWatchers(name)
			}
		}
		sh.clear()
		sh.rouseWaiters()
	}
}
