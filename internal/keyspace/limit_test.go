package keyspace

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
)

// If small writes could take that room, a steady stream of them would starve a large one.
func TestRoomIsKeptForTheWriteThatMadeIt(t *testing.T) {
	const limit = 64 << 10
	s := New(Config{Cap: limit, Evicts: true})
	s.Start(nil)
	defer s.Close()
	put := func(key string) (err error) {
		c := s.Write("SET", key)
		defer c.End(&err)
		require.NoError(t, c.Open())
		require.NoError(t, c.ReserveFor(0))
		c.Put(Int(1), c.Resolve(expire.After(time.Hour)))
		return nil
	}
	for i := range 2000 {
		if require.NoError(t, put(strconv.Itoa(i))); i == 1000 {
			taken, err := s.makeRoom(limit/2, nil)
			require.NoError(t, err)
			assert.EqualValues(t, limit/2, taken)
		}
	}
	assert.LessOrEqual(t, s.Stats().Bytes, int64(limit/2))
}
