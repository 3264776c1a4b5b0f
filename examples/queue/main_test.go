package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFirstInIsFirstOut(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `invoice is number 1 in line
thesis is number 2 in line
recipes is number 3 in line
next up: invoice
printed invoice, 2 pages
printed thesis, 180 pages
printed recipes, 12 pages
`, out.String())
}
