package keyspace

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
)

const shortLen = 22

// A key holds a short name within itself, where comparing it costs no further
// cache miss and storing it no allocation.
type key struct {
	long  *byte // the name, if short cannot hold it; short then holds its length
	short [shortLen]byte
	size  uint8
	uses  uint8 // lately, if it may be evicted; otherwise 0
}

// set copies name into the zero key k.
func (k *key) set(name string) {
	if len(name) <= shortLen {
		k.size = uint8(copy(k.short[:], name))
		return
	}
	k.long, k.size = raw.Data(strings.Clone(name)), math.MaxUint8
	binary.LittleEndian.PutUint64(k.short[:], uint64(len(name)))
}

// is reports whether k holds name.
func (k *key) is(name string) bool {
	if len(name) <= shortLen {
		return int(k.size) == len(name) && string(k.short[:len(name)]) == name
	}
	return k.view() == name
}

// view returns the name without copying it. The result is good only until the
// shard's entries next change.
func (k *key) view() string {
	if k.long == nil {
		return raw.String(&k.short[0], int(k.size))
	}
	return raw.String(k.long, int(binary.LittleEndian.Uint64(k.short[:])))
}

// keySize returns what a key takes apart from its value: an entry, its share of the
// indexes and of the vacant entries, and a long name.
func keySize(name string) int64 {
	const fixed = 88
	if len(name) <= shortLen {
		return fixed
	}
	return fixed + size.Alloc(len(name))
}
