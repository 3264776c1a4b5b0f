package keyspace

import (
	"encoding/binary"
	"strings"

	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
	"github.com/quintet/quintet/internal/table"
)

// A key holds a short name within itself, where comparing it costs no further cache miss and
// storing it no allocation. Of a longer name it holds the tail. Names that differ only there, as
// a prefix with a number does, usually share one head, which then stays in the processor's cache.
type key struct {
	head  *byte
	bytes [table.ShortLen + 1]byte // of a table.Digest
	uses  uint8                    // lately, if it may be evicted; otherwise 0
}

var le = binary.LittleEndian

func (k *key) set(d table.Digest, head string) {
	if head != "" {
		k.head = raw.Data(head)
	}
	le.PutUint64(k.bytes[15:], d.C<<8)
	le.PutUint64(k.bytes[8:], d.B)
	le.PutUint64(k.bytes[:], d.A)
}

func (k *key) digest() table.Digest {
	return table.Digest{A: le.Uint64(k.bytes[:]), B: le.Uint64(k.bytes[8:]), C: le.Uint64(k.bytes[15:]) >> 8}
}

// hasHead reports whether k, which has the digest of name, is name.
func (k *key) hasHead(name string) bool {
	return len(name) <= table.ShortLen || raw.String(k.head, len(name)-table.TailLen) == name[:len(name)-table.TailLen]
}

// parts returns the name in two parts, which are good until the shard's entries next change.
func (k *key) parts() (head, tail string) {
	if k.head == nil {
		return "", raw.View(k.bytes[:k.bytes[table.ShortLen]])
	}
	return raw.String(k.head, int(le.Uint64(k.bytes[15:])<<8>>16)), raw.View(k.bytes[:table.TailLen])
}

// String returns a copy of the name.
func (k *key) String() string {
	head, tail := k.parts()
	if head == "" {
		return strings.Clone(tail)
	}
	return head + tail
}

func (k *key) hash() uint64 {
	head, _ := k.parts()
	return k.digest().Hash(head)
}

// size returns what the key takes apart from its value.
func (k *key) size() int64 {
	head, tail := k.parts()
	return keySize(len(head) + len(tail))
}

// keySize returns what a key takes with a name of length n: an entry, its share of the indexes
// and of the vacant entries, and a head as if it were not shared.
func keySize(n int) int64 {
	const fixed = 88
	if n <= table.ShortLen {
		return fixed
	}
	return fixed + size.Alloc(n-table.TailLen)
}

// A head is shared with a name that is up to maxSlack bytes shorter. A shard keeps one alive that no
// key has only if it is at most maxKept bytes.
const (
	maxSlack = 8
	maxKept  = 256
)

// names is what a shard keeps for its long names.
type names struct {
	heads  [4]string // the last that were made or shared, the latest first
	joined []byte    // the last result of view
}

// head returns a lasting copy of the head of name, which is empty if name is short.
func (ns *names) head(name string) string {
	if len(name) <= table.ShortLen {
		return ""
	}
	head := name[:len(name)-table.TailLen]
	if len(head) > maxKept {
		return strings.Clone(head)
	}
	i := 0
	for i < len(ns.heads) && (len(ns.heads[i]) > len(head)+maxSlack || !strings.HasPrefix(ns.heads[i], head)) {
		i++
	}
	if i == len(ns.heads) {
		i--
		ns.heads[i] = strings.Clone(head)
	}
	for ; i > 0; i-- {
		ns.heads[i-1], ns.heads[i] = ns.heads[i], ns.heads[i-1]
	}
	return ns.heads[0][:len(head)]
}

// view returns the name of k, and allocates only for a head beyond maxKept. The result is good only
// until the next view, or the next change to the shard's entries.
func (ns *names) view(k *key) string {
	head, tail := k.parts()
	switch {
	case head == "":
		return tail
	case len(head) > maxKept:
		return head + tail
	}
	ns.joined = append(append(ns.joined[:0], head...), tail...)
	return raw.View(ns.joined)
}
