package main

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestCastRepeatAndWithdraw(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `192.0.2.1 votes
192.0.2.2 votes
192.0.2.3 votes
192.0.2.1 is refused: it has voted already
192.0.2.2 withdraws; still counted: false
voters: [192.0.2.1 192.0.2.3]
total: 2
`, out.String())
}

func TestRacingVotesCountOnce(t *testing.T) {
	s := kv.New()
	defer s.Close()
	voters := kv.SetOf[string](s, "votes")
	var counted atomic.Int32
	var wg sync.WaitGroup
	for range 50 {
		wg.Go(func() {
			ok, err := cast(voters, "192.0.2.1")
			assert.NoError(t, err)
			if ok {
				counted.Add(1)
			}
		})
	}
	wg.Wait()
	assert.EqualValues(t, 1, counted.Load())
}
