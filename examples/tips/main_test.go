package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestTipsAddUpAndRankBothWays(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Contains(t, out.String(), `ada tips 80, making 85
most first: [{eve 150} {ada 85} {di 60} {bob 30} {cy 12}]
least first: [{cy 12} {bob 30} {di 60} {ada 85} {eve 150}]
di is number 3: [{ada 85} {di 60} {bob 30}]
eve is number 1: [{eve 150} {ada 85}]
`)
}

func TestNeighboursStopAtBothEnds(t *testing.T) {
	s := kv.New()
	defer s.Close()
	fans := []string{"a", "b", "c", "d", "e", "f"}
	for i, fan := range fans {
		_, err := s.ZAdd(board, float64(100-i), fan)
		require.NoError(t, err)
	}
	for i, want := range []string{"abc", "abcd", "abcde", "bcdef", "cdef", "def"} {
		place, near, err := around(s, fans[i], 2)
		require.NoError(t, err)
		assert.Equal(t, i+1, place)
		got := ""
		for _, z := range near {
			got += z.Member
		}
		assert.Equal(t, want, got)
	}
	_, _, err := around(s, "stranger", 2)
	assert.ErrorIs(t, err, kv.ErrNotFound)
}
