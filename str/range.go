package str

// Range returns the bytes of s from start to end inclusive, as GETRANGE does.
// A negative index counts back from the end, and an index outside s is moved to
// its edge: an end before the first byte still selects that byte.
// The result shares memory with s, so Range takes O(1) time.
func Range[S ~string | ~[]byte](s S, start, end int) S {
	if end < start && start < 0 {
		return s[:0]
	}
	if start < 0 {
		start = max(start+len(s), 0)
	}
	if end < 0 {
		end = max(end+len(s), 0)
	}
	end = min(end, len(s)-1)
	if start > end {
		return s[:0]
	}
	return s[start : end+1]
}
