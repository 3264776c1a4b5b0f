package recipetest_test

import (
	"testing"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
)

// Each recipe's own package runs its part on a fake clock.
func TestOnARealClock(t *testing.T) {
	recipetest.Run(t, kvtest.Backend{New: func(t *testing.T) kv.Commands { return recipetest.Store(t) }})
}
