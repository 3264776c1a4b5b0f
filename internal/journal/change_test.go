package journal

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func ignore(Raw) error { return nil }

func TestChangesComeBackWithTheirKeys(t *testing.T) {
	keys := []string{"", "", "k", "k", "other", ""}
	var (
		record     Record
		want, got  []Change
		keysOfThem []string
	)
	for i, key := range keys {
		want = append(want, Change{HashPut, math.MinInt64 + int64(i), string(filler(i * 50)), "\x00"})
		record.Add(key, want[i])
	}
	require.NoError(t, Changes(record.Bytes(), func(r Raw) error {
		got, keysOfThem = append(got, r.Change()), append(keysOfThem, string(r.Key))
		return nil
	}))
	assert.Equal(t, want, got)
	assert.Equal(t, keys, keysOfThem)
}

func TestMalformedChangesAreRefused(t *testing.T) {
	key := []byte{byte(Key), 0, 1, 'k', 0}
	require.NoError(t, Changes(key, ignore))
	assert.ErrorIs(t, Changes([]byte{byte(Drop), 0, 0, 0}, ignore), errMalformed, "no key")
	for name, change := range map[string][]byte{
		"op 0":          {0, 0, 0, 0},
		"unknown op":    {byte(ListRemove) + 1, 0, 0, 0},
		"no N":          {byte(Set)},
		"endless N":     append([]byte{byte(Set)}, slices.Repeat([]byte{0xff}, 12)...),
		"no A":          {byte(Set), 0},
		"no B":          {byte(Set), 0, 0},
		"A is too long": {byte(Set), 0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1, 0},
		"B is too long": {byte(Set), 0, 0, 2, 'b'},
	} {
		assert.ErrorIs(t, Changes(slices.Concat(key, change), ignore), errMalformed, name)
	}
}
