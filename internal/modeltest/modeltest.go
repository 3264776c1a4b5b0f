// Package modeltest helps to test a container against a naive model of it.
//
// [Walk] steers a container through a series of sizes. A [Suite] tests what all
// containers built on [table.Map] have in common.
package modeltest

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/table"
)

// Rand returns a generator with a fixed seed.
func Rand() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// Walk yields whether a container should grow or shrink next, until size has
// returned each of targets in turn. One step in five leads away from the target,
// so that thresholds are crossed back and forth.
func Walk(r *rand.Rand, size func() int, targets ...int) iter.Seq[bool] {
	return func(yield func(grow bool) bool) {
		for _, target := range targets {
			for size() != target {
				grow := size() < target
				if r.IntN(5) == 0 {
					grow = !grow
				}
				if !yield(grow) {
					return
				}
			}
		}
	}
}

// Due reports whether to run an O(n) check after this step: always while n is
// small, and then just often enough to cost O(1) a step.
func Due(r *rand.Rand, n int) bool { return r.IntN(n+1) < 8 }

// Equal is [require.Equal] for hot loops.
func Equal[T comparable](t *testing.T, want, got T, what string) {
	if want != got {
		t.Helper()
		require.Equal(t, want, got, what)
	}
}

// EqualSlices is like [Equal], and takes nil and empty slices to be the same.
func EqualSlices[T comparable](t *testing.T, want, got []T, what string) {
	if !slices.Equal(want, got) {
		t.Helper()
		require.Equal(t, want, got, what)
	}
}

// Range returns what Redis's LRANGE would return for the list s.
func Range[T any](s []T, start, stop int) []T {
	if start < 0 {
		start += len(s)
	}
	if stop < 0 {
		stop += len(s)
	}
	var kept []T
	for i, v := range s {
		if start <= i && i <= stop {
			kept = append(kept, v)
		}
	}
	return kept
}

// Page returns what Redis's LIMIT would leave of s.
func Page[T any](s []T, offset, count int) []T {
	var kept []T
	for i, v := range s {
		if 0 <= offset && offset <= i && len(kept) != count {
			kept = append(kept, v)
		}
	}
	return kept
}

// Index returns an index into n elements that may count from the end, lie just
// outside, or be extreme.
func Index(r *rand.Rand, n int) int {
	if r.IntN(4) == 0 {
		return Pick(r, []int{math.MinInt, -n - 1, -n, -1, 0, n - 1, n, math.MaxInt})
	}
	return r.IntN(2*n+1) - n
}

// Pick returns one of choices.
func Pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

// Take returns the first n pairs of seq, and stops it if there are more.
func Take[K, V any](seq iter.Seq2[K, V], n int) (keys []K, values []V) {
	for k, v := range seq {
		if len(keys) == n {
			break
		}
		keys, values = append(keys, k), append(values, v)
	}
	return keys, values
}

// Reversed returns a reversed copy of s.
func Reversed[T any](s []T) []T {
	s = slices.Clone(s)
	slices.Reverse(s)
	return s
}

// EachHash runs test with sound hashes and with several kinds of bad ones. Under
// the worst of them every lookup is O(n).
func EachHash(t *testing.T, test func(*testing.T)) {
	for _, mask := range []uint32{0xffffffff, 0, 1, 0x0000001f, 0xf8000000, 0x80000101} {
		WithHash(t, mask, test)
	}
}

// WithHash runs test as a subtest in which hashes keep only the bits of mask.
func WithHash(t *testing.T, mask uint32, test func(*testing.T)) {
	t.Run(fmt.Sprintf("mask=%08x", mask), func(t *testing.T) {
		defer table.Degrade(mask)()
		test(t)
	})
}

// Uniform draws 100,000 times and requires n outcomes that are equally likely.
// A fair draw fails less than once in 10^10 runs.
func Uniform[T comparable](t *testing.T, n int, draw func() T) {
	t.Helper()
	const draws = 100_000
	counts := make(map[T]float64)
	for range draws {
		counts[draw()]++
	}
	require.Len(t, counts, n)

	expected, chiSquared := draws/float64(n), 0.0
	for _, count := range counts {
		chiSquared += (count - expected) * (count - expected) / expected
	}
	// With k degrees of freedom, chi-squared exceeds k + 2√(kx) + 2x with a
	// probability of at most e^-x (Laurent and Massart, 2000).
	k, x := float64(n-1), 25.0
	require.Less(t, chiSquared, k+2*math.Sqrt(k*x)+2*x, "chi-squared of %v", counts)
}

// MemoryReturns adds many elements, removes all but ten, and requires the heap
// to be back near its start.
func MemoryReturns(t *testing.T, add, remove func(i int)) {
	t.Helper()
	const n = 150_000
	start := liveHeap()
	for i := range n {
		add(i)
	}
	require.Greater(t, liveHeap()-start, 8*n*9/10, "bytes held when full")
	for i := range n {
		if i%(n/10) != 0 {
			remove(i)
		}
	}
	require.Less(t, liveHeap()-start, 64<<10, "bytes held for ten elements")
	runtime.KeepAlive(remove) // and with it the container
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // pools let go on the second cycle
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
