package main

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/tidwall/buntdb"
	bolt "go.etcd.io/bbolt"

	"github.com/quintet/quintet/kv"
)

// buntDatabase has no secondary index. Like Quintet, it rewrites its file in the background as that grows.
func buntDatabase(dir string, policy kv.SyncPolicy) database {
	db := orPanic(buntdb.Open(filepath.Join(dir, "bunt")))
	if policy == kv.SyncAlways {
		var cfg buntdb.Config
		check(db.ReadConfig(&cfg))
		cfg.SyncPolicy = buntdb.Always
		check(db.SetConfig(cfg))
	}
	put := func(tx *buntdb.Tx, key, value string) error {
		_, _, err := tx.Set(key, value, nil)
		return err
	}
	d := transactional(db.Update, db.Update, put)
	d.count = func() (n int) {
		check(db.View(func(tx *buntdb.Tx) (err error) { n, err = tx.Len(); return err }))
		return n
	}
	d.close = func() { db.Close() }
	return d
}

// boltDatabase keeps no statistics, never writes its free list and never remaps its file. With more than one writer it
// uses Batch, and is told how many there are, so that a batch starts as soon as all have joined it.
func boltDatabase(writers int) databaseOpener {
	bucket := []byte("b")
	put := func(tx *bolt.Tx, key, value string) error { return tx.Bucket(bucket).Put([]byte(key), []byte(value)) }
	return func(dir string, policy kv.SyncPolicy) database {
		db := orPanic(bolt.Open(filepath.Join(dir, "bolt"), 0o600, &bolt.Options{
			NoSync:          policy == kv.SyncEverySecond,
			NoFreelistSync:  true,
			NoStatistics:    true,
			FreelistType:    bolt.FreelistMapType,
			InitialMmapSize: 64 << 20,
		}))
		check(db.Update(func(tx *bolt.Tx) error { _, err := tx.CreateBucket(bucket); return err }))
		write := db.Update
		if writers > 1 {
			write, db.MaxBatchSize, db.MaxBatchDelay = db.Batch, writers, time.Millisecond
		}
		var stopSyncing func()
		if db.NoSync {
			stopSyncing = everySecond(func() { check(db.Sync()) })
		}
		d := transactional(write, db.Update, put)
		d.count = func() (n int) {
			check(db.View(func(tx *bolt.Tx) error { n = tx.Bucket(bucket).Stats().KeyN; return nil }))
			return n
		}
		d.close = func() { call(stopSyncing); db.Close() }
		return d
	}
}

// transactional returns the writes of a database, given its ways to run a transaction of one key and of many.
func transactional[Tx any](one, many func(func(Tx) error) error, put func(tx Tx, key, value string) error) database {
	return database{
		set: func(key, value string) bool { return one(func(tx Tx) error { return put(tx, key, value) }) == nil },
		setAll: func(values map[string]string) bool {
			return many(func(tx Tx) error {
				for key, value := range values {
					if err := put(tx, key, value); err != nil {
						return err
					}
				}
				return nil
			}) == nil
		},
	}
}

func everySecond(fn func()) (stop func()) {
	var running sync.WaitGroup
	stopped := make(chan struct{})
	running.Go(func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-tick:
				fn()
			case <-stopped:
				return
			}
		}
	})
	return func() { close(stopped); running.Wait() }
}
