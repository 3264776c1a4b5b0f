// Stack keeps an editor's undo history, where the last edit made is the first
// undone. A list fits: pushing and popping at the same end makes it a stack,
// and a range shows the top without taking anything off.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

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
	history := kv.ListOf[string](s, "undo")

	for _, edit := range []string{"type", "bold", "cut", "paste"} {
		depth, err := history.LPush(edit)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "do %s (depth %d)\n", edit, depth)
	}

	// Index 0 is the top and -1 the bottom. A range includes both its ends.
	top, err := history.Range(0, 1)
	if err != nil {
		return err
	}
	all, err := history.Range(0, -1)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "top two:", top)
	fmt.Fprintln(w, "whole stack:", all)

	return undoAll(history, func(edit string) { fmt.Fprintln(w, "undo", edit) })
}

// undoAll empties history, calling undo for each edit from the newest back.
func undoAll(history kv.List[string], undo func(edit string)) error {
	for {
		edit, err := history.LPop()
		if errors.Is(err, kv.ErrNotFound) {
			return nil // the stack is empty
		}
		if err != nil {
			return err
		}
		undo(edit)
	}
}
