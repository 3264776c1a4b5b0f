package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHottestFirstAndALikeReorders(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `1. Election goes to a recount (412)
2. Storm nears the coast (410)
3. Derby ends in a draw (300)
a like lifts the storm to 415
1. Storm nears the coast (415)
2. Election goes to a recount (412)
3. Derby ends in a draw (300)
`, out.String())
}
