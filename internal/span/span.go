// Package span turns Redis's ways of naming part of a sequence into half-open
// intervals.
package span

// Of returns the interval from start to stop, both included, within n elements.
// Negative positions count from the end, and positions outside are clamped.
// An empty interval is 0, 0.
func Of(start, stop, n int) (from, to int) {
	if start < 0 {
		start = max(start+n, 0)
	}
	if stop < 0 {
		stop += n
	}
	stop = min(stop, n-1)
	if start > stop {
		return 0, 0
	}
	return start, stop + 1
}

// Page returns how many of n elements remain after skipping offset of them and
// keeping at most count. A negative count keeps all, a negative offset none.
func Page(n, offset, count int) int {
	if offset < 0 || offset >= n {
		return 0
	}
	if count < 0 {
		return n - offset
	}
	return min(count, n-offset)
}
