package main

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestAMonitorIsToldOfChangesToItsDeviceOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		ctx, stop := context.WithCancel(t.Context())
		seen, done := make(chan state, 10), make(chan error)
		go func() { done <- monitor(ctx, s, "a", func(now state) { seen <- now }) }()
		require.Empty(t, <-seen)

		require.NoError(t, report(s, "b", state{"fault": "1"}))
		synctest.Wait()
		require.Empty(t, seen)

		require.NoError(t, report(s, "a", state{"fault": "2"}))
		require.Equal(t, state{"fault": "2"}, <-seen)

		require.NoError(t, report(s, "a", state{"fault": "2"}))
		synctest.Wait()
		require.Empty(t, seen, "nothing changed")
		stop()
		require.NoError(t, <-done)
	})
}

func TestPartialUpdatesKeepTheOtherFields(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		require.Equal(t, `pump-9 is running at 21°C, fault code 0
pump-9 is running at 64°C, fault code 0
pump-9 is running at 97°C, fault code 3
pump-9 is stopped at 97°C, fault code 3
`, out.String())
	})
}
