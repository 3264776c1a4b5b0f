package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIntersectionDifferencesAndUnion(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `in common: [cy di]
ada may know: [gus hal]
bob may know: [ed flo]
everyone: [ada bob cy di ed flo gus hal]
`, out.String())
}
