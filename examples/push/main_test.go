package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

func TestMessagesArriveBetweenPings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		require.NoError(t, run(&out))
		assert.Equal(t, `ada, on a blocking pop: ["kick-off" "goal" "full time"]
bob, in a select:       ["kick-off" "goal" "ping" "full time" "ping"]
eve, back from lunch:   ["kick-off" "goal" "full time"]
`, out.String())
	})
}

func TestEveryoneGetsEachMessageOnceInOneOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		defer s.Close()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var ada, bob, eve, want []string
		var wg sync.WaitGroup
		subscribe := func(read func(context.Context, *kv.Store, string, func(string)) error, inbox string, got *[]string) {
			wg.Go(func() {
				err := read(ctx, s, inbox, func(m string) { *got = append(*got, m) })
				assert.ErrorIs(t, err, context.Canceled)
			})
		}
		subscribe(receive, "ada", &ada)
		subscribe(stream, "bob", &bob)
		for publisher := range 4 {
			var messages []string
			for i := range 80 {
				messages = append(messages, fmt.Sprintf("%d:%02d", publisher, i))
			}
			want = append(want, messages...)
			wg.Go(func() {
				for _, m := range messages {
					assert.NoError(t, publish(s, m, "ada", "bob", "eve"))
				}
			})
		}
		synctest.Wait()
		subscribe(stream, "eve", &eve) // a backlog of several batches
		synctest.Wait()
		cancel()
		wg.Wait()

		assert.Equal(t, ada, bob)
		assert.Equal(t, ada, eve)
		slices.SortStableFunc(ada, func(a, b string) int { return strings.Compare(a[:1], b[:1]) })
		assert.Equal(t, want, ada, "each publisher's messages, in its own order")
	})
}

func TestStreamEndsWithTheStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := kv.New()
		done := make(chan error)
		go func() { done <- stream(t.Context(), s, "ada", func(string) {}) }()
		synctest.Wait()
		require.NoError(t, s.Close())
		assert.ErrorIs(t, <-done, kv.ErrClosed)
	})
}
