// Counters keeps small families of counts: visits a month, a product's good and bad reviews,
// and the users online in each room.
//
// A hash fits, because a family is one key that a single call reads, while each count in it
// goes up or down atomically and starts at 0. A Tally is the typed handle for such a hash.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/quintet/quintet/kv"
)

type verdict string

const good, bad verdict = "good", "bad"

type site struct{ store kv.Commands }

func (s site) visits() kv.Tally[string] { return kv.TallyOf[string](s.store, "visits") }
func (s site) online() kv.Tally[string] { return kv.TallyOf[string](s.store, "online") }

func (s site) reviews(product string) kv.Tally[verdict] {
	return kv.TallyOf[verdict](s.store, "reviews:"+product)
}

func (s site) visit(at time.Time) error {
	_, err := s.visits().IncrBy(at.UTC().Format("2006-01"), 1)
	return err
}

func (s site) review(product string, v verdict) error {
	_, err := s.reviews(product).IncrBy(v, 1)
	return err
}

func (s site) join(room string) error {
	_, err := s.online().IncrBy(room, 1)
	return err
}

func (s site) leave(room string) error {
	_, err := s.online().IncrBy(room, -1)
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
	shop := site{s}
	january := time.Date(2030, time.January, 15, 12, 0, 0, 0, time.UTC)

	return errors.Join(
		shop.visit(january), shop.visit(january), shop.visit(january.AddDate(0, 1, 0)),
		show(w, "two visits in January, one in February", shop.visits()),

		shop.review("shoes", good), shop.review("shoes", bad), shop.review("shoes", good),
		show(w, "three reviews of the shoes", shop.reviews("shoes")),

		shop.join("lobby"), shop.join("lobby"), shop.join("help"),
		show(w, "three users come online", shop.online()),

		shop.leave("lobby"), shop.leave("help"),
		show(w, "two of them leave", shop.online()),
	)
}

func show[F comparable](w io.Writer, what string, t kv.Tally[F]) error {
	counts, err := t.GetAll()
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%-39s %s = %v\n", what, t.Key(), counts)
	return nil
}
