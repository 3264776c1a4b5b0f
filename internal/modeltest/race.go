package modeltest

import (
	"runtime/debug"
	"slices"
	"testing"
)

// SkipUnderRace spares the race detector long work on one goroutine, which it would only slow or distort.
func SkipUnderRace(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("it works on one goroutine, and runs without -race")
	}
}
