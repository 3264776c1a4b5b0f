package main

import (
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestConcurrentMissesLoadOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		var db database
		crowd := func() (queries int64) {
			var wg sync.WaitGroup
			for range 100 {
				wg.Go(func() {
					u, err := cachedUser(t.Context(), s, &db, "7")
					assert.NoError(t, err)
					assert.Equal(t, user{Name: "Ada", City: "London"}, u)
				})
			}
			wg.Wait()
			return db.queries.Swap(0)
		}
		require.EqualValues(t, 1, crowd(), "cold")
		require.Zero(t, crowd(), "cached")
		time.Sleep(ttl)
		require.EqualValues(t, 1, crowd(), "lapsed")
	})
}

func TestStory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Contains(t, out.String(), `are "name":"Ada"`+"\n")
		require.Contains(t, out.String(), "Ada moves from London to Turin\n")
		require.Contains(t, out.String(), "database queries: 1\n")
	})
}
