// Tokens lets several gateways share sign-ins: one issues a token, and any other can check it.
//
// A string key with a deadline fits, because a check is one lookup and a token that nobody
// uses goes away by itself. GetEx reads a token and renews its deadline in one step.
package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

// idle is how long a token lasts unused. A real service would allow minutes or days.
const idle = 600 * time.Millisecond

var errSignedOut = errors.New("not signed in")

// A gateway keeps no tokens of its own, so all those on one store agree.
type gateway struct{ store kv.Commands }

func (g gateway) signIn(user string) (token string, err error) {
	token = rand.Text()
	if err := g.store.Set("token:"+token, user, expire.After(idle)); err != nil {
		return "", err
	}
	return token, nil
}

// check returns the user that token stands for, and starts its idle time again.
func (g gateway) check(token string) (user string, err error) {
	user, err = g.store.GetEx("token:"+token, expire.After(idle))
	if errors.Is(err, kv.ErrNotFound) {
		return "", errSignedOut
	}
	return user, err
}

func (g gateway) signOut(token string) error {
	_, err := g.store.Del("token:" + token)
	return err
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	login, api := gateway{s}, gateway{s}

	ada, err := login.signIn("ada")
	if err != nil {
		return err
	}
	bob, err := login.signIn("bob")
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "ada and bob sign in at one gateway, for %v; another gateway checks\n", idle)

	for _, visit := range []struct {
		pause       time.Duration
		what, token string
	}{
		{0, "a forged token", "let-me-in"},
		{400 * time.Millisecond, "ada's after 400ms", ada},
		{400 * time.Millisecond, "ada's after 800ms", ada},
		{0, "bob's after 800ms, unused", bob},
	} {
		time.Sleep(visit.pause)
		if err := present(w, api, visit.what, visit.token); err != nil {
			return err
		}
	}
	if err := login.signOut(ada); err != nil {
		return err
	}
	return present(w, api, "ada's after signing out", ada)
}

// present prints what g makes of token.
func present(w io.Writer, g gateway, what, token string) error {
	switch user, err := g.check(token); {
	case errors.Is(err, errSignedOut):
		fmt.Fprintf(w, "  %-27s refused\n", what)
	case err != nil:
		return err
	default:
		fmt.Fprintf(w, "  %-27s welcome, %s\n", what, user)
	}
	return nil
}
