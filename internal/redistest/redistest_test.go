package redistest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/redistest"
)

func TestRestartKeepsAddressAndFiles(t *testing.T) {
	s := redistest.Start(t, "--appendonly", "yes")
	require.NoError(t, s.Client(t).Set(t.Context(), "k", "v", 0).Err())
	require.NoError(t, s.Restart())
	assert.Equal(t, "v", s.Client(t).Get(t.Context(), "k").Val())
}

func TestLaunchSaysWhyItFailed(t *testing.T) {
	redistest.Start(t)
	_, err := redistest.Launch(t.TempDir(), "--no-such-option", "1")
	assert.ErrorContains(t, err, "no-such-option")

	t.Setenv("QUINTET_REDIS_SERVER", "no-such-program")
	_, err = redistest.Launch(t.TempDir())
	assert.ErrorContains(t, err, "QUINTET_REDIS_SERVER")
}
