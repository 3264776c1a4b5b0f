package main

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestTurnsPrioritiesAndTimeOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		assert.Equal(t, `worker 1 in line got resize
worker 2 in line got encode
worker 3 in line got upload
got refund from the urgent list
got newsletter from the routine list
no job within 100ms
ada died holding invoice
bob finished invoice
`, out.String())
	})
}

func TestOnlyUnfinishedJobsComeBackAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		_, err := s.LPush("jobs", "a", "b", "c", "d")
		require.NoError(t, err)
		for range 3 {
			_, err := claim(t.Context(), s, "ada")
			require.NoError(t, err)
		}
		require.NoError(t, finish(s, "ada", "a"))
		require.NoError(t, requeue(s, "ada"))

		for _, want := range []string{"b", "c", "d"} {
			job, err := claim(t.Context(), s, "bob")
			require.NoError(t, err)
			assert.Equal(t, want, job)
			require.NoError(t, finish(s, "bob", job))
		}
		left, err := s.Keys("*")
		require.NoError(t, err)
		assert.Empty(t, left)
	})
}
