package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestNoViewIsLost(t *testing.T) {
	s := kv.New()
	defer s.Close()
	require.NoError(t, read(s, "/a", 2000))
	require.NoError(t, read(s, "/b", 7))
	require.NoError(t, read(s, "/a", 500))

	for path, want := range map[string]int64{"/a": 2500, "/b": 7, "/unread": 0} {
		n, err := views(s, path).Get()
		require.NoError(t, err)
		require.Equal(t, want, n, path)
	}
}

func TestStory(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	require.Contains(t, out.String(), "5000 readers at once, 5000 views counted")
}
