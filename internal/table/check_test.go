package table

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheckFindsDamage(t *testing.T) {
	type intMap = Map[int, int]
	for _, c := range []struct {
		want   string
		n      int
		damage func(*intMap)
	}{
		{"is found at", 3, func(m *intMap) { m.At(2).Key = 0 }},
		{"is found at", 20, func(m *intMap) { m.At(2).Key = -1 }},
		{"not cleared", 3, func(m *intMap) { m.small = m.small[:2] }},
		{"not cleared", 20, func(m *intMap) { m.large.At(20).Value = 1 }},
		{"should be small", 2, (*intMap).enlarge},
		{"and counts", 20, func(m *intMap) { m.large.index.whole.used++ }},
		{"and counts", 20, func(m *intMap) { m.large.index.whole.resize(1024) }},
		{"slots for", 20, func(m *intMap) { m.large.n-- }},
		{"vacant places", 20, func(m *intMap) { m.large.resizeSole(1024) }},
	} {
		var m intMap
		for key := range c.n {
			m.Put(key)
		}
		require.NoError(t, m.Check())
		c.damage(&m)
		assert.ErrorContains(t, m.Check(), c.want)
	}
}

func TestDegrade(t *testing.T) {
	var sound [100]uint32
	for key := range sound {
		sound[key] = hashOf(key)
	}
	restore := Degrade(0xf0)
	for key, hash := range sound {
		assert.Equal(t, hash&0xf0, hashOf(key))
	}
	restore()
	for key, hash := range sound {
		assert.Equal(t, hash, hashOf(key))
	}
}
