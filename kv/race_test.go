package kv_test

import (
	"runtime/debug"
	"slices"
	"testing"
)

// skipUnderRace spares the race detector a long measurement on one goroutine.
func skipUnderRace(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("it measures on one goroutine, and runs without -race")
	}
}
