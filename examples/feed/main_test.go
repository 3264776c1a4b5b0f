package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestNewestFirstDownToAShortPage(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out))
	assert.Equal(t, `page 1: [Harvest Pests Weeds]
page 2: [Light Water Soil]
page 3: [Seeds]
front page: [Harvest Pests]
`, out.String())
}

func TestPagesBeyondEitherEnd(t *testing.T) {
	s := kv.New()
	defer s.Close()
	require.NoError(t, publish(s, 1, "Only", "One article."))

	titles, err := page(s, archive, 2)
	require.NoError(t, err)
	assert.Empty(t, titles)
	_, err = page(s, archive, 0)
	assert.Error(t, err)
}
