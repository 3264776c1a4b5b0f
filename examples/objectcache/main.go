// Objectcache keeps a user from a slow database in memory, in three ways.
//
// A string key fits, because an object is found by its ID and should lapse after a while.
// JSON can be read by any language, and one key an attribute lets each change alone. A typed
// value needs no encoding, and its GetOrLoad turns a crowd of misses into one query.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

const ttl = 10 * time.Minute

type user struct {
	Name string `json:"name"`
	City string `json:"city"`
}

// A database stands in for a slow one, and counts its queries.
type database struct{ queries atomic.Int64 }

func (db *database) user(_ context.Context, _ string) (user, error) {
	db.queries.Add(1)
	time.Sleep(50 * time.Millisecond)
	return user{Name: "Ada", City: "London"}, nil
}

// cachedUser asks db only on a miss. Callers that miss together share one query.
func cachedUser(ctx context.Context, c kv.Commands, db *database, id string) (user, error) {
	load := func(ctx context.Context) (user, error) { return db.user(ctx, id) }
	return kv.ValueOf[user](c, "user:"+id).GetOrLoad(ctx, load, expire.After(ttl))
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	ada := user{Name: "Ada", City: "London"}
	if err := asJSON(w, s, ada); err != nil {
		return err
	}
	if err := asAttributes(w, s, ada); err != nil {
		return err
	}

	var db database
	users, errs := make([]user, 100), make([]error, 100)
	var wg sync.WaitGroup
	for i := range users {
		wg.Go(func() { users[i], errs[i] = cachedUser(context.Background(), s, &db, "7") })
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		return err
	}
	fmt.Fprintf(w, "typed       %d readers at once get %+v; database queries: %d\n", len(users), users[0], db.queries.Load())
	return nil
}

func asJSON(w io.Writer, c kv.Commands, u user) error {
	text, err := json.Marshal(u)
	if err != nil {
		return err
	}
	if err := c.Set("user:7:json", string(text), expire.After(ttl)); err != nil {
		return err
	}
	part, err := c.GetRange("user:7:json", 1, 12) // both ends included
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "JSON        bytes 1 to 12 of %s are %s\n", text, part)
	return nil
}

func asAttributes(w io.Writer, c kv.Commands, u user) error {
	if err := c.MSet(map[string]string{"user:7:name": u.Name, "user:7:city": u.City}, expire.After(ttl)); err != nil {
		return err
	}
	old, _, err := c.GetSet("user:7:city", "Turin", expire.Keep) // without Keep, the deadline would go
	if err != nil {
		return err
	}
	values, err := c.MGet("user:7:name", "user:7:city")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "attributes  %s moves from %s to %s\n", values["user:7:name"], old, values["user:7:city"])
	return nil
}
