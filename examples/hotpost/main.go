// Hotpost shields a database from a storm of likes on one post. Likes gather in
// memory and are written in batches. A set fits: a double click counts once,
// and a rename sets the whole batch aside at one instant while more arrive.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quintet/quintet/kv"
)

const (
	fresh  = "likes:fresh"  // where new likes gather
	saving = "likes:saving" // the batch on its way to the database
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	db := &database{likes: map[int]bool{}}

	for round := range 4 { // a server would flush on a ticker
		for user := round * 2500; user < (round+1)*2500; user++ {
			if err := like(s, user); err != nil {
				return err
			}
		}
		db.down = round == 1
		n, err := flush(s, db.insert)
		switch {
		case errors.Is(err, errDown):
			fmt.Fprintln(w, "flush failed, batch kept:", err)
		case err != nil:
			return err
		default:
			fmt.Fprintln(w, "flushed", n, "likes")
		}
	}
	fmt.Fprintf(w, "the database has %d likes from %d writes\n", len(db.likes), db.writes)
	return nil
}

// like records a like. Any number of goroutines may call it, also during a flush.
func like(c kv.Commands, user int) error {
	_, err := kv.SetOf[int](c, fresh).Add(user)
	return err
}

// flush saves one batch and returns its size. The batch is deleted only after
// save succeeds. Run one flush at a time, and at shutdown repeat it until it
// returns 0.
func flush(c kv.Commands, save func(users []int) error) (int, error) {
	// RenameNX leaves alone a batch that failed before, so that one goes first.
	if _, err := c.RenameNX(fresh, saving); err != nil && !errors.Is(err, kv.ErrNotFound) {
		return 0, err
	}
	batch := kv.SetOf[int](c, saving)
	users, err := batch.Members()
	if err != nil || len(users) == 0 {
		return 0, err
	}
	if err := save(users); err != nil {
		return 0, err
	}
	_, err = batch.Del()
	return len(users), err
}

var errDown = errors.New("the database is down")

// A database stands in for a table with a unique key on the user. That key makes
// it harmless to resend a batch, or to like again after a flush.
type database struct {
	likes  map[int]bool
	writes int
	down   bool
}

func (db *database) insert(users []int) error {
	if db.down {
		return errDown
	}
	db.writes++
	for _, user := range users {
		db.likes[user] = true
	}
	return nil
}
