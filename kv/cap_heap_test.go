package kv_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/kv"
)

type customer struct {
	Name    string
	Home    *postalAddress
	Tags    []string
	Balance map[string]int
}

type postalAddress struct {
	Street string
	Number int
}

func newCustomer(name string) *customer {
	return &customer{
		Name:    strings.Repeat(name, 4),
		Home:    &postalAddress{Street: name + " Long Street"},
		Tags:    []string{"since " + name, "tier " + name},
		Balance: map[string]int{"account " + name: 1},
	}
}

// heapFillers each add one element to a store. They share no memory between elements.
var heapFillers = map[string]func(s *kv.Store, name string) error{
	"tiny keys":    func(s *kv.Store, name string) error { return s.Set(name, strings.Clone(name)) },
	"counters":     func(s *kv.Store, name string) error { return failure(s.Incr(name, forAnHour)) },
	"long strings": func(s *kv.Store, name string) error { return s.Set(name+padding[:30], name+padding[:1030]) },
	"hash":         func(s *kv.Store, name string) error { return failure(s.HSet("k", name, "value "+name)) },
	"list":         func(s *kv.Store, name string) error { return failure(s.RPush("k", "element "+name)) },
	"set":          func(s *kv.Store, name string) error { return failure(s.SAdd("k", name)) },
	"zset":         func(s *kv.Store, name string) error { return failure(s.ZAdd("k", float64(len(name)), name)) },
	"small hashes": func(s *kv.Store, name string) error { return failure(s.HSet(name[:len(name)-1], name, "v"+name)) },
	"small lists":  func(s *kv.Store, name string) error { return failure(s.RPush(name[:len(name)-1], name)) },
	"small sets":   func(s *kv.Store, name string) error { return failure(s.SAdd(name, name)) },
	"small zsets":  func(s *kv.Store, name string) error { return failure(s.ZAdd(name[:len(name)-1], 1, name)) },
	"structs": func(s *kv.Store, name string) error {
		return kv.ValueOf[customer](s, name).Set(*newCustomer(name))
	},
	"list of pointers": func(s *kv.Store, name string) error {
		return failure(kv.ListOf[*customer](s, "k").RPush(newCustomer(name)))
	},
	"hash of structs": func(s *kv.Store, name string) error {
		return failure(kv.HashOf[string, customer](s, "k").Set(name, *newCustomer(name)))
	},
}

const heapCap = 4 << 20

func assertHeapNearCap(t *testing.T, work func()) {
	heap := heapGrowth(work)
	t.Logf("the heap is %.2f of the cap", float64(heap)/heapCap)
	assert.InEpsilon(t, heapCap, heap, 0.25)
}

func fillToCap(t *testing.T, s *kv.Store, add func(s *kv.Store, name string) error) {
	var err error
	for i := 0; err == nil; i++ {
		err = add(s, strconv.Itoa(i))
	}
	require.ErrorIs(t, err, kv.ErrFull)
}

func TestTheHeapOfAFullStoreIsNearTheCap(t *testing.T) {
	modeltest.SkipUnderRace(t)
	rejecting := kv.WithMaxMemory(heapCap, kv.RejectWrites)
	for name, add := range heapFillers {
		t.Run("memory/"+name, func(t *testing.T) {
			assertHeapNearCap(t, func() { fillToCap(t, storeFor(t, rejecting), add) })
		})
	}
	for _, name := range []string{"tiny keys", "hash", "list", "set", "zset", "structs"} {
		t.Run("disk/"+name, func(t *testing.T) {
			dir := t.TempDir()
			t.Run("fill", func(t *testing.T) { fillToCap(t, lazyStoreIn(t, dir, rejecting), heapFillers[name]) })
			assertHeapNearCap(t, func() { lazyStoreIn(t, dir, rejecting) }) // reopened, it has no write buffers
		})
	}
}

func TestTheHeapStaysNearTheCapAsSizesChange(t *testing.T) {
	modeltest.SkipUnderRace(t)
	assertHeapNearCap(t, func() {
		s := storeFor(t, kv.WithMaxMemory(heapCap, kv.EvictExpiring))
		for _, size := range []int{8, 5000, 200} {
			for _, key := range numbered(size<<20, 2*heapCap/(size+100)) {
				require.NoError(t, s.Set(key, strings.Clone(padding[:size]), forAnHour))
			}
		}
	})
}
