// Package callertest_test calls a store as most programs do, with no typed handle.
//
// The compiler knows what a generic function keeps only in a package that instantiates it. The tests
// of kv instantiate them all, so they cannot see arguments that escape in other packages.
package callertest_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

func TestVariadicArgumentsStayOnTheStack(t *testing.T) {
	s := kv.New()
	defer s.Close()
	ctx, hour := context.Background(), expire.After(time.Hour)
	for name, call := range map[string]func(){
		"Set":      func() { _ = s.Set("s", "v", hour) },
		"SetNX":    func() { _, _ = s.SetNX("s", "v", hour) },
		"SetXX":    func() { _, _ = s.SetXX("s", "v", hour) },
		"Incr":     func() { _, _ = s.Incr("n", hour) },
		"Counter":  func() { _ = kv.CounterOf(s, "n").Set(1, hour) },
		"Del":      func() { _, _ = s.Del("none") },
		"HDel":     func() { _, _ = s.HDel("none", "f") },
		"SAdd":     func() { _, _ = s.SAdd("set", "m") },
		"SRem":     func() { _, _ = s.SRem("none", "m") },
		"ZAddMany": func() { _, _ = s.ZAddMany("z", kv.Z{Member: "m"}) },
		"ZRem":     func() { _, _ = s.ZRem("none", "m") },
		"LPushX":   func() { _, _ = s.LPushX("none", "v") },
		"RPushX":   func() { _, _ = s.RPushX("none", "v") },
		"LPush":    func() { _, _ = s.LPush("l", "v"); _, _, _ = s.BRPop(ctx, "l") },
		"RPush":    func() { _, _ = s.RPush("l", "v"); _, _, _ = s.BLPop(ctx, "l") },
	} {
		assert.Zero(t, testing.AllocsPerRun(100, call), name)
	}
}
