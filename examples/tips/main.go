// Tips ranks a streamer's fans by how much they have given. A sorted set fits:
// each tip adds to a fan's score, and the board can be read from either end or
// around any fan, in logarithmic time.
//
// Scores are float64, so count in whole coins or cents: those add up exactly.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quintet/quintet/kv"
)

const board = "tips"

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()

	for _, tip := range []struct {
		fan   string
		coins float64
	}{{"ada", 5}, {"bob", 30}, {"eve", 150}, {"cy", 12}, {"di", 60}, {"ada", 80}} {
		total, err := s.ZIncrBy(board, tip.coins, tip.fan)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s tips %.0f, making %.0f\n", tip.fan, tip.coins, total)
	}

	most, err := s.ZRevRange(board, 0, -1)
	if err != nil {
		return err
	}
	least, err := s.ZRange(board, 0, -1)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "most first:", most)
	fmt.Fprintln(w, "least first:", least)

	for _, fan := range []string{"di", "eve"} {
		place, near, err := around(s, fan, 1)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s is number %d: %v\n", fan, place, near)
	}
	return nil
}

// around returns a fan's place, from 1, and the board from n places above to n
// below. A fan who never tipped is kv.ErrNotFound. The transaction keeps a tip
// from moving the fan between the two reads.
func around(s *kv.Store, fan string, n int) (place int, near []kv.Z, err error) {
	err = s.Atomic([]string{board}, func(tx kv.Commands) error {
		rank, err := tx.ZRevRank(board, fan)
		if err != nil {
			return err
		}
		place = rank + 1
		// Stop at the top: a negative rank would count from the bottom.
		near, err = tx.ZRevRange(board, max(rank-n, 0), rank+n)
		return err
	})
	return place, near, err
}
