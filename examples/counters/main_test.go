package main

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestCountsGoUpAndDownInOneKey(t *testing.T) {
	s := kv.New()
	defer s.Close()
	shop := site{s}
	var wg sync.WaitGroup
	for i := range 200 {
		wg.Go(func() {
			assert.NoError(t, shop.join("lobby"))
			if i%4 == 0 {
				assert.NoError(t, shop.leave("lobby"))
				assert.NoError(t, shop.join("help"))
			}
		})
	}
	wg.Wait()

	online, err := shop.online().GetAll()
	require.NoError(t, err)
	require.Equal(t, map[string]int64{"lobby": 150, "help": 50}, online)
	keys, err := s.Keys("*")
	require.NoError(t, err)
	require.Equal(t, []string{"online"}, keys)
}

func TestStory(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	require.Contains(t, out.String(), "visits = map[2030-01:2 2030-02:1]")
	require.Contains(t, out.String(), "reviews:shoes = map[bad:1 good:2]")
	require.Contains(t, out.String(), "online = map[help:0 lobby:1]")
}
