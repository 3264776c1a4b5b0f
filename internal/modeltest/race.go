package modeltest

import (
	"runtime/debug"
	"slices"
	"testing"
)

// SkipUnderRace spares the race detector a measurement on one goroutine, which it slows or distorts.
func SkipUnderRace(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("it measures on one goroutine, and runs without -race")
	}
}
