package kv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// storeFor returns a store in memory that is closed when t ends.
func storeFor(t *testing.T, opts ...kv.Option) *kv.Store {
	s := kv.New(opts...)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func storeBackend(opts ...kv.Option) kvtest.Backend {
	return kvtest.Backend{New: func(t *testing.T) kv.Commands { return storeFor(t, opts...) }, FakeClock: true}
}

func atomicBackend(opts ...kv.Option) kvtest.Backend {
	b := storeBackend(opts...)
	b.Atomic = true
	return b
}

func TestRecordedAnswers(t *testing.T) {
	t.Run("memory", func(t *testing.T) { kvtest.RunCases(t, storeBackend()) })
	t.Run("text", func(t *testing.T) { kvtest.RunCases(t, storeBackend(kv.WithTextValues())) })
	t.Run("atomic", func(t *testing.T) { kvtest.RunCases(t, atomicBackend()) })
}
