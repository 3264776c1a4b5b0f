package kv_test

import (
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

var soakFor = flag.Duration("soak", 2*time.Second, "how long TestSoak runs")

const (
	soakCap   = 256 << 10
	soakSteps = 60 // that a worker takes in a round
)

// A soaker is one goroutine's work. Apart from the generator's pool it never uses a name twice, so
// whatever a store keeps by name adds up.
type soaker struct {
	t     *testing.T
	s     *kv.Store
	calls *kvtest.Generator
}

func (w soaker) step() {
	name := func() string { return "a name that is used once:" + strconv.Itoa(rand.Int()) }
	call := w.calls.Next()
	_, _ = call.Do(w.s)

	w.check(w.s.Set(name(), padding[:rand.IntN(4000)], forAnHour))
	w.check(kv.ValueOf[*customer](w.s, name()).Set(newCustomer("ada"), expire.After(1+rand.N(5*time.Millisecond))))

	keys := append(w.calls.Keys(), name())
	assert.ErrorIs(w.t, w.s.Atomic(keys, func(tx kv.Commands) error {
		_, _ = call.Do(tx)
		w.check(failure(tx.SAdd(keys[len(keys)-1], "member")))
		return errAbandon
	}), errAbandon)

	ctx, cancel := context.WithCancel(w.t.Context())
	queue := name()
	changed := w.s.Watch(ctx, queue)
	var waiter sync.WaitGroup
	waiter.Go(func() { _, _, _ = w.s.BLPop(ctx, queue, name()) })
	if runtime.Gosched(); rand.IntN(2) == 0 {
		w.check(failure(w.s.RPush(queue, "job")))
	}
	cancel()
	waiter.Wait()
	for range changed {
	}
	sure(w.s.Del(queue))
}

func (w soaker) check(err error) {
	if !errors.Is(err, kv.ErrFull) {
		assert.NoError(w.t, err)
	}
}

// soakRound has the workers take their steps together, and then empties their stores.
func soakRound(t *testing.T, workers []soaker) {
	var wg sync.WaitGroup
	for _, w := range workers {
		wg.Go(func() {
			for range soakSteps {
				w.step()
			}
		})
	}
	wg.Wait()
	for _, w := range workers {
		sure(w.s.Del(append(sure(w.s.Keys("*")), "none")...)) // FlushDB would also clear what has leaked
		require.EventuallyWithT(t, func(t *assert.CollectT) { // a lapsed key takes bytes until it is swept
			stats := w.s.Stats()
			assert.Equal(t, []int{0, 0, 0, 0}, []int{stats.Keys, stats.Expiring, stats.Waiters, int(stats.Bytes)})
		}, time.Minute, time.Millisecond)
	}
	require.False(t, t.Failed())
}

func TestSoak(t *testing.T) {
	const journalBuffers = 8 << 20 // the most that it keeps; they grow in a few steps
	capped := []kv.Option{kv.WithMaxMemory(soakCap, kv.EvictExpiring), kv.WithOnRemove(func(kv.Removal) {})}
	t.Run("memory", func(t *testing.T) { soak(t, 2*heapSlack, storeFor(t, capped...), storeFor(t)) })
	t.Run("disk", func(t *testing.T) { soak(t, heapSlack+journalBuffers, lazyStoreIn(t, t.TempDir(), capped...)) })
}

// soak works on stores, of which the first has a cap, for half of the test's time.
func soak(t *testing.T, slack int, stores ...*kv.Store) {
	var workers []soaker
	for _, s := range stores {
		for _, handles := range []bool{false, false, true} {
			g := kvtest.NewGenerator(rand.Uint64(), kvtest.Options{Handles: handles, Without: kvtest.Blocks})
			workers = append(workers, soaker{t, s, g})
		}
	}

	// The least of each period leaves out a compaction or a delivery that is under way.
	const periods, leastRounds = 4, 3
	var heap, goroutines [periods]int
	for i := range periods {
		heap[i], goroutines[i] = math.MaxInt, math.MaxInt
		for n, end := 0, time.Now().Add(*soakFor/2/periods); n < leastRounds || time.Now().Before(end); n++ {
			soakRound(t, workers)
			heap[i], goroutines[i] = min(heap[i], liveHeap()), min(goroutines[i], runtime.NumGoroutine())
		}
	}
	t.Logf("heap %v, goroutines %v, %+v", heap, goroutines, stores[0].Stats())
	assert.Less(t, heap[periods-1], heap[1]+slack)                // the first period warms up
	assert.LessOrEqual(t, goroutines[periods-1], goroutines[0]+2) // a sync and a compaction may be under way
	assert.Positive(t, stores[0].Stats().Evicted)
	assert.Positive(t, stores[0].Stats().Expired)
}
