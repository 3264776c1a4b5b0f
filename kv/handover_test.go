package kv_test

import (
	"context"
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/kv"
)

// A push of one element to a key on which a pop sleeps hands it over. Nobody may be able to tell.

func TestSinglePushesServeSleepersInOrder(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		first, twoKeys, mover, last := s.start("BLPOP q 60"), s.start("BLPOP p q 60"), s.start("BLMOVE q r LEFT LEFT 60"), s.start("BRPOP q 60")
		watch := s.watch(t.Context(), "q")
		s.expect("RPUSHX q none", "0")
		s.expect("RPUSH q a", "1")
		assert.Equal(t, "signal", heard(watch))
		s.do("RPUSH q b; RPUSH q c; RPUSH q d")
		assert.Equal(t, `["q" "a"]`, resultNow(t, first))
		assert.Equal(t, `["q" "b"]`, resultNow(t, twoKeys))
		assert.Equal(t, `"c"`, resultNow(t, mover))
		assert.Equal(t, `["q" "d"]`, resultNow(t, last))
		s.expect("DEL q r", "1")
		assert.Zero(t, s.Stats().Waiters)
		assert.Zero(t, s.Stats().Bytes)
	})
}

func TestAPopCancelledBeforeThePushTakesNothing(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		for range 100 {
			ctx, cancel := context.WithCancel(t.Context())
			popped := inBackground(func() error { return failure(kv.ListOf[string](s.Store, "q").BLPop(ctx)) })
			cancel()
			s.do("RPUSH q a")
			assert.ErrorIs(t, <-popped, context.Canceled)
			s.expect("LPOP q", `"a"`)
		}
	})
}

func TestASleeperOfAnotherTypeLeavesTheElement(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		numbers := kv.ListOf[int](s.Store, "q")
		for range 2 { // the second time, with a waiter that was last used for a string
			popped := inBackground(func() error { return failure(numbers.BLPop(t.Context())) })
			s.do("RPUSH q a")
			assert.ErrorIs(t, resultNow(t, popped), kv.ErrWrongType)
			s.expect("LPOP q", `"a"`)

			text := s.start("BLPOP q 60")
			s.do("RPUSH q b")
			assert.Equal(t, `["q" "b"]`, resultNow(t, text))
		}
	})
}

func TestAnElementHandedOverIsNotKeptAlive(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		q := kv.ListOf[*int](s.Store, "q")
		popped := inBackground(func() weak.Pointer[int] { return weak.Make(sure(q.BLPop(t.Context()))) })
		sure(q.RPush(&new([4]int)[0]))
		element := resultNow(t, popped)
		runtime.GC()
		assert.Nil(t, element.Value())
	})
}

func TestAnElementHandedOverNeedsNoSync(t *testing.T) {
	runDurable(t, func(t *testing.T, d *durableStore) {
		popped := inBackground(func() string { return sure(kv.ListOf[string](d.Store, "q").BLPop(t.Context())) })
		resume := d.stallSyncs()
		assert.Equal(t, 1, sure(d.RPush("q", "a")))
		assert.Equal(t, "a", resultNow(t, popped))
		resume()
		d.reopenAfter(0)
		assert.Zero(t, sure(d.DBSize()))
	})
}
