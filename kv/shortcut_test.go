package kv_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

// Get and Set take shortcuts on a plain store, and the long way in a transaction.
func TestShortcutsAnswerAsTheLongWayDoes(t *testing.T) {
	key := strings.Repeat("long:", 10)
	type step func(kv.Commands) string
	steps := []step{
		func(c kv.Commands) string { return fmt.Sprint(c.Del(key)) },
		func(c kv.Commands) string { return fmt.Sprint(c.Incr(key)) },
		func(c kv.Commands) string { return fmt.Sprint(c.Append(key, "1")) },
		func(c kv.Commands) string { return fmt.Sprint(c.SAdd(key, "m")) },
		func(c kv.Commands) string { return fmt.Sprint(c.Get(key)) },
		func(c kv.Commands) string { return fmt.Sprint(c.SCard(key)) },
		func(c kv.Commands) string { return fmt.Sprint(kv.ValueOf[int](c, key).Get()) },
		func(c kv.Commands) string { return fmt.Sprint(kv.ValueOf[any](c, key).Get()) },
	}
	for _, exp := range [][]expire.Rule{nil, {expire.After(time.Hour)}, {expire.After(0)}, {expire.Keep}, {expire.After(1), expire.Keep}} {
		steps = append(steps,
			func(c kv.Commands) string { return fmt.Sprint(c.Set(key, "7", exp...)) },
			func(c kv.Commands) string { return fmt.Sprint(kv.ValueOf[int](c, key).Set(len(exp), exp...)) },
			func(c kv.Commands) string { return fmt.Sprint(kv.ValueOf[any](c, key).Set("7", exp...)) },
		)
	}
	synctest.Test(t, func(t *testing.T) {
		short, long := storeFor(t), storeFor(t)
		for i, first := range steps {
			for j, second := range steps {
				for _, do := range []step{first, second, func(c kv.Commands) string { return fmt.Sprint(c.TTL(key)) }} {
					commit(t, long, []string{key}, func(tx kv.Commands) { assert.Equal(t, do(tx), do(short), "steps %d and %d", i, j) })
					want, got := long.Stats(), short.Stats()
					if want.Keys > 0 {
						want.Bytes = got.Bytes // a read outside a transaction may change a string's form
					}
					assert.Equal(t, want, got, "steps %d and %d", i, j)
				}
				time.Sleep(time.Minute)
			}
		}
	})
}
