package keyspace

import (
	"encoding/binary"
	"math"
	"strings"
	"unsafe"
)

// This file is all the module's use of unsafe. It takes strings apart and puts
// them together again, so that an entry fits one cache line.

// A key holds a short name within itself, where comparing it costs no further
// cache miss and storing it no allocation.
type key struct {
	long  *byte // the name, if short cannot hold it; short then holds its length
	size  uint8
	short [23]byte
}

// set copies name into the zero key k.
func (k *key) set(name string) {
	if len(name) <= len(k.short) {
		k.size = uint8(copy(k.short[:], name))
		return
	}
	k.long, k.size = unsafe.StringData(strings.Clone(name)), math.MaxUint8
	binary.LittleEndian.PutUint64(k.short[:], uint64(len(name)))
}

// is reports whether k holds name.
func (k *key) is(name string) bool {
	if len(name) <= len(k.short) {
		return int(k.size) == len(name) && string(k.short[:len(name)]) == name
	}
	return k.view() == name
}

// view returns the name without copying it. The result is good only until the
// shard's entries next change.
func (k *key) view() string {
	if k.long == nil {
		return unsafe.String(&k.short[0], k.size)
	}
	return unsafe.String(k.long, binary.LittleEndian.Uint64(k.short[:]))
}

// viewOf returns b as a string, which is good only until b changes.
func viewOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// A *text is the first byte of a string whose length is kept beside it.
type text byte

// Text returns a Value that holds s. It does not allocate.
func Text(s string) Value { return Value{(*text)(unsafe.StringData(s)), int64(len(s))} }

// Text returns the string in a Value made by [Text].
func (v Value) Text() (s string, ok bool) {
	if p, ok := v.object.(*text); ok {
		return unsafe.String((*byte)(p), v.n), true
	}
	return "", false
}
