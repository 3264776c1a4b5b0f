// News ranks headlines by the attention they get. A sorted set fits: it stays in
// order as scores change, so the top stories are read without sorting anything.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quintet/quintet/kv"
)

const (
	headlines  = "headlines"
	likePoints = 5 // a view is 1
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()

	if _, err := s.ZAddMany(headlines,
		kv.Z{Member: "Storm nears the coast", Score: 410},
		kv.Z{Member: "Library opens late", Score: 95},
		kv.Z{Member: "Election goes to a recount", Score: 412},
		kv.Z{Member: "Derby ends in a draw", Score: 300},
	); err != nil {
		return err
	}
	if err := showHottest(w, s, 3); err != nil {
		return err
	}

	score, err := s.ZIncrBy(headlines, likePoints, "Storm nears the coast")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "a like lifts the storm to %.0f\n", score)
	return showHottest(w, s, 3)
}

// showHottest prints the n headlines with the highest scores, for an n above 0.
func showHottest(w io.Writer, c kv.Commands, n int) error {
	top, err := c.ZRevRange(headlines, 0, n-1)
	if err != nil {
		return err
	}
	for i, story := range top {
		fmt.Fprintf(w, "%d. %s (%.0f)\n", i+1, story.Member, story.Score)
	}
	return nil
}
