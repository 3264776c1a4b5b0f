package main

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestBurstThenSteadyRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const story = `  allowed at once: [true true true false false]
  waited until 100ms
  waited until 200ms
  waited until 300ms
`
		var out strings.Builder
		require.NoError(t, run(&out))
		assert.Equal(t, "with a list:\n"+story+"with package limit:\n"+story, out.String())
	})
}

func TestIdleBucketSavesUpOneBurst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		ctx, cancel := context.WithTimeout(t.Context(), 100*interval+time.Millisecond)
		defer cancel()
		require.NoError(t, refill(ctx, s))

		for i := range burst + 1 {
			ok, err := take(s)
			require.NoError(t, err)
			assert.Equal(t, i < burst, ok, "request %d", i+1)
		}
	})
}
