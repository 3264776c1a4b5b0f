// Queue prints documents in the order they were sent. A list fits: pushing at
// one end and popping at the other makes it a queue, and each costs the same
// however long the queue is.
//
// To wait for work when the queue is empty, see the workers example.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quintet/quintet/kv"
)

type document struct {
	Name  string
	Pages int
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	queue := kv.ListOf[document](s, "printer")

	for _, doc := range []document{{"invoice", 2}, {"thesis", 180}, {"recipes", 12}} {
		place, err := queue.LPush(doc)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s is number %d in line\n", doc.Name, place)
	}

	// The oldest is at the right, index -1. Looking leaves it there.
	next, err := queue.Index(-1)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "next up:", next.Name)

	return drain(queue, func(doc document) {
		fmt.Fprintf(w, "printed %s, %d pages\n", doc.Name, doc.Pages)
	})
}

// drain empties queue, calling handle for each document from the oldest on.
func drain(queue kv.List[document], handle func(document)) error {
	for {
		doc, err := queue.RPop()
		if errors.Is(err, kv.ErrNotFound) {
			return nil // the queue is empty
		}
		if err != nil {
			return err
		}
		handle(doc)
	}
}
