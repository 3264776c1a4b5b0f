package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDraws(t *testing.T) {
	everyone := []string{"ada", "bob", "cy", "di", "ed", "flo", "gus", "hal"}
	names := regexp.MustCompile(`\[(.*)\]`)

	for range 50 { // the draws are random
		var out strings.Builder
		require.NoError(t, run(&out))
		assert.Contains(t, out.String(), "10 entries from 8 people")

		var lists [][]string
		var sizes []int
		for _, match := range names.FindAllStringSubmatch(out.String(), -1) {
			list := strings.Fields(match[1])
			lists, sizes = append(lists, list), append(sizes, len(list))
		}
		require.Equal(t, []int{2, 2, 2, 1, 2, 3, 2}, sizes)
		weekly, final := lists[:3], lists[3:]

		for _, winners := range weekly {
			assert.Subset(t, everyone, winners)
			assert.NotEqual(t, winners[0], winners[1])
		}
		// Weekly winners are still in the final, and nobody is in it twice.
		assert.ElementsMatch(t, everyone, slices.Concat(final...))
	}
}
