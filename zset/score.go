package zset

import (
	"math"
	"math/bits"
)

// Above returns the next float64 up from score. As a minimum it leaves score
// itself out. There is nothing above +Inf, which it returns unchanged.
func Above(score float64) float64 { return math.Nextafter(score, math.Inf(1)) }

// Below returns the next float64 down from score. As a maximum it leaves score
// itself out. There is nothing below -Inf, which it returns unchanged.
func Below(score float64) float64 { return math.Nextafter(score, math.Inf(-1)) }

// A sortable is a score recoded as an integer of the same order, which can be
// compared without a branch. Both zeros have one code.
type sortable uint64

const signBit = 1 << 63

func sortableOf(score float64) sortable {
	if score < 0 {
		return sortable(^math.Float64bits(score))
	}
	return sortable(math.Float64bits(score) | signBit)
}

func (s sortable) float() float64 {
	if s&signBit == 0 {
		return math.Float64frombits(uint64(^s))
	}
	return math.Float64frombits(uint64(s &^ signBit))
}

// countBelow returns how many of the sorted scores are below limit. It counts
// one score from each cache line and then those of one line. Unlike a binary
// search, no load or branch waits for an earlier comparison.
func countBelow(scores []sortable, limit sortable) int {
	const line = 8
	n := 0
	for i := line - 1; i < len(scores); i += line {
		n += line * below(scores[i], limit)
	}
	for _, s := range scores[n:min(n+line-1, len(scores))] {
		n += below(s, limit)
	}
	return n
}

// below returns 1 if a < b and 0 otherwise.
func below(a, b sortable) int {
	_, borrow := bits.Sub64(uint64(a), uint64(b), 0)
	return int(borrow)
}
