// Cart keeps a shopping cart for each customer.
//
// A hash fits, because a cart maps products to quantities: one line changes without touching
// the others, one call reads them all, and the key goes away with the last line.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quintet/quintet/kv"
)

type product string

// A cart holds only quantities above zero.
type cart struct{ lines kv.Hash[product, int] }

func cartOf(c kv.Commands, customer string) cart {
	return cart{kv.HashOf[product, int](c, "cart:"+customer)}
}

// set replaces the quantity of p. Zero or less removes its line.
func (c cart) set(p product, quantity int) error {
	if quantity <= 0 {
		_, err := c.lines.Rem(p)
		return err
	}
	_, err := c.lines.Set(p, quantity)
	return err
}

func (c cart) contents() (map[product]int, error) {
	return c.lines.GetAll()
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	ada := cartOf(s, "ada")

	for _, change := range []struct {
		product  product
		quantity int
	}{
		{"shoes", 1}, {"socks", 2}, {"shoes", 4}, {"socks", 0}, {"shoes", -1},
	} {
		if err := ada.set(change.product, change.quantity); err != nil {
			return err
		}
		contents, err := ada.contents()
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "ada sets %s to %2d: %v\n", change.product, change.quantity, contents)
	}
	return nil
}
