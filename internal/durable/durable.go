// Package durable joins a keyspace to its journal: it replays the one into the other, and makes
// snapshots.
package durable

import (
	"hash/maphash"

	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/internal/raw"
)

// A snapshot is made by replaying the journal into a scratch keyspace. So that this does not double
// the memory in use, it goes in up to maxPasses, each for a share of the keys of about passBytes.
const (
	maxPasses = 8
	passBytes = 32 << 20
	recordLen = 64 << 10
)

// Open returns the started keyspace that a directory's journal leads to.
func Open(cfg keyspace.Config, files journal.Config) (*keyspace.Space, error) {
	space, share := keyspace.New(cfg), int64(passBytes)
	if cfg.Cap > 0 {
		share = min(share, cfg.Cap/maxPasses+1)
	}
	files.Live = space.Used
	files.Squash = func(read func(func([]byte) error) error, write func([]byte) error) error {
		return squash(read, write, uint64(min(space.Used()/share+1, maxPasses)))
	}
	log, err := journal.Open(files, replayer(space, func([]byte) bool { return true }))
	if err != nil {
		return nil, err
	}
	space.Start(log)
	log.Review()
	return space, nil
}

// replayer returns a function that makes a record's changes to the wanted keys.
func replayer(space *keyspace.Space, wanted func(key []byte) bool) func(record []byte) error {
	return func(record []byte) error {
		return journal.Changes(record, func(r journal.Raw) error {
			if r.Op != journal.Flush && !wanted(r.Key) {
				return nil
			}
			return object.Replay(space, raw.View(r.Key), r.Change()) // a keyspace copies keys
		})
	}
}

func squash(read func(func([]byte) error) error, write func([]byte) error, passes uint64) error {
	renamed := map[string]bool{} // these keys pass values among them, so they share the first pass
	if passes > 1 {
		err := read(func(record []byte) error {
			return journal.Changes(record, func(r journal.Raw) error {
				if r.Op == journal.Rename {
					renamed[string(r.Key)], renamed[string(r.A)] = true, true
				}
				return nil
			})
		})
		if err != nil {
			return err
		}
	}
	seed := maphash.MakeSeed()
	for pass := range passes {
		scratch := keyspace.New(keyspace.Config{Calendar: true})
		err := read(replayer(scratch, func(key []byte) bool {
			if renamed[string(key)] {
				return pass == 0
			}
			return maphash.Bytes(seed, key)%passes == pass
		}))
		if err == nil {
			err = dump(scratch, write)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func dump(space *keyspace.Space, write func([]byte) error) (err error) {
	var record journal.Record
	flush := func() {
		if err == nil && len(record.Bytes()) > 0 {
			err = write(record.Bytes())
		}
		record.Reset()
	}
	space.Dump(func(key string, change journal.Change) {
		// Each record repeats its key, which must stay a small part of it.
		if record.Add(key, change); len(record.Bytes())/8 >= max(recordLen/8, len(key)) {
			flush()
		}
	})
	flush()
	return err
}
