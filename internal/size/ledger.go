package size

import (
	"reflect"

	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/table"
)

// A Ledger remembers what the elements of one collection pointed to when they were written. Their
// owner may change that memory at any later time, so it is never read again. The zero value is empty.
type Ledger struct{ refs table.Map[address, account] }

type account struct {
	bytes int64
	count int // of the elements that lead there
}

// Bytes returns the size of the ledger itself.
func (l *Ledger) Bytes() int64 { return l.refs.Bytes() }

// Clone returns a copy of l.
func (l *Ledger) Clone() *Ledger { return &Ledger{l.refs.Clone()} }

// Count enters an element if sign is 1, and strikes one out if it is -1. It returns the change in the
// bytes that the elements point to, and passes the undoing of its work to onUndo, unless that is nil.
func Count[T any](l *Ledger, element T, sign int, onUndo func(func())) int64 {
	var referred int64
	own := held(reflect.ValueOf(&element).Elem(), func(v reflect.Value) int64 {
		at := addressOf(v)
		p, _ := l.refs.Put(at)
		old, now := p.Value, account{p.Value.bytes, p.Value.count + sign}
		if sign > 0 {
			now.bytes = reach(v)
		} else if now.count <= 0 {
			now = account{}
		}
		if l.set(at, now); onUndo != nil {
			onUndo(func() { l.set(at, old) })
		}
		referred += now.bytes - old.bytes
		return 0
	})
	return int64(sign)*own + referred
}

func (l *Ledger) set(at address, a account) {
	if a.count == 0 {
		l.refs.Delete(at)
	} else {
		p, _ := l.refs.Put(at)
		p.Value = a
	}
}

// Cost returns about the most that entering an element adds: what it points to, and its accounts.
func Cost[T any](element T) int64 {
	return held(reflect.ValueOf(&element).Elem(), func(v reflect.Value) int64 {
		return reach(v) + raw.Sizeof[table.Pair[address, account]](1) + Indexed
	})
}

// Known returns the bytes that an element of the collection was found to point to.
func Known[T any](l *Ledger, element T) int64 {
	return held(reflect.ValueOf(&element).Elem(), func(v reflect.Value) int64 {
		if p, _ := l.refs.Find(addressOf(v)); p != nil {
			return p.Value.bytes
		}
		return 0
	})
}
