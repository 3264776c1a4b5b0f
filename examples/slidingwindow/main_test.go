package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestOnlyTheFixedWindowDoublesAtItsEdge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Contains(t, out.String(), "fixed     8 + 8 = 16 pass")
		require.Contains(t, out.String(), "sliding   8 + 0 =  8 pass")
		require.Contains(t, out.String(), "kv/limit  8 + 0 =  8 pass")
	})
}

func TestNoSecondHoldsMoreThanEight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		var passed []time.Time
		for range 50 { // five seconds of 30 requests each
			n, err := burst(3, func() (bool, error) { return allowSliding(s, "ada") })
			require.NoError(t, err)
			for range n {
				passed = append(passed, time.Now())
			}
			time.Sleep(100 * time.Millisecond)
		}
		require.Len(t, passed, 5*perSecond)
		for i, at := range passed[perSecond:] {
			require.GreaterOrEqual(t, at.Sub(passed[i]), time.Second)
		}

		time.Sleep(time.Second)
		n, err := s.Exists("ada")
		require.NoError(t, err)
		require.Zero(t, n, "an idle key stays")
	})
}
