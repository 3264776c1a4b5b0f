// Profiles stores the same users in three ways, and measures what each costs in memory and
// for a change of one attribute. The numbers vary a little from run to run.
//
// A hash fits an object whose attributes change: it is one key to find, expire or delete, as
// JSON is, yet one field can be written without reading the others, as separate keys can.
// JSON is the smallest, and suits an object that is only ever read and written whole.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/quintet/quintet/kv"
)

const users, updates = 10_000, 10_000

// A layout is one way to keep a user's attributes under a key.
type layout struct {
	name   string
	save   func(c kv.Commands, key string, user map[string]string) error
	update func(c kv.Commands, key, attr, value string) error
}

var layouts = []layout{
	{"a key an attribute", saveKeys, updateKeys},
	{"JSON", saveJSON, updateJSON},
	{"a hash", saveHash, updateHash},
}

func saveKeys(c kv.Commands, key string, user map[string]string) error {
	values := make(map[string]string, len(user))
	for attr, value := range user {
		values[key+":"+attr] = value
	}
	return c.MSet(values)
}

func updateKeys(c kv.Commands, key, attr, value string) error {
	return c.Set(key+":"+attr, value)
}

func saveJSON(c kv.Commands, key string, user map[string]string) error {
	text, err := json.Marshal(user)
	if err != nil {
		return err
	}
	return c.Set(key, string(text))
}

// updateJSON rewrites the whole user. Update tries again if another writer got in between.
func updateJSON(c kv.Commands, key, attr, value string) error {
	_, err := kv.ValueOf[string](c, key).Update(func(old string) (string, error) {
		var user map[string]string
		if err := json.Unmarshal([]byte(old), &user); err != nil {
			return "", err
		}
		user[attr] = value
		text, err := json.Marshal(user)
		return string(text), err
	})
	return err
}

func saveHash(c kv.Commands, key string, user map[string]string) error {
	_, err := c.HMSet(key, user)
	return err
}

func updateHash(c kv.Commands, key, attr, value string) error {
	_, err := c.HSet(key, attr, value)
	return err
}

type cost struct {
	bytes  int64         // held for a user
	time   time.Duration // of an update
	allocs float64       // of an update
}

func measure(l layout) (cost, error) {
	s := kv.New()
	defer s.Close()
	empty := memory()
	for i := range users {
		user := map[string]string{
			"name": fmt.Sprint("User ", i), "email": fmt.Sprintf("user%d@example.com", i),
			"city": fmt.Sprint("City ", i%100), "born": fmt.Sprint(1950 + i%60),
		}
		if err := l.save(s, fmt.Sprint("user:", i), user); err != nil {
			return cost{}, err
		}
	}
	full, start := memory(), time.Now()
	for range updates {
		if err := l.update(s, "user:7", "city", "Turin"); err != nil {
			return cost{}, err
		}
	}
	return cost{
		bytes:  int64(full.HeapAlloc-empty.HeapAlloc) / users,
		time:   time.Since(start) / updates,
		allocs: float64(memory().Mallocs-full.Mallocs) / updates,
	}, nil
}

// memory returns the heap's figures with no garbage in them.
func memory() (m runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&m)
	return m
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	fmt.Fprintf(w, "%d users with four attributes each\n", users)
	fmt.Fprintln(w, "                    bytes a user  ns an update  allocations an update")
	for _, l := range layouts {
		c, err := measure(l)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%-18s %13d %13d %22.0f\n", l.name, c.bytes, c.time.Nanoseconds(), c.allocs)
	}
	return nil
}
