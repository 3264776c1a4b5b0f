package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestEachWaySellsExactlyTen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Equal(t, 3, strings.Count(out.String(), ", 10 sold\n"), out.String())
		require.Contains(t, out.String(), "frees bob's lock: false")
	})
}

func TestCheckoutWithNoLockOversells(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		sold, err := sale(s, checkout)
		require.NoError(t, err)
		require.Greater(t, sold, int64(items))
	})
}

func TestADeadHoldersLockLapsesAndOnlyTheNextCanFreeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		start := time.Now()
		dead, err := acquire(s)
		require.NoError(t, err)
		next, err := acquire(s)
		require.NoError(t, err)
		require.Equal(t, lockTTL, time.Since(start))

		freed, err := release(s, dead)
		require.NoError(t, err)
		require.False(t, freed)
		freed, err = release(s, next)
		require.NoError(t, err)
		require.True(t, freed)
	})
}
