// Tour is a first look at Quintet: Redis's five data types inside a Go program, with no
// server to run. It uses each type for what it is best at, and shows a deadline, a typed
// handle, a blocking pop and a transaction on the way.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	for _, show := range []func(io.Writer, *kv.Store) error{
		showString, showHash, showList, showSet, showSortedSet, showTransaction,
	} {
		if err := show(w, s); err != nil {
			return err
		}
	}
	return nil
}

// A string is one value. Like any key, it can have a deadline.
func showString(w io.Writer, s *kv.Store) error {
	if err := s.Set("token", "ada", expire.After(200*time.Millisecond)); err != nil {
		return err
	}
	user, err := s.Get("token")
	if err != nil {
		return err
	}
	time.Sleep(250 * time.Millisecond)
	n, err := s.Exists("token")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "string  the token is %s's; after its deadline it exists: %t\n", user, n == 1)
	return nil
}

// A hash holds fields that change one at a time.
func showHash(w io.Writer, s *kv.Store) error {
	if _, err := s.HMSet("user:7", map[string]string{"name": "Ada", "age": "36"}); err != nil {
		return err
	}
	age, err := s.HIncrBy("user:7", "age", 1)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "hash    after her birthday Ada is %d\n", age)
	return nil
}

// A list is a queue that can be waited on. A typed handle makes it hold Go values.
func showList(w io.Writer, s *kv.Store) error {
	type email struct{ To, Subject string }
	outbox := kv.ListOf[email](s, "outbox")

	pushed := make(chan error, 1)
	time.AfterFunc(50*time.Millisecond, func() {
		_, err := outbox.LPush(email{To: "ada", Subject: "Welcome"})
		pushed <- err
	})
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	mail, err := outbox.BRPop(ctx) // waits for the push
	if err = errors.Join(err, <-pushed); err != nil {
		return err
	}
	fmt.Fprintf(w, "list    a worker waited and got %+v\n", mail)
	return nil
}

// A set holds each member once.
func showSet(w io.Writer, s *kv.Store) error {
	added, err := s.SAdd("visitors", "ada", "bob", "ada")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "set     ada, bob and ada again are %d visitors\n", added)
	return nil
}

// A sorted set keeps its members in order of score.
func showSortedSet(w io.Writer, s *kv.Store) error {
	if _, err := s.ZAddMany("scores", kv.Z{Member: "ada", Score: 30}, kv.Z{Member: "bob", Score: 50}); err != nil {
		return err
	}
	if _, err := s.ZIncrBy("scores", 40, "ada"); err != nil {
		return err
	}
	ranking, err := s.ZRevRange("scores", 0, -1)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "zset    ada scores 40 more, and the ranking is %v\n", ranking)
	return nil
}

// A transaction makes all of its writes or none.
func showTransaction(w io.Writer, s *kv.Store) error {
	errShort := errors.New("too few coins")
	err := s.Atomic([]string{"coins:ada", "coins:bob"}, func(tx kv.Commands) error {
		if _, err := tx.IncrBy("coins:bob", 5); err != nil {
			return err
		}
		left, err := tx.DecrBy("coins:ada", 5)
		if err == nil && left < 0 {
			return errShort // undoes both writes
		}
		return err
	})
	if err != nil && !errors.Is(err, errShort) {
		return err
	}
	fmt.Fprintf(w, "atomic  ada pays bob 5: %v", err)
	coins, err := kv.CounterOf(s, "coins:bob").Get()
	if err != nil {
		return err
	}
	fmt.Fprintf(w, ", so bob still has %d\n", coins)
	return nil
}
