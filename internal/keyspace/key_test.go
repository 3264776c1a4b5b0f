package keyspace

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestKeysAndTextOfEveryLengthComeBackWhole(t *testing.T) {
	source := strings.Repeat("\x00a\xff", 100)
	for n := range len(source) {
		var k key
		k.set(source[:n])
		moved := k
		k = key{}
		assert.Equal(t, source[:n], moved.view())

		text, ok := Text(source[:n]).Text()
		assert.True(t, ok)
		assert.Equal(t, source[:n], text)
	}
	assert.NotZero(t, Text(""), "empty text is not a missing key")
}
