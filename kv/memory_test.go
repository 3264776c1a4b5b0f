package kv_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/kv"
)

// heapSlack is how far the heap may be from where it started.
const heapSlack = 128 << 10

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools let go on the second cycle
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// heapGrowth returns how many more bytes are live after work than before it.
func heapGrowth(work func()) int {
	before := liveHeap()
	work()
	return liveHeap() - before
}

func TestMemoryReturnsWhenAllButTenAreDeleted(t *testing.T) {
	modeltest.SkipUnderRace(t)
	for _, c := range append(collections, keyContainer) {
		t.Run(c.name, func(t *testing.T) {
			s := storeFor(t)
			modeltest.MemoryReturns(t, func(i int) { c.add(s, strconv.Itoa(i)) }, func(i int) { c.remove(s, strconv.Itoa(i)) })
		})
	}
}

func TestMemoryReturnsAfterARemovalInBulk(t *testing.T) {
	modeltest.SkipUnderRace(t)
	const size = 30_000
	for _, test := range []struct {
		container
		lines []string
	}{
		{keyContainer, []string{"FLUSHDB"}},
		{hashContainer, []string{"DEL k", "SET k v", "PEXPIRE k 1"}},
		{listContainer, []string{"LTRIM k 0 9", "LTRIM k 1 0", "LPOP k 29990", "RPOP k 30000"}},
		{setContainer, []string{"SPOP k 29990", "SPOP k 30000", "SINTERSTORE k k none"}},
		{zsetContainer, []string{"ZPOPMIN k 29990", "ZREMRANGEBYRANK k 5 -5", "ZREMRANGEBYSCORE k 2 inf", "ZPOPMAX k 30000"}},
	} {
		for _, line := range test.lines {
			runFake(t, test.name+"/"+line, func(t *testing.T, s *kv.Store) {
				assert.Less(t, heapGrowth(func() {
					test.fill(s, numbered(0, size))
					sure(mustParse(t, line).Do(s))
					time.Sleep(time.Second)
				}), heapSlack)
			})
		}
	}
}

func TestMemoryReturnsWithinASecondOfTheDeadline(t *testing.T) {
	modeltest.SkipUnderRace(t)
	const ttl = time.Minute
	for name, write := range map[string]func(t *testing.T, s *kv.Store, key string){
		"set": func(_ *testing.T, s *kv.Store, key string) { sure(s.SetNX(key, "v", expire.After(ttl))) },
		"brought forward": func(_ *testing.T, s *kv.Store, key string) {
			sure(s.SetNX(key, "v", expire.After(time.Hour)))
			sure(s.Expire(key, ttl))
		},
		"put off": func(_ *testing.T, s *kv.Store, key string) {
			sure(s.SetNX(key, "v", expire.After(time.Second)))
			sure(s.Expire(key, ttl))
		},
		"renamed": func(_ *testing.T, s *kv.Store, key string) {
			sure(s.SetNX("k", "v", expire.After(ttl)))
			sure(s.RenameNX("k", key))
		},
		"copied": func(_ *testing.T, s *kv.Store, key string) {
			sure(s.SetNX("k", "v", expire.After(ttl)))
			sure(s.Copy("k", key, false))
		},
		"committed": func(t *testing.T, s *kv.Store, key string) {
			commit(t, s, []string{key}, func(tx kv.Commands) { sure(tx.SAdd(key, "m")); sure(tx.Expire(key, ttl)) })
		},
	} {
		runFake(t, name, func(t *testing.T, s *kv.Store) {
			assert.Less(t, heapGrowth(func() {
				for _, key := range numbered(0, 20_000) {
					write(t, s, key)
				}
				time.Sleep(ttl + time.Second)
			}), heapSlack)
		})
	}
}

type payload [64]byte

// payloads makes values, and counts those that something still holds.
type payloads []weak.Pointer[payload]

func (p *payloads) next() *payload {
	v := new(payload)
	*p = append(*p, weak.Make(v))
	return v
}

func (p *payloads) held() (n int) {
	runtime.GC()
	for _, w := range *p {
		if w.Value() != nil {
			n++
		}
	}
	return n
}

func TestAStreamOfUnreadKeysIsHeldOnlyWhileItLives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, values := storeFor(t), new(payloads)
		for i, key := range numbered(1, 6000) {
			require.NoError(t, kv.ValueOf[*payload](s, key).Set(values.next(), expire.After(time.Second)))
			if time.Sleep(10 * time.Millisecond); i%499 == 498 {
				require.InDelta(t, 100, values.held(), 10, "after %d keys", i)
			}
		}
	})
}

func TestRemovedElementsAreLetGo(t *testing.T) {
	for _, left := range []int{0, 1} {
		s, values := storeFor(t), new(payloads)
		l, set, h := kv.ListOf[*payload](s, "l"), kv.SetOf[*payload](s, "s"), kv.HashOf[int, *payload](s, "h")
		for i := range 20 {
			sure(l.RPush(values.next()))
			sure(set.Add(values.next()))
			sure(h.Set(i, values.next()))
		}
		for i := range 20 - left {
			sure(l.LPop())
			sure(set.Pop())
			sure(h.Rem(i))
		}
		assert.Equal(t, 3*left, values.held())
	}
}

func TestRefreshingADeadlineKeepsMemoryFlat(t *testing.T) {
	modeltest.SkipUnderRace(t)
	for name, refresh := range map[string]func(s *kv.Store, i time.Duration){
		"later":   func(s *kv.Store, i time.Duration) { sure(s.Expire("k", time.Hour+i*time.Second)) },
		"earlier": func(s *kv.Store, i time.Duration) { sure(s.GetEx("k", expire.After(1000*time.Hour-i*time.Second))) },
		"off and on": func(s *kv.Store, i time.Duration) {
			sure(s.Persist("k"))
			sure(s.SetXX("k", "v", expire.After(time.Hour+i*time.Second)))
		},
		"deleted and set": func(s *kv.Store, i time.Duration) {
			sure(s.Del("k"))
			sure(s.SetNX("k", "v", expire.After(time.Hour+i*time.Second)))
		},
	} {
		runFake(t, name, func(t *testing.T, s *kv.Store) {
			require.NoError(t, s.Set("k", "v"))
			assert.Less(t, heapGrowth(func() {
				for i := range time.Duration(250_000) {
					refresh(s, i)
				}
			}), heapSlack)
		})
	}
}

func TestAKeyPinsNoLargerBuffer(t *testing.T) {
	for name, insert := range map[string]func(s *kv.Store, key string){
		"Set":   func(s *kv.Store, key string) { sure(s.SetNX(key, "v", expire.After(time.Hour))) },
		"MSet":  func(s *kv.Store, key string) { sure(s.MSetNX(map[string]string{key: "v"})) },
		"RPush": func(s *kv.Store, key string) { sure(s.RPush(key, "v")) },
		"Rename": func(s *kv.Store, key string) {
			sure(s.Incr("k"))
			sure(s.RenameNX("k", key))
		},
		"Atomic": func(s *kv.Store, key string) {
			commit(t, s, []string{key}, func(tx kv.Commands) { sure(tx.Incr(key)) })
		},
	} {
		s := storeFor(t)
		assert.Less(t, heapGrowth(func() {
			buffer := strings.Repeat("x", 8*heapSlack)
			insert(s, buffer[:5])
			insert(s, buffer[:100])
		}), heapSlack, name)
		assert.Equal(t, 2, sure(s.DBSize()), name)
	}
}
