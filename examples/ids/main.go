// Ids numbers rows that are split across tables, where no one table's auto-increment can.
//
// A string counter fits, because Incr never gives two callers the same number. When one
// counter is not enough, five stores share the work without talking to each other: they start
// at 1 to 5 and step by 5. Package kv/seq has this ready to use.
//
// IDs are unique for as long as the counter lasts, so keep it somewhere as durable as the rows.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"sync"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/seq"
)

const nodes = 5

// A source returns a new ID with each call.
type source func() (int64, error)

// counter gives 1, 2, 3 and so on.
func counter(c kv.Commands) source {
	return func() (int64, error) { return c.Incr("order:id") }
}

// strided gives node, node+5, node+10 and so on, for a node from 1 to 5.
func strided(c kv.Commands, node int) source {
	return func() (int64, error) {
		n, err := c.IncrBy("invoice:id", nodes)
		return n - nodes + int64(node), err
	}
}

// sequence is like strided, but goes to the store only once for every 100 IDs.
func sequence(c kv.Commands, node int) (source, error) {
	ids, err := seq.New(c, "parcel:id", seq.Stride(node, nodes), seq.Block(100))
	if err != nil {
		return nil, err
	}
	return func() (int64, error) { return ids.Next(context.Background()) }, nil
}

// draw has n callers, spread over the sources, take an ID each at once.
func draw(n int, sources ...source) ([]int64, error) {
	ids, errs := make([]int64, n), make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { ids[i], errs[i] = sources[i%len(sources)]() })
	}
	wg.Wait()
	return ids, errors.Join(errs...)
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	if err := report(w, "one counter", counter(s)); err != nil {
		return err
	}

	var bare, recipe []source
	for node := 1; node <= nodes; node++ {
		store := kv.New()
		defer store.Close()
		next, err := sequence(store, node)
		if err != nil {
			return err
		}
		bare, recipe = append(bare, strided(store, node)), append(recipe, next)
	}
	if err := report(w, "five stores", bare...); err != nil {
		return err
	}
	return report(w, "kv/seq", recipe...)
}

func report(w io.Writer, name string, sources ...source) error {
	const callers = 1000
	ids, err := draw(callers, sources...)
	if err != nil {
		return err
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	fmt.Fprintf(w, "%-12s %d callers get %d different IDs, from %d to %d\n", name, callers, len(ids), ids[0], ids[len(ids)-1])
	return nil
}
