// Votes allows each address one vote. A set fits: adding a member reports
// whether it is new, so the check and the vote are one step, and two requests
// that race cannot both count.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"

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
	voters := kv.SetOf[string](s, "votes:bike-lane")

	for _, addr := range []string{"192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.1"} {
		counted, err := cast(voters, addr)
		if err != nil {
			return err
		}
		if counted {
			fmt.Fprintln(w, addr, "votes")
		} else {
			fmt.Fprintln(w, addr, "is refused: it has voted already")
		}
	}

	const waverer = "192.0.2.2"
	if _, err := voters.Rem(waverer); err != nil {
		return err
	}
	voted, err := voters.Has(waverer)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, waverer, "withdraws; still counted:", voted)

	addrs, err := voters.Members()
	if err != nil {
		return err
	}
	slices.Sort(addrs) // a set has no order
	fmt.Fprintln(w, "voters:", addrs)

	total, err := voters.Len() // counts without reading the members
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "total:", total)
	return nil
}

// cast records a vote, and returns false if addr has one already.
func cast(voters kv.Set[string], addr string) (bool, error) {
	added, err := voters.Add(addr)
	return added == 1, err
}
