package main

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestEachSecondAdmits200AndItsKeyVanishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		time.Sleep(300 * time.Millisecond) // arrive in the middle of a second
		start := time.Now()

		var mu sync.Mutex
		waited := map[time.Duration]int{}
		passed, err := burst(450, func() (bool, error) {
			atOnce, err := admit(s, start)
			mu.Lock()
			defer mu.Unlock()
			waited[time.Since(start)]++
			return atOnce, err
		})
		require.NoError(t, err)
		require.Equal(t, 200, passed)
		require.Equal(t, map[time.Duration]int{0: 200, 700 * time.Millisecond: 200, 1700 * time.Millisecond: 50}, waited)

		time.Sleep(keyLife)
		keys, err := s.Keys("*")
		require.NoError(t, err)
		require.Empty(t, keys)
	})
}

func TestStory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Contains(t, out.String(), "200 pass and 50 wait")
		require.Contains(t, out.String(), "2 keys; half a second later 1 is left")
		require.Contains(t, out.String(), "200 pass and 50 are told")
	})
}
