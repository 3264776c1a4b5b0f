package table

import "math/rand/v2"

// Sample picks uniformly among positions 0 to n-1 and returns what at gives for
// each. It picks up to count distinct positions, in random order, or, if count
// is negative, exactly -count that may repeat.
func Sample[T any](n, count int, at func(pos int) T) []T {
	if n == 0 {
		return nil
	}
	if count < 0 {
		picks := make([]T, -count)
		for i := range picks {
			picks[i] = at(rand.IntN(n))
		}
		return picks
	}
	picks := make([]T, min(count, n))
	if len(picks) > n/8 {
		for i, pos := range rand.Perm(n)[:len(picks)] {
			picks[i] = at(pos)
		}
		return picks
	}
	taken := make(map[int]bool, len(picks))
	for len(taken) < len(picks) {
		if pos := rand.IntN(n); !taken[pos] {
			picks[len(taken)] = at(pos)
			taken[pos] = true
		}
	}
	return picks
}
