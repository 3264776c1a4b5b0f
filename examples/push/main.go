// Push delivers every message to every subscriber, once and in order. One list
// a subscriber fits: messages wait in the inbox while its owner is away, and a
// slow reader holds nobody else up.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"time"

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
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()

	var ada, bob []string
	var adaErr, bobErr error
	var wg sync.WaitGroup
	wg.Go(func() { adaErr = receive(ctx, s, "inbox:ada", func(m string) { ada = append(ada, m) }) })
	wg.Go(func() { bobErr = stream(ctx, s, "inbox:bob", func(m string) { bob = append(bob, m) }) })

	for _, message := range []string{"kick-off", "goal", "full time"} {
		if err := publish(s, message, "inbox:ada", "inbox:bob", "inbox:eve"); err != nil {
			return err
		}
		time.Sleep(120 * time.Millisecond)
	}
	wg.Wait()
	for _, err := range []error{adaErr, bobErr} {
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
	eve, err := s.LPopN("inbox:eve", 100)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "ada, on a blocking pop: %q\n", ada)
	fmt.Fprintf(w, "bob, in a select:       %q\n", bob)
	fmt.Fprintf(w, "eve, back from lunch:   %q\n", eve)
	return nil
}

// publish adds message to all the inboxes at one instant, so everyone sees the
// same order however many publishers there are.
func publish(s *kv.Store, message string, inboxes ...string) error {
	return s.Atomic(inboxes, func(tx kv.Commands) error {
		for _, inbox := range inboxes {
			if _, err := tx.RPush(inbox, message); err != nil {
				return err
			}
		}
		return nil
	})
}

// receive passes each message to send until ctx ends.
func receive(ctx context.Context, s *kv.Store, inbox string, send func(string)) error {
	for {
		_, message, err := s.BLPop(ctx, inbox)
		if err != nil {
			return err
		}
		send(message)
	}
}

// stream is like receive, and also sends pings to keep a connection open. A
// blocking pop cannot be a case of a select, but the channel of Watch can.
func stream(ctx context.Context, s *kv.Store, inbox string, send func(string)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // ends the watch
	changed := s.Watch(ctx, inbox)
	ping := time.Tick(200 * time.Millisecond)
	for {
		select {
		case <-ping:
			send("ping")
		case _, open := <-changed:
			if !open {
				return cmp.Or(ctx.Err(), kv.ErrClosed)
			}
			// One signal may stand for many messages. A pop is a change too,
			// so any that are left after this batch bring another signal.
			messages, err := s.LPopN(inbox, 100)
			if err != nil {
				return err
			}
			for _, message := range messages {
				send(message)
			}
		}
	}
}
