package kvtest

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

var inAnHour = expire.After(time.Hour)

func testValue[T any](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, z := s.all()
	v := kv.ValueOf[T](c, mainKey)
	fails(t, kv.ErrNotFound)(v.Get())
	fails(t, kv.ErrNotFound)(v.GetDel())
	fails(t, kv.ErrNotFound)(v.GetEx(inAnHour))
	givesNothing(t)(kv.MGetOf[T](c, mainKey))

	gives(t, true)(v.SetNX(w, inAnHour))
	gives(t, false)(v.SetNX(x))
	gives(t, w)(v.Get())
	givesAbout(t, time.Hour)(v.TTL())

	require.NoError(t, v.Set(x, expire.Keep))
	givesAbout(t, time.Hour)(v.TTL())
	gives(t, x)(v.GetEx(expire.After(2 * time.Hour)))
	givesAbout(t, 2*time.Hour)(v.TTL())
	require.NoError(t, v.Set(y))
	gives(t, noDeadline)(v.TTL())

	assert.ErrorIs(t, v.Set(z, expire.After(0)), kv.ErrInvalid)
	assert.ErrorIs(t, v.Set(z, inAnHour, expire.Keep), kv.ErrInvalid)

	gives(t, 1)(c.RPush(otherKey, "Set replaces any kind"))
	gives(t, map[string]T{mainKey: y})(kv.MGetOf[T](c, mainKey, otherKey))
	require.NoError(t, kv.ValueOf[T](c, otherKey).Set(z))
	gives(t, map[string]T{mainKey: y, otherKey: z})(kv.MGetOf[T](c, mainKey, missingKey, otherKey))

	gives(t, y)(v.GetDel())
	gives(t, 0)(c.Exists(mainKey))
}

func testValueUpdate[T any](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, y, _ := s.all()
	v := kv.ValueOf[T](c, mainKey)
	fails(t, kv.ErrNotFound)(v.Update(func(T) (T, error) { return w, nil }))
	gives(t, 0)(c.Exists(mainKey))

	require.NoError(t, v.Set(w, inAnHour))
	gives(t, x)(v.Update(func(old T) (T, error) {
		assert.Equal(t, w, old)
		return x, nil
	}))
	fails(t, errCallback)(v.Update(func(T) (T, error) { return y, errCallback }))
	gives(t, x)(v.Get())
	givesAbout(t, time.Hour)(v.TTL())
}

func testValueGetOrLoad[T any](t *testing.T, c kv.Commands, s samples[T]) {
	w, x, _, _ := s.all()
	v := kv.ValueOf[T](c, mainKey)
	fails(t, errCallback)(v.GetOrLoad(patient(t), func(context.Context) (T, error) { return x, errCallback }))
	gives(t, 0)(c.Exists(mainKey))

	gives(t, w)(v.GetOrLoad(patient(t), loads(w), inAnHour))
	gives(t, w)(v.GetOrLoad(patient(t), loads(x)))
	gives(t, w)(v.Get())
	givesAbout(t, time.Hour)(v.TTL())
}

func loads[T any](value T) func(context.Context) (T, error) {
	return func(context.Context) (T, error) { return value, nil }
}

const goroutines = 4

func concurrently(fn func()) {
	var wg sync.WaitGroup
	for range goroutines {
		wg.Go(fn)
	}
	wg.Wait()
}

func testConcurrentUpdates(t *testing.T, c kv.Commands) {
	const updates = 25
	v := kv.ValueOf[job](c, mainKey)
	require.NoError(t, v.Set(jobOf(0)))
	concurrently(func() {
		for range updates {
			assert.NoError(t, errOf(v.Update(func(old job) (job, error) { return jobOf(old.ID + 1), nil })))
		}
	})
	gives(t, jobOf(goroutines*updates))(v.Get())
}

func testConcurrentLoads(t *testing.T, c kv.Commands) {
	var calls atomic.Int64
	concurrently(func() {
		gives(t, jobOf(1))(kv.ValueOf[job](c, mainKey).GetOrLoad(patient(t), func(context.Context) (job, error) {
			time.Sleep(moment)
			return jobOf(int(calls.Add(1))), nil
		}))
	})
	assert.EqualValues(t, 1, calls.Load())
}

func testCounter(t *testing.T, c kv.Commands) {
	n := kv.CounterOf(c, mainKey)
	takes := func(amount, wantLeft int64, wantOK bool) {
		t.Helper()
		left, ok, err := n.Take(amount)
		gives(t, wantLeft)(left, err)
		assert.Equal(t, wantOK, ok)
	}
	gives(t, int64(0))(n.Get())
	takes(1, 0, false)
	gives(t, 0)(c.Exists(mainKey))

	gives(t, int64(5))(n.IncrBy(5, inAnHour))
	gives(t, int64(3))(n.IncrBy(-2, expire.After(2*time.Hour)))
	gives(t, int64(4))(c.Incr(mainKey))
	gives(t, int64(4))(n.Get())
	takes(5, 4, false)
	takes(4, 0, true)
	givesAbout(t, time.Hour)(n.TTL())

	require.NoError(t, n.Set(math.MaxInt64))
	gives(t, noDeadline)(n.TTL())
	fails(t, kv.ErrOverflow)(n.IncrBy(1))
	takes(1, math.MaxInt64-1, true)
	gives(t, "9223372036854775806")(c.Get(mainKey))
	require.NoError(t, n.Set(-1, inAnHour))
	givesAbout(t, time.Hour)(n.TTL())

	require.NoError(t, c.Set(mainKey, "many"))
	fails(t, kv.ErrNotNumber)(n.Get())
	fails(t, kv.ErrNotNumber)(n.IncrBy(1))
}
