// Pageviews counts the reads of each article while many readers come at once.
//
// A string counter fits, because adding to it is one atomic step, where a Get and then a Set
// would lose the reads that came between them. A missing key counts as 0, so a new article
// needs no setting up.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"

	"github.com/quintet/quintet/kv"
)

func views(c kv.Commands, path string) kv.Counter {
	return kv.CounterOf(c, "views:"+path)
}

// read has so many readers open the article at path, all at once.
func read(c kv.Commands, path string, readers int) error {
	errs := make([]error, readers)
	var wg sync.WaitGroup
	for i := range readers {
		wg.Go(func() { _, errs[i] = views(c, path).IncrBy(1) })
	}
	wg.Wait()
	return errors.Join(errs...)
}

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()

	for _, article := range []struct {
		path    string
		readers int
	}{
		{"/posts/launch", 5000},
		{"/posts/roadmap", 300},
		{"/posts/draft", 0},
	} {
		if err := read(s, article.path, article.readers); err != nil {
			return err
		}
		n, err := views(s, article.path).Get()
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%-15s %4d readers at once, %4d views counted\n", article.path, article.readers, n)
	}
	return nil
}
