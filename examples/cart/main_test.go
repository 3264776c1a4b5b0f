package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestAQuantityReplacesTheOldOrRemovesTheLine(t *testing.T) {
	for quantity, want := range map[int]map[product]int{
		5:  {"shoes": 5, "socks": 2},
		1:  {"shoes": 1, "socks": 2},
		0:  {"socks": 2},
		-1: {"socks": 2},
	} {
		s := kv.New()
		defer s.Close()
		ada := cartOf(s, "ada")
		require.NoError(t, ada.set("shoes", 3))
		require.NoError(t, ada.set("socks", 2))
		require.NoError(t, cartOf(s, "bob").set("hat", 1))

		require.NoError(t, ada.set("shoes", quantity))
		got, err := ada.contents()
		require.NoError(t, err)
		require.Equal(t, want, got, "quantity %d", quantity)
	}
}

func TestStory(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	require.Contains(t, out.String(), "shoes to  4: map[shoes:4 socks:2]")
	require.Contains(t, out.String(), "shoes to -1: map[]")
}
