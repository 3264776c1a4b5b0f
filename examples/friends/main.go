// Friends answers a social network's questions about two people. One set of
// friends a person fits: friends in common are the intersection, people one may
// know are a difference, and everyone together is the union.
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

	if _, err := s.SAdd("friends:ada", "bob", "cy", "di", "ed", "flo"); err != nil {
		return err
	}
	if _, err := s.SAdd("friends:bob", "ada", "cy", "di", "gus", "hal"); err != nil {
		return err
	}

	common, err := s.SInter("friends:ada", "friends:bob")
	if err != nil {
		return err
	}
	show(w, "in common", common)

	forAda, err := mayKnow(s, "ada", "bob")
	if err != nil {
		return err
	}
	show(w, "ada may know", forAda)

	forBob, err := mayKnow(s, "bob", "ada")
	if err != nil {
		return err
	}
	show(w, "bob may know", forBob)

	everyone, err := s.SUnion("friends:ada", "friends:bob")
	if err != nil {
		return err
	}
	show(w, "everyone", everyone)
	return nil
}

// mayKnow returns the friends of friend who are new to user.
func mayKnow(c kv.Commands, user, friend string) ([]string, error) {
	names, err := c.SDiff("friends:"+friend, "friends:"+user)
	// The user is among the friend's friends, and needs no introduction.
	return slices.DeleteFunc(names, func(name string) bool { return name == user }), err
}

func show(w io.Writer, label string, names []string) {
	slices.Sort(names) // a set has no order
	fmt.Fprintf(w, "%s: %v\n", label, names)
}
