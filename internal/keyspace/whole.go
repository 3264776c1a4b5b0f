package keyspace

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/glob"
	"github.com/quintet/quintet/internal/journal"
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

// A census is how many keys of each shard have not lapsed.
type census struct {
	total int
	live  [shardCount]int
}

// lockAndCount locks every shard, and takes a census.
func (c *Call) lockAndCount(n *census) error {
	if err := c.lockAll(anyLapsedKey); err != nil {
		return err
	}
	for i := range c.space.shards {
		sh := &c.space.shards[i]
		lapsed := c.countLapsed(sh)
		n.live[i] = sh.entries.Len() - lapsed
		n.total += n.live[i]
	}
	return nil
}

// Len returns the number of keys.
func (s *Space) Len() (_ int, err error) {
	c := s.Look("DBSIZE", "")
	defer c.End(&err)
	var n census
	err = c.lockAndCount(&n)
	return n.total, err
}

// RandomKey returns a key picked uniformly, or ErrNotFound.
func (s *Space) RandomKey() (name string, err error) {
	c := s.Look("RANDOMKEY", "")
	defer c.End(&err)
	var n census
	if err := c.lockAndCount(&n); err != nil {
		return "", err
	}
	if n.total == 0 {
		return "", errs.ErrNotFound
	}
	i := 0
	for rank := rand.IntN(n.total); rank >= n.live[i]; i++ {
		rank -= n.live[i]
	}
	for entries := &s.shards[i].entries; ; {
		if e := entries.At(rand.IntN(entries.Len())); !c.lapsed(e) {
			return e.key.String(), nil
		}
	}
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
		if glob.Match(pattern, sh.names.view(&e.key)) && !c.lapsed(e) {
			names = append(names, e.key.String())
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
	for sh := range s.each(c.locked) {
		for sh.expiry.due.Len() > 0 && sh.sweep(c.Now()) { // a key that has lapsed is reported as such
		}
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.Flush})
	}
	c.Clear()
	return nil
}

// Clear deletes every key, in a call that has locked them all or is alone.
func (c *Call) Clear() {
	for sh := range c.space.each(c.space.all()) {
		for name := range sh.watchers.byName.All() {
			if e, _ := sh.find(name); e != nil {
				sh.signalWatchers(name)
			}
		}
		sh.clear()
		sh.rouseWaiters()
	}
}
