package main

import (
	"fmt"
	"os"

	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "durable",
		about: "So many goroutines overwrite 10,000 keys in the temporary directory, which must be on a real disk. " +
			"The time is wall time over the writes of all, in samples 20 times the usual length. Bbolt has no policy " +
			"of a sync every second, so it gets NoSync and a timer, with which a power cut may corrupt it. Open is the " +
			"time for each key loaded from a file in the page cache; bbolt loads nothing, and sits it out.",
		run: func(b *bench) {
			b.sampleTime *= 20 // by default a second, so that every sample meets a sync
			for _, policy := range []kv.SyncPolicy{kv.SyncAlways, kv.SyncEverySecond} {
				b.compare(durableWrites(min(10*thousand, b.maxSize), policy, 1, aim{1, 1}))
				b.compare(durableWrites(min(10*thousand, b.maxSize), policy, 64, aim{2, 5}))
			}
			for _, size := range b.sizes(100*thousand, million) {
				b.reopen(keyspace{size, keyWidth})
			}
		},
	})
}

// A database is what the contenders have in common. Its functions report success.
type database struct {
	set    func(key, value string) bool
	setAll func(values map[string]string) bool // in one transaction
	count  func() int
	close  func()
}

type databaseOpener func(dir string, policy kv.SyncPolicy) database

// fill stores a value of its own under each key, a thousand at a time.
func (db database) fill(r ring, n int) error {
	for ; n > 0; n -= thousand {
		values := map[string]string{}
		for range min(n, thousand) {
			key, id := r.next()
			values[key] = text(id, valueWidth)
		}
		if !db.setAll(values) {
			return errWrongAnswer
		}
	}
	return nil
}

func durableWrites(size int, policy kv.SyncPolicy, goroutines int, wanted aim) workload {
	value := text(1, valueWidth)
	enter := func(name string, open databaseOpener) contender {
		return contender{name, func() store {
			dir, remove := scratchDir()
			db := open(dir, policy)
			write := each(func(key string, _ int) bool { return db.set(key, value) })
			return store{
				fill:  db.fill,
				loops: map[string]loop{"write": spread(goroutines, write)},
				count: db.count,
				close: func() { db.close(); remove() },
			}
		}}
	}
	contenders := []contender{enter(quintet, quintetDatabase), enter("buntdb", buntDatabase), enter("bbolt", boltDatabase(1))}
	if goroutines > 1 {
		contenders = append(contenders, enter("bbolt Batch", boltDatabase(goroutines)))
	}
	policyName := "always"
	if policy == kv.SyncEverySecond {
		policyName = "every-second"
	}
	return workload{
		label:      fmt.Sprintf("%s/%d", policyName, goroutines),
		entries:    keyspace{size, keyWidth},
		rows:       shuffledRows("write"),
		contenders: contenders,
		aim:        &wanted,
		costly:     true,
	}
}

// reopen adds a row of the time that it takes to open a database of so many entries.
func (b *bench) reopen(entries keyspace) {
	r := b.newResult("open", sizeLabel(entries.size))
	if r == nil {
		return
	}
	enter := func(name string, open databaseOpener) {
		if b.err != nil || !b.contenders.MatchString(name) {
			return
		}
		dir, remove := scratchDir()
		defer remove()
		db := open(dir, kv.SyncEverySecond)
		err := db.fill(entries.once(), entries.size)
		db.close()
		for round := 0; round < b.rounds && err == nil; round++ {
			db = database{}
			b.collect()
			elapsed := timed(name, r, func() { db = open(dir, kv.SyncAlways) })
			r.add(name, float64(elapsed)/float64(entries.size))
			err = store{count: db.count}.holds(entries.size)
			db.close()
		}
		b.fail(r.name, name, err)
	}
	enter(quintet, quintetDatabase)
	enter("buntdb", buntDatabase)
}

func quintetDatabase(dir string, policy kv.SyncPolicy) database {
	s := orPanic(kv.Open(dir, kv.WithSync(policy)))
	keys := storeOfKeys(s)
	return database{
		set:    func(key, value string) bool { return s.Set(key, value) == nil },
		setAll: func(values map[string]string) bool { return s.MSet(values) == nil },
		count:  keys.count,
		close:  keys.close,
	}
}

func scratchDir() (dir string, remove func()) {
	dir = orPanic(os.MkdirTemp("", "quintet-bench"))
	return dir, func() { os.RemoveAll(dir) }
}
