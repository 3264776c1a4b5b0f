package kv_test

import (
	"context"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
)

// withValue runs test on the key v, in memory and over text.
func withValue(t *testing.T, test func(*testing.T, scene, kv.Value[int])) {
	for name, opts := range map[string][]kv.Option{"memory": nil, "text": {kv.WithTextValues()}} {
		runScene(t, name, func(t *testing.T, s scene) { test(t, s, kv.ValueOf[int](s.Store, "v")) }, opts...)
	}
}

// spelled gives a call's error or else its value, as text.
func spelled(n int, err error) string {
	if err != nil {
		return err.Error()
	}
	return strconv.Itoa(n)
}

// A slowSource answers in a second, with the number of the load or with err.
type slowSource struct {
	loads int
	err   error
}

func (src *slowSource) load(ctx context.Context) (int, error) {
	src.loads++
	select {
	case <-time.After(time.Second):
		return src.loads, src.err
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func (src *slowSource) start(ctx context.Context, v kv.Value[int]) <-chan string {
	return inBackground(func() string { return spelled(v.GetOrLoad(ctx, src.load, expire.After(time.Minute))) })
}

func TestConcurrentMissesShareOneLoad(t *testing.T) {
	withValue(t, func(t *testing.T, s scene, v kv.Value[int]) {
		var src slowSource
		crowd := func(want string) {
			results := make(chan string)
			for range 20 {
				go func() { results <- spelled(v.GetOrLoad(t.Context(), src.load, expire.After(time.Minute))) }()
			}
			for range 20 {
				assert.Equal(t, want, <-results)
			}
		}
		src.err = errAbandon
		crowd(errAbandon.Error())
		s.expect("EXISTS v", "0")
		src.err = nil
		crowd("2")
		s.expect("TTL v", "60")
		crowd("2")
		time.Sleep(time.Minute)
		crowd("3")
	})
}

func TestLoadsAreNotSharedAcrossKeysOrStores(t *testing.T) {
	withValue(t, func(t *testing.T, s scene, v kv.Value[int]) {
		slow := new(slowSource).start(t.Context(), v)
		began := time.Now()
		load := func(v kv.Value[int]) {
			assert.Equal(t, "7", spelled(v.GetOrLoad(t.Context(), func(context.Context) (int, error) { return 7, nil })))
			assert.Zero(t, time.Since(began))
		}
		load(kv.ValueOf[int](s.Store, "w"))
		load(v.In(storeFor(t)))
		abandon(t, s.Store, []string{"v"}, false, func(tx kv.Commands) { load(v.In(tx)) })
		assert.Equal(t, "1", <-slow)
	})
}

func TestCancellingALoadEndsOnlyThatCall(t *testing.T) {
	for cancelled, want := range []string{"2", "1"} {
		t.Run([]string{"leader", "follower"}[cancelled], func(t *testing.T) {
			withValue(t, func(t *testing.T, _ scene, v kv.Value[int]) {
				ctx, cancel := context.WithCancel(t.Context())
				contexts := []context.Context{t.Context(), t.Context()}
				contexts[cancelled] = ctx
				var src slowSource
				calls := []<-chan string{src.start(contexts[0], v), src.start(contexts[1], v), src.start(t.Context(), v)}
				cancel()
				assert.Equal(t, context.Canceled.Error(), resultNow(t, calls[cancelled]))
				assert.Equal(t, want, <-calls[1-cancelled])
				assert.Equal(t, want, <-calls[2])
			})
		})
	}
}

func TestFollowerTakesOverFromALoaderThatPanics(t *testing.T) {
	withValue(t, func(t *testing.T, _ scene, v kv.Value[int]) {
		var follower <-chan string
		assert.PanicsWithValue(t, errAbandon, func() {
			_, _ = v.GetOrLoad(t.Context(), func(context.Context) (int, error) {
				follower = new(slowSource).start(t.Context(), v)
				panic(errAbandon)
			})
		})
		assert.Equal(t, "1", <-follower)
	})
}

func TestWriteDuringALoadWins(t *testing.T) {
	withValue(t, func(t *testing.T, _ scene, v kv.Value[int]) {
		var src slowSource
		leader, follower := src.start(t.Context(), v), src.start(t.Context(), v)
		require.NoError(t, v.Set(7))
		assert.Equal(t, []string{"7", "7"}, []string{<-leader, <-follower})
	})
}

func TestUpdateRerunsAfterAnyWrite(t *testing.T) {
	set := func(c kv.Commands, key string) { _ = kv.ValueOf[int](c, key).Set(10) }
	for name, c := range map[string]struct {
		write func(scene)
		want  string
	}{
		"set":    {func(s scene) { set(s.Store, "v") }, "11"},
		"rename": {func(s scene) { set(s.Store, "w"); s.do("RENAME w v") }, "11"},
		"copy":   {func(s scene) { set(s.Store, "w"); s.do("COPY w v REPLACE") }, "11"},
		"flush":  {func(s scene) { s.do("FLUSHDB"); set(s.Store, "v") }, "11"},
		"commit": {func(s scene) { commit(s.t, s.Store, []string{"v"}, func(tx kv.Commands) { set(tx, "v") }) }, "11"},
		"undo":   {func(s scene) { abandon(s.t, s.Store, []string{"v"}, false, func(tx kv.Commands) { set(tx, "v") }) }, "2"},
		"delete": {func(s scene) { s.do("DEL v") }, kv.ErrNotFound.Error()},
		"lapse":  {func(scene) { time.Sleep(time.Minute) }, kv.ErrNotFound.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			withValue(t, func(t *testing.T, s scene, v kv.Value[int]) {
				require.NoError(t, v.Set(1, expire.After(time.Minute)))
				assert.Equal(t, c.want, spelled(v.Update(func(n int) (int, error) {
					if n == 1 {
						c.write(s)
					}
					return n + 1, nil
				})))
				assert.Equal(t, c.want, spelled(v.Get()))
			})
		})
	}
}

func TestUpdateKeepsADeadlineSetMeanwhile(t *testing.T) {
	withValue(t, func(t *testing.T, s scene, v kv.Value[int]) {
		require.NoError(t, v.Set(1, expire.After(time.Minute)))
		assert.Equal(t, "2", spelled(v.Update(func(n int) (int, error) {
			s.do("EXPIRE v 500 GT")
			return n + 1, nil
		})))
		s.expect("TTL v", "500")
	})
}

func TestUpdateThatPanicsChangesNothing(t *testing.T) {
	withValue(t, func(t *testing.T, _ scene, v kv.Value[int]) {
		require.NoError(t, v.Set(1))
		assert.PanicsWithValue(t, errAbandon, func() { _, _ = v.Update(func(int) (int, error) { panic(errAbandon) }) })
		assert.Equal(t, "1", spelled(v.Get()))
	})
}

// meddle waits, and then needs every shard and every key.
func (s scene) meddle() {
	time.Sleep(time.Second)
	s.expect("RPUSH other x; DBSIZE; EXISTS v; DEL other", "1")
}

func TestLoaderAndUpdateMayBlockAndCallTheStore(t *testing.T) {
	withValue(t, func(t *testing.T, s scene, v kv.Value[int]) {
		assert.Equal(t, "1", spelled(v.GetOrLoad(t.Context(), func(ctx context.Context) (int, error) {
			s.meddle()
			return kv.ValueOf[int](s.Store, "w").GetOrLoad(ctx, new(slowSource).load)
		})))
		assert.Equal(t, "2", spelled(v.Update(func(n int) (int, error) {
			s.meddle()
			return n + 1, nil
		})))
	})
}

// A meddler calls onMarshal whenever it is encoded or decoded.
type meddler int

var onMarshal func()

func (m meddler) MarshalText() ([]byte, error) {
	onMarshal()
	return fmt.Append(nil, int(m)), nil
}

func (m *meddler) UnmarshalText(text []byte) error {
	onMarshal()
	n, err := strconv.Atoi(string(text))
	*m = meddler(n)
	return err
}

func TestMarshalersMayBlockAndCallTheStore(t *testing.T) {
	inScene(t, func(t *testing.T, s scene) {
		calls := 0
		onMarshal = func() { calls++; s.meddle() }
		ran := func(_ any, err error) {
			t.Helper()
			assert.NoError(t, err)
			assert.Positive(t, calls)
			calls = 0
		}
		v, list := kv.ValueOf[meddler](s.Store, "v"), kv.ListOf[meddler](s.Store, "list")
		hash, set := kv.HashOf[meddler, meddler](s.Store, "hash"), kv.SetOf[meddler](s.Store, "set")
		board := kv.ZSetOf[meddler](s.Store, "board")
		ran(v.GetOrLoad(t.Context(), func(context.Context) (meddler, error) { return 1, nil }))
		ran(v.Update(func(m meddler) (meddler, error) { return m + 1, nil }))
		ran(v.GetDel())
		ran(list.RPush(1, 2, 3))
		ran(list.Rem(0, 2))
		ran(list.BLPop(t.Context()))
		ran(hash.Set(1, 2))
		ran(hash.GetAll())
		ran(set.Add(1))
		ran(set.Pop())
		ran(board.Add(1, 1))
		ran(board.BPopMin(t.Context()))
	}, kv.WithTextValues())
}
