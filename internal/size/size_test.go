package size_test

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/internal/size"
)

type node struct {
	next *node
	_    [7]int64
}

var nodeBytes = size.Alloc(64)

func chain(n int) (head *node) {
	for range n {
		head = &node{next: head}
	}
	return head
}

func mapOf(n int) map[int64]int64 {
	m := map[int64]int64{}
	for i := range int64(n) {
		m[i] = i
	}
	return m
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestOfIsNearTheHeap(t *testing.T) {
	text := func(n int) string { return strings.Repeat("x", n)[1:] + "y" }
	for name, build := range map[string]func() any{
		"string":         func() any { return text(300) },
		"spare capacity": func() any { return make([]int32, 1, 500) },
		"strings":        func() any { return []string{text(100), text(200)} },
		"array":          func() any { return [2]*node{chain(1), chain(3)} },
		"interfaces":     func() any { return []any{*chain(2), chain(1), nil, text(100)} },
		"small map":      func() any { return mapOf(3) },
		"large map":      func() any { return mapOf(200) },
		"map of strings": func() any { return map[string]*node{text(100): chain(2)} },
		"unexported":     func() any { return &struct{ m map[int64]int64 }{mapOf(20)} },
	} {
		values := make([]any, 2000)
		before := liveHeap()
		for i := range values {
			values[i] = build()
		}
		heap := liveHeap() - before
		assert.InEpsilon(t, heap/int64(len(values)), size.Of(values[0]), 0.2, name)
	}
}

func TestOfLeavesOutWhatIsNotAValuesOwn(t *testing.T) {
	assert.Zero(t, size.Of(struct {
		n     int
		when  time.Time
		ch    chan int
		fn    func(int) *node
		ptr   *node
		list  []string
		table map[int]int
		any   any
	}{n: 1, when: time.Now(), ch: make(chan int, 100), fn: chain}))
}

func TestOfCountsWhatItReachesTwiceOnce(t *testing.T) {
	ring := chain(2)
	ring.next.next = ring
	assert.Equal(t, 2*nodeBytes, size.Of([3]*node{ring, ring.next, ring}))

	slice, table := make([]any, 1), map[int]any{}
	slice[0], table[0] = slice, table
	assert.Equal(t, size.Of([]any{[]any(nil)}), size.Of(slice))
	assert.Equal(t, size.Of(map[int]any{0: nil}), size.Of(table))
}

func TestOfFollowsALongChainOnASmallStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	assert.Equal(t, 50_000*nodeBytes, size.Of(chain(50_000)))
}

func TestALedgerStrikesOutWhatItEntered(t *testing.T) {
	var l size.Ledger
	type element struct {
		name string
		head *node
	}
	e, own := element{"name", chain(2)}, size.Alloc(4)
	assert.Greater(t, size.Cost(e), own+2*nodeBytes)
	assert.Equal(t, own+2*nodeBytes, size.Count(&l, e, 1, nil))
	assert.Equal(t, own, size.Count(&l, e, 1, nil), "the chain is shared")

	e.head.next = chain(10)
	assert.Equal(t, own+2*nodeBytes, size.Known(&l, e))
	clone := l.Clone()
	for _, l := range []*size.Ledger{&l, clone} {
		assert.Equal(t, -own, size.Count(l, e, -1, nil))
		assert.Equal(t, -own-2*nodeBytes, size.Count(l, e, -1, nil))
		assert.Equal(t, own, size.Known(l, e))
	}
}

func TestALedgerUndoes(t *testing.T) {
	var (
		l    size.Ledger
		undo func()
	)
	head, keep := chain(2), func(fn func()) { undo = fn }
	size.Count(&l, head, 1, keep)
	undo()
	assert.Zero(t, size.Known(&l, head))

	size.Count(&l, head, 1, nil)
	size.Count(&l, head, -1, keep)
	undo()
	assert.Equal(t, 2*nodeBytes, size.Known(&l, head))
}
