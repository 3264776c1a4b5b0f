package remote_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
)

func backendAt(t *testing.T, url string) kvtest.Backend {
	c := dial(t, url)
	return kvtest.Backend{New: func(t *testing.T) kv.Commands {
		require.NoError(t, c.FlushDB())
		return c
	}}
}

func TestRecordedAnswers(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{"2", "3"} {
		parallel(t, "RESP"+protocol, func(t *testing.T) {
			kvtest.RunCases(t, backendAt(t, redistest.Start(t).URL()+"?protocol="+protocol))
		})
	}
}

func TestHandles(t *testing.T) {
	onServerAndCluster(t, func(t *testing.T, url string) {
		b := backendAt(t, url)
		kvtest.RunHandles(t, b)
		kvtest.RunTextHandles(t, b)
	})
}

func TestRecipes(t *testing.T) {
	onServerAndCluster(t, func(t *testing.T, url string) { recipetest.Run(t, backendAt(t, url)) })
}
