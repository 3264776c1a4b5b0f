package backend

import (
	"context"

	"github.com/quintet/quintet/internal/keyspace"
)

// An Eval runs a Lua script on one key, and returns the integers that it answers as text.
// A script runs at most once a call.
type Eval func(ctx context.Context, script, key string, args ...string) ([]int64, error)

// These let a recipe reach below the commands, with no exported door and without linking
// a client that the program does not use. Each gives nil for a back end of any other type,
// a wrapper included.
var (
	// SpaceOf returns the keys of a *kv.Store. Package kv sets it.
	SpaceOf func(c any) *keyspace.Space
	// EvalOf returns the script runner of a *remote.Client. Package remote sets it.
	EvalOf = func(any) Eval { return nil }
)

// The cap never evicts a key whose name starts with LimitPrefix, or whose value starts
// with LockPrefix.
const (
	LimitPrefix = "quintet:limit:"
	LockPrefix  = "quintet:lock:"
)
