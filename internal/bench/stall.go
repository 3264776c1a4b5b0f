package main

import (
	"errors"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "stall",
		about: "The longest of all calls, in ms, from one run with the collector off, which needs about 2 GB. Grow adds " +
			"one element a call and delete removes them all in one. In expire the keys share a deadline, and in compact " +
			"they are overwritten at SyncEverySecond until there is a new snapshot. Idle calls nothing: it is the " +
			"machine's own noise.",
		solo: true,
		run: func(b *bench) {
			if !b.contenders.MatchString(quintet) {
				return
			}
			b.stall("", []string{"idle"}, func(w []stopwatch) error {
				for end := time.Now().Add(40 * b.sampleTime); time.Now().Before(end); {
					w[0].time(func() bool { return true })
				}
				return nil
			})
			size := min(10*million, b.maxSize)
			for _, g := range growths {
				b.stall(g.name+"/"+sizeLabel(size), []string{"grow", "delete"}, func(w []stopwatch) error {
					return g.run(size, &w[0], &w[1])
				})
			}
			entries := keyspace{min(million, b.maxSize), keyWidth}
			for _, p := range probes {
				b.stall(p.name+"/"+sizeLabel(entries.size), []string{"expire"}, func(w []stopwatch) error {
					return expireAtOnce(entries, p, &w[0])
				})
			}
			b.stall(sizeLabel(entries.size), []string{"compact"}, func(w []stopwatch) error { return compact(entries, &w[0]) })
		},
	})
}

// A stopwatch keeps the longest of the calls that it has timed, and whether any went wrong.
type stopwatch struct {
	longest time.Duration
	err     error
}

func (w *stopwatch) time(fn func() bool) {
	start := time.Now()
	ok := fn()
	w.longest = max(w.longest, time.Since(start))
	if !ok {
		w.err = errWrongAnswer
	}
}

// stall runs a scenario, with a stopwatch for each of its rows, if any of them is selected.
func (b *bench) stall(label string, rows []string, scenario func([]stopwatch) error) {
	var results []*result
	for _, row := range rows {
		results = append(results, b.newResult(row, label))
	}
	first := slices.IndexFunc(results, func(r *result) bool { return r != nil })
	if first < 0 {
		return
	}
	b.collect()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	watches := make([]stopwatch, len(rows))
	timed(quintet, results[first], func() { b.fail(results[first].name, quintet, scenario(watches)) })
	for i, r := range results {
		if r != nil {
			r.budget = &budget{must: 10, goal: 10}
			r.add(quintet, float64(watches[i].longest)/float64(time.Millisecond))
			b.fail(r.name, quintet, watches[i].err)
		}
	}
}

// A growth is a way to make a store large.
type growth struct {
	name string
	add  func(s *kv.Store, element string, id int) bool
}

var growths = []growth{
	{"keys", func(s *kv.Store, key string, _ int) bool { return s.Set(key, numeral) == nil }},
	{"keys+ttl", func(s *kv.Store, key string, _ int) bool { return s.Set(key, numeral, expire.After(longTTL)) == nil }},
	{"string", func(s *kv.Store, _ string, id int) bool { return is(id + 1)(s.Append(collection, "x")) }},
	{"hash", func(s *kv.Store, field string, _ int) bool { return is(true)(s.HSet(collection, field, numeral)) }},
	{"list", func(s *kv.Store, value string, id int) bool { return is(id + 1)(s.RPush(collection, value)) }},
	{"set", func(s *kv.Store, member string, _ int) bool { return is(1)(s.SAdd(collection, member)) }},
	{"zset", func(s *kv.Store, member string, id int) bool {
		return is(true)(s.ZAdd(collection, float64(id), member))
	}},
}

func (g growth) run(size int, grow, remove *stopwatch) error {
	s := kv.New()
	for id := range size {
		element := text(id, keyWidth)
		grow.time(func() bool { return g.add(s, element, id) })
	}
	remove.time(func() bool { return is(1)(s.Del(collection)) || s.FlushDB() == nil })
	return s.Close()
}

// A probe is a call that is repeated while keys expire.
type probe struct {
	name string
	call func(s *kv.Store, key string) bool
}

var probes = []probe{
	{"Get", func(s *kv.Store, key string) bool {
		_, err := s.Get(key)
		return err == nil || errors.Is(err, kv.ErrNotFound)
	}},
	{"DBSize", func(s *kv.Store, _ string) bool { return ok(s.DBSize()) }},
	{"Stats", func(s *kv.Store, _ string) bool { return s.Stats().Keys >= 0 }},
}

// expireAtOnce gives all entries one deadline, and probes from then on for as long as it took to store them.
func expireAtOnce(entries keyspace, p probe, w *stopwatch) error {
	s := kv.New()
	defer s.Close()
	keys, start := entries.once(), time.Now()
	setAll := func(exp expire.Rule) error {
		return each(func(key string, _ int) bool { return s.Set(key, numeral, exp) == nil })(keys, entries.size)
	}
	if err := setAll(expire.After(longTTL)); err != nil {
		return err
	}
	pass := time.Since(start)
	deadline := time.Now().Add(2 * pass) // time enough to set them again
	if err := setAll(expire.At(deadline)); err != nil {
		return err
	}
	time.Sleep(time.Until(deadline) - time.Millisecond)
	for end := time.Now().Add(time.Millisecond + pass); time.Now().Before(end); {
		key, _ := keys.next()
		w.time(func() bool { return p.call(s, key) })
	}
	return nil
}

// compact overwrites the entries until the journal has been compacted with all of them in it.
func compact(entries keyspace, w *stopwatch) error {
	dir, remove := scratchDir()
	defer remove()
	db := quintetDatabase(dir, kv.SyncEverySecond)
	keys, value := entries.once(), text(1, valueWidth)
	err := db.fill(keys, entries.size)
	db.close() // waits for any compaction that the filling began
	if err != nil {
		return err
	}

	db = quintetDatabase(dir, kv.SyncEverySecond)
	defer db.close()
	snapshots := func() []string { return orPanic(filepath.Glob(filepath.Join(dir, "*.snapshot"))) }
	before := snapshots()
	for now := before; w.err == nil && (len(now) != 1 || slices.Equal(now, before)); now = snapshots() {
		for range thousand {
			key, _ := keys.next()
			w.time(func() bool { return db.set(key, value) })
		}
	}
	return nil
}
