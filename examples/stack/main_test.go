package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLastInIsFirstOut(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `do type (depth 1)
do bold (depth 2)
do cut (depth 3)
do paste (depth 4)
top two: [paste cut]
whole stack: [paste cut bold type]
undo paste
undo cut
undo bold
undo type
`, out.String())
}
