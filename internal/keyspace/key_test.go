package keyspace

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/table"
)

func TestKeysAndTextOfEveryLengthComeBackWhole(t *testing.T) {
	source := strings.Repeat("\x00a\xff", 100)
	for n := range len(source) {
		var (
			k  key
			ns names
		)
		d, hash := table.DigestOf(source[:n])
		k.set(d, ns.head(source[:n]))
		moved := k
		k = key{}
		assert.Equal(t, source[:n], moved.String())
		assert.Equal(t, source[:n], ns.view(&moved))
		assert.Equal(t, hash, moved.hash())

		text, ok := Text(source[:n]).Text()
		assert.True(t, ok)
		assert.Equal(t, source[:n], text)
	}
	assert.NotZero(t, Text(""), "empty text is not a missing key")
}

// Each name is stored among all that differ from it in one byte, or by a zero byte at one end.
func TestNamesThatNearlyMatchStayApart(t *testing.T) {
	inBubble(t, func(t *testing.T, s *Space) {
		want := map[string]int64{}
		for n := range 70 {
			want[strings.Repeat("\x00", n)] = int64(len(want))
			for i := range n {
				want[strings.Repeat("\x00", i)+"\xff"+strings.Repeat("\x00", n-1-i)] = int64(len(want))
			}
		}
		for name, n := range want {
			at(t, s, name, func(c *Call) { c.Put(Int(n), None) })
		}
		names, err := s.Keys("*")
		assert.NoError(t, err)
		assert.Equal(t, slices.Sorted(maps.Keys(want)), slices.Sorted(slices.Values(names)))
		for name, n := range want {
			at(t, s, name, func(c *Call) {
				assert.Equal(t, Int(n), c.Value(), "%q", name)
				c.Drop()
			})
		}
		assert.Zero(t, s.Stats().Bytes)
	})
}

// A search must not take equal hashes and tails for equal names.
func TestHeadsAreCompared(t *testing.T) {
	var ns names
	name, other := "one head:"+strings.Repeat("t", 16), "two head:"+strings.Repeat("t", 16)
	d, _ := table.DigestOf(name)
	twin, _ := table.DigestOf(other)
	var k key
	k.set(d, ns.head(name))
	assert.Equal(t, twin, k.digest())
	assert.True(t, k.hasHead(name))
	assert.False(t, k.hasHead(other))
}

func TestNamesWithOnePrefixShareAHead(t *testing.T) {
	var ns names
	prefixes := []string{"shop:eu:session:of:user:", "shop:eu:basket:of:user:", strings.Repeat("https://", 20)}
	var names []string
	for id := range 300 {
		names = append(names, prefixes[id%3]+strconv.Itoa(id*id*id))
	}
	heads := map[*byte]bool{}
	for _, name := range names {
		head := ns.head(name)
		assert.Equal(t, name[:len(name)-table.TailLen], head)
		heads[raw.Data(head)] = true
	}
	assert.Less(t, len(heads), 30, "one for each prefix and length of ID")
}

func TestEntriesAndShardsFillWholeCacheLines(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("the layout is for 64 bits")
	}
	assert.EqualValues(t, 64, raw.Sizeof[entry](1))
	assert.Zero(t, raw.Sizeof[shard](1)%64)
}
