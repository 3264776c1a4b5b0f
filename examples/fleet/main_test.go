package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/redistest"
)

const instances = 3

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("FLEET_INSTANCE") != "" {
		main()
		return
	}
	m.Run()
}

// requireEachOrderOnce checks that no ID repeats, no order is lost and no update of the takings is.
func requireEachOrderOnce(t *testing.T, out string) {
	require.Equal(t, instances*ordersEach, strings.Count(out, "\n"), out)
	for n := 1; n <= instances*ordersEach; n++ {
		require.Contains(t, out, fmt.Sprintf("order %d;", n))
		require.Contains(t, out, fmt.Sprintf("takings are %d\n", n*250))
	}
}

// The bucket allows two charges at once, and then one every 50 ms.
const leastTime = (instances*ordersEach - 2) * 50 * time.Millisecond

func TestEmbedded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		start := time.Now()
		require.NoError(t, run("", log.New(&out, "", 0)))
		requireEachOrderOnce(t, out.String())
		require.Equal(t, leastTime, time.Since(start))
	})
}

func TestSeveralProcessesOnRedis(t *testing.T) {
	url := redistest.Start(t).URL()
	var (
		cmds [instances]*exec.Cmd
		outs [instances]strings.Builder
	)
	for i := range cmds {
		cmds[i] = exec.CommandContext(t.Context(), os.Args[0], "-redis", url)
		cmds[i].Env = append(os.Environ(), "FLEET_INSTANCE=1")
		cmds[i].Stdout, cmds[i].Stderr = &outs[i], os.Stderr
		require.NoError(t, cmds[i].Start())
	}
	all := ""
	for i, cmd := range cmds {
		require.NoError(t, cmd.Wait())
		all += outs[i].String()
	}
	requireEachOrderOnce(t, all)
}
