package main

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestManyLikesTakeFewWrites(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Contains(t, out.String(), "flush failed")
	assert.Contains(t, out.String(), "10000 likes from 3 writes")
}

func TestDoubleClickCountsOnce(t *testing.T) {
	s := kv.New()
	defer s.Close()
	require.NoError(t, like(s, 7))
	require.NoError(t, like(s, 7))
	n, err := flush(s, func([]int) error { return nil })
	require.NoError(t, err)
	assert.Equal(t, 1, n)
}

func TestNoLikeIsLostOrDoubledBySlowAndFailingSaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		var want, saved []int
		var wg sync.WaitGroup
		for user := range 1000 {
			want = append(want, user)
			wg.Go(func() {
				time.Sleep(time.Duration(user%100) * time.Millisecond)
				assert.NoError(t, like(s, user))
			})
		}
		synctest.Wait()

		attempts := 0
		save := func(users []int) error {
			time.Sleep(10 * time.Millisecond) // more likes arrive meanwhile
			if attempts++; attempts%2 == 1 {
				return errDown
			}
			saved = append(saved, users...)
			return nil
		}
		for range 20 {
			if _, err := flush(s, save); err != nil {
				require.ErrorIs(t, err, errDown)
			}
		}
		wg.Wait()

		slices.Sort(saved)
		assert.Equal(t, want, saved)
		left, err := s.Keys("*")
		require.NoError(t, err)
		assert.Empty(t, left)
	})
}
