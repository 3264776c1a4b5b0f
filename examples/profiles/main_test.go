package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestAnUpdateChangesOneAttribute(t *testing.T) {
	s := kv.New()
	defer s.Close()
	for i, key := range []string{"keys", "json", "hash"} {
		require.NoError(t, layouts[i].save(s, key, map[string]string{"name": "Ada", "city": "London"}))
		require.NoError(t, layouts[i].update(s, key, "city", "Turin"))
	}

	values, err := s.MGet("keys:name", "keys:city", "json")
	require.NoError(t, err)
	require.Equal(t, map[string]string{
		"keys:name": "Ada", "keys:city": "Turin", "json": `{"city":"Turin","name":"Ada"}`,
	}, values)
	fields, err := s.HGetAll("hash")
	require.NoError(t, err)
	require.Equal(t, map[string]string{"name": "Ada", "city": "Turin"}, fields)
}

func TestAHashIsSmallerThanKeysAndCheaperToUpdateThanJSON(t *testing.T) {
	var costs []cost
	for _, l := range layouts {
		c, err := measure(l)
		require.NoError(t, err)
		costs = append(costs, c)
	}
	keys, json, hash := costs[0], costs[1], costs[2]
	require.Positive(t, json.bytes)
	require.Less(t, json.bytes, hash.bytes)
	require.Less(t, hash.bytes, keys.bytes)
	require.Less(t, hash.allocs, json.allocs)
}

func TestStory(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	for _, l := range layouts {
		require.Regexp(t, l.name+` +[1-9]\d+ +\d+ +\d+\n`, out.String())
	}
}
