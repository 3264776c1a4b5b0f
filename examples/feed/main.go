// Feed shows a blog's articles page by page, newest first. Each article is a
// hash, so a listing reads the title and leaves the body alone. Their keys go in
// a list: pushing at the left keeps it in order, a page is a range, and a trim
// caps the front page.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quintet/quintet/kv"
)

const (
	archive   = "articles:all"
	front     = "articles:front"
	frontSize = 2
	pageSize  = 3
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()

	for i, title := range []string{"Seeds", "Soil", "Water", "Light", "Weeds", "Pests", "Harvest"} {
		if err := publish(s, i+1, title, "All about it."); err != nil {
			return err
		}
	}
	for n := 1; ; n++ {
		titles, err := page(s, archive, n)
		if err != nil {
			return err
		}
		if len(titles) == 0 {
			break
		}
		fmt.Fprintf(w, "page %d: %v\n", n, titles)
	}
	titles, err := page(s, front, 1)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "front page:", titles)
	return nil
}

// publish stores an article and lists it. Readers see all of that or none.
func publish(s *kv.Store, id int, title, body string) error {
	key := fmt.Sprintf("article:%d", id)
	return s.Atomic([]string{key, archive, front}, func(tx kv.Commands) error {
		if _, err := tx.HMSet(key, map[string]string{"title": title, "body": body}); err != nil {
			return err
		}
		if _, err := tx.LPush(archive, key); err != nil {
			return err
		}
		if _, err := tx.LPush(front, key); err != nil {
			return err
		}
		return tx.LTrim(front, 0, frontSize-1)
	})
}

// page returns the titles on page n of a list, or none past the last page.
func page(c kv.Commands, list string, n int) ([]string, error) {
	if n < 1 { // a negative index would count from the oldest
		return nil, fmt.Errorf("no page %d: the first is 1", n)
	}
	start := (n - 1) * pageSize
	keys, err := c.LRange(list, start, start+pageSize-1)
	if err != nil {
		return nil, err
	}
	titles := make([]string, len(keys))
	for i, key := range keys {
		if titles[i], err = c.HGet(key, "title"); err != nil {
			return nil, err
		}
	}
	return titles, nil
}
