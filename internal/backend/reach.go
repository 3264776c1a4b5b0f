package backend

import (
	"context"

	"github.com/quintet/quintet/internal/keyspace"
)

// An Eval runs a Lua script on one key, at most once, and returns the integers that it answers.
type Eval func(ctx context.Context, key string, args ...string) ([]int64, error)

// These let a recipe reach below the commands, with no exported door and without linking
// a client that the program does not use. Each gives nil for a back end of any other type,
// a wrapper included.
var (
	// SpaceOf returns the keys of a *kv.Store. Package kv sets it.
	SpaceOf func(c any) *keyspace.Space
	// EvalOf prepares a script, under a name for errors, for a *remote.Client. Package remote sets it.
	EvalOf = func(c any, name, script string) Eval { return nil }
)

// OpenOn is kv.Open with a journal.FS as its first argument, for tests. Package kv sets it. Exporting
// it from a test file instead would make every test helper compile twice.
var OpenOn any
