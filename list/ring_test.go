package list

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// checkRing returns the first broken invariant of a list with no zero elements.
func checkRing(l *List[int]) error {
	if l.size == 0 && l.n == 0 && l.head == 0 {
		return nil
	}
	switch {
	case bits.OnesCount(uint(l.size)) != 1 || l.head < 0 || l.head >= l.size || l.n > l.size:
		return fmt.Errorf("%d elements from place %d in a ring of %d", l.n, l.head, l.size)
	case l.size > 8*max(l.n, minRing):
		return fmt.Errorf("a ring of %d is too large for %d elements", l.size, l.n)
	case len(l.blocks) != max(1, l.size/blockLen):
		return fmt.Errorf("%d blocks in a ring of %d", len(l.blocks), l.size)
	case l.size > blockLen && l.head%blockLen+l.n > l.size:
		return errors.New("the ends share a block from opposite sides")
	case l.spare != nil && !slices.Equal(l.spare, make([]int, blockLen)):
		return errors.New("the spare is not a cleared block")
	}
	found := 0
	for b, block := range l.blocks {
		if block == nil && l.size > blockLen {
			continue
		}
		if len(block) != min(l.size, blockLen) {
			return fmt.Errorf("block %d has %d places in a ring of %d", b, len(block), l.size)
		}
		used := 0
		for i, v := range block {
			inside := (b*blockLen+i-l.head+l.size)%l.size < l.n
			if inside != (v != 0) {
				return fmt.Errorf("place %d of block %d holds %d", i, b, v)
			}
			if inside {
				used++
			}
		}
		if used == 0 && l.size > blockLen {
			return fmt.Errorf("block %d is kept but not in use", b)
		}
		found += used
	}
	if found != l.n {
		return fmt.Errorf("%d of %d elements have a block", found, l.n)
	}
	return nil
}

// heads returns places at and around the edges and the middle of a ring's first,
// middle and last blocks.
func heads(size int) []int {
	var places []int
	length := min(size, blockLen)
	for _, block := range []int{0, size / length / 2, size/length - 1} {
		for _, offset := range []int{0, 1, length / 2, length - 2, length - 1} {
			places = append(places, block*length+offset)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// TestResizeFromEveryHead stops a list one step short of each resize, turns the
// ring to each kind of head, and takes that step at either end.
func TestResizeFromEveryHead(t *testing.T) {
	const largest = 16 * blockLen
	m := newMirror(t, 1)
	scout := m.clone() // keeps one step ahead of m

	// approach repeats step until done, and returns the sizes that it led to.
	approach := func(step, undo func(*mirror, bool), done func() bool) (sizes []int) {
		for ; !done(); step(m, false) {
			if step(scout, false); scout.list.size == m.list.size {
				continue
			}
			sizes = append(sizes, scout.list.size)
			for _, head := range heads(m.list.size) {
				for m.list.head != head {
					undo(m, true)
					step(m, false)
				}
				m.verify()
				for _, front := range []bool{true, false} {
					twin := m.clone()
					step(twin, front)
					require.Equal(t, scout.list.size, twin.list.size)
					twin.verify()
				}
			}
		}
		return sizes
	}

	grown := approach((*mirror).push, (*mirror).pop, func() bool { return m.list.size == largest })
	require.Equal(t, doublings(2*minRing, largest), grown)
	shrunk := approach((*mirror).pop, (*mirror).push, func() bool { return m.len() == 0 })
	slices.Reverse(shrunk)
	require.Equal(t, doublings(8*minRing, largest/2), shrunk)
}

func doublings(from, to int) (sizes []int) {
	for size := from; size <= to; size *= 2 {
		sizes = append(sizes, size)
	}
	return sizes
}
