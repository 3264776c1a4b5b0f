// Lottery draws prize winners. A set fits: entering twice gives no second
// chance, and members can be picked uniformly at random, either leaving them in
// or taking them out.
package main

import (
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
	entrants := kv.SetOf[string](s, "raffle")

	entries := []string{"ada", "bob", "cy", "ada", "di", "ed", "flo", "gus", "ada", "hal"}
	n, err := entrants.Add(entries...)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%d entries from %d people\n", len(entries), n)

	// RandMemberN picks distinct winners and leaves them in for the next draw.
	fmt.Fprintln(w, "weekly draws, which one may win again:")
	for week := 1; week <= 3; week++ {
		winners, err := entrants.RandMemberN(2)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "  week %d: %v\n", week, winners)
	}

	// PopN takes them out, so nobody wins twice, even if draws run at once.
	fmt.Fprintln(w, "the final, with at most one prize each:")
	for i, prize := range []string{"gold", "silver", "bronze"} {
		winners, err := entrants.PopN(i + 1)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "  %s: %v\n", prize, winners)
	}

	rest, err := entrants.Members()
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "  no prize:", rest)
	return nil
}
