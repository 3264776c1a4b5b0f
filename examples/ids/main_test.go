package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestANodeStartsAtItsNumberAndStepsByFive(t *testing.T) {
	s := kv.New()
	defer s.Close()
	recipe, err := sequence(s, 2)
	require.NoError(t, err)
	for _, next := range []source{strided(s, 2), recipe} {
		ids, err := draw(4, next)
		require.NoError(t, err)
		require.ElementsMatch(t, []int64{2, 7, 12, 17}, ids)
	}
}

func TestConcurrentCallersGetNoDuplicate(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	require.Equal(t, 3, strings.Count(out.String(), "get 1000 different IDs, from 1 to 1000\n"), out.String())
}

func TestTheReportWouldShowDuplicates(t *testing.T) {
	a, b := kv.New(), kv.New()
	defer a.Close()
	defer b.Close()
	var out strings.Builder
	require.NoError(t, report(&out, "no stride", counter(a), counter(b)))
	require.Contains(t, out.String(), "get 500 different IDs")
}
