package keyspace

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestEveryoneLeavesTheLinesTheyJoin(t *testing.T) {
	uses := []func(ctx context.Context, s *Space, keys []string) error{
		func(_ context.Context, s *Space, keys []string) error {
			return s.Atomic(keys, func(*Space) error { time.Sleep(3 * time.Millisecond); return nil })
		},
		func(_ context.Context, s *Space, keys []string) (err error) {
			c := s.Write("TEST", "")
			defer c.End(&err)
			return c.Lock(keys...)
		},
		func(ctx context.Context, s *Space, keys []string) (err error) {
			c := s.Write("TEST", "")
			defer c.End(&err)
			return c.Await(ctx, List, keys, len(keys))
		},
		func(ctx context.Context, s *Space, keys []string) error { s.Watch(ctx, keys); return nil },
		func(_ context.Context, s *Space, _ []string) error { return s.Flush() },
	}
	inBubble(t, func(t *testing.T, s *Space) {
		var wg sync.WaitGroup
		for worker := range uint64(8) {
			wg.Go(func() {
				r := rand.New(rand.NewPCG(2, worker))
				for range 500 {
					keys := make([]string, 1+r.IntN(6))
					for i := range keys {
						keys[i] = string(rune('a' + r.IntN(8)))
					}
					ctx, cancel := context.WithTimeout(t.Context(), time.Duration(r.IntN(10))*time.Millisecond)
					if err := uses[r.IntN(len(uses))](ctx, s, keys); err != nil {
						assert.ErrorIs(t, err, context.DeadlineExceeded)
					}
					cancel()
				}
			})
		}
		wg.Wait()
		synctest.Wait()
		assert.Zero(t, s.wide)
		for sh := range s.each(s.all()) {
			assert.Zero(t, [...]int{
				int(sh.claimed), int(sh.watched), sh.claims.byName.Len(), sh.watchers.byName.Len(),
				sh.waiters[0].byName.Len(), sh.waiters[1].byName.Len(),
			})
		}
	})
}

func started() *Space {
	s := New(Config{})
	s.Start(nil)
	return s
}
