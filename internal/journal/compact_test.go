package journal

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWritersAreSlowedOnlyWhileCompactionIsFarBehind(t *testing.T) {
	const live = 1000
	synctest.Test(t, func(t *testing.T) {
		l := &Log{cfg: Config{Live: func() int64 { return live }}, compacting: true}
		slowed := func(stored int64) bool {
			start := time.Now()
			l.stored = stored
			l.Review()
			require.NoError(t, l.Wait(0))
			return time.Since(start) > 0
		}
		assert.True(t, slowed(maxWaste+6*live+1))
		assert.False(t, slowed(maxWaste+6*live))
	})
}
