package span_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/internal/span"
)

// eachCase tries short sequences with every pair of small or extreme arguments.
func eachCase(test func(positions []int, a, b int)) {
	args := []int{math.MinInt, math.MinInt + 1, math.MaxInt - 1, math.MaxInt}
	for i := -7; i <= 7; i++ {
		args = append(args, i)
	}
	for n := range 6 {
		for _, a := range args {
			for _, b := range args {
				test([]int{0, 1, 2, 3, 4}[:n], a, b)
			}
		}
	}
}

func TestOf(t *testing.T) {
	eachCase(func(positions []int, start, stop int) {
		var want [2]int
		if kept := modeltest.Range(positions, start, stop); len(kept) > 0 {
			want = [2]int{kept[0], kept[0] + len(kept)}
		}
		from, to := span.Of(start, stop, len(positions))
		require.Equal(t, want, [2]int{from, to}, "Of(%d, %d, %d)", start, stop, len(positions))
	})
}

func TestPage(t *testing.T) {
	eachCase(func(positions []int, offset, count int) {
		want := len(modeltest.Page(positions, offset, count))
		require.Equal(t, want, span.Page(len(positions), offset, count), "Page(%d, %d, %d)", len(positions), offset, count)
	})
}
