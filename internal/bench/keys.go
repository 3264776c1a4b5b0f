package main

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"
)

// Lengths in bytes.
const (
	keyWidth    = 20
	valueWidth  = 16
	memberWidth = 14
	uuidWidth   = 36
	pathWidth   = 45
	urlWidth    = 100
)

// minVisits is the least length of a ring of lookups, which is too long for a branch predictor to learn.
const minVisits = 1 << 14

// A keyspace is size keys of one width, numbered from 0.
type keyspace struct{ size, width int }

// once returns every key once, in a random order.
func (k keyspace) once() ring { return k.ring(rand.Perm(k.size)) }

// shuffled returns every key equally often, in a random order. A ring that a sample could go round has each key
// twice, so that a store which keeps the string it was last given, as Go's map does, is not handed the same one next.
func (k keyspace) shuffled() ring {
	var ids []int
	for len(ids) < max(minVisits, min(2*k.size, million)) {
		ids = append(ids, rand.Perm(k.size)...)
	}
	return k.ring(ids)
}

// zipf returns keys drawn so that the nth most popular comes up about 1/n as often as the first.
func (k keyspace) zipf() ring {
	z := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.01, 1, uint64(k.size-1))
	ids := make([]int, max(k.size, minVisits))
	for i := range ids {
		ids[i] = int(z.Uint64())
	}
	return k.ring(ids)
}

// hot returns one key, over and over.
func (k keyspace) hot() ring { return k.ring([]int{0}) }

func (k keyspace) ring(ids []int) ring {
	var keys strings.Builder
	keys.Grow(len(ids) * k.width)
	for _, id := range ids {
		keys.WriteString(text(id, k.width))
	}
	return ring{keys: keys.String(), ids: ids, width: k.width}
}

// text returns a newly allocated string of width bytes: a UUID, a path or a URL if it has their width, and otherwise a
// short key. Its digits are a scramble of id, so that the order of the strings says nothing of the order of the ids.
func text(id, width int) string {
	digits := uint64(id) * 0x9e3779b97f4a7c15
	if width == uuidWidth {
		hi, lo := digits, bits.Reverse64(digits)*0x9e3779b97f4a7c15
		return fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", uint32(hi), uint16(hi>>32), hi>>52, lo>>52, lo&(1<<48-1))
	}
	if width == pathWidth {
		return fmt.Sprintf("tenant:%016x:settings:notification", digits)
	}
	prefix := "key:"
	if width == urlWidth {
		prefix = "https://static.example.com/assets/catalogue/products/images/large/thumbnail.webp?id="
	}
	var buf [urlWidth]byte
	for i := copy(buf[:], prefix); i < width; i++ {
		buf[i] = "0123456789abcdef"[digits%16]
		digits /= 16
	}
	return string(buf[:width])
}

// A ring is an endless sequence of keys. It has its own copy of each, so no comparison is cut short by equal
// pointers, and holds them in the order of the visits, so fetching one misses no cache and the collector has nothing
// to trace.
type ring struct {
	keys       string
	ids        []int
	width, pos int
}

// next returns the next key and its number.
func (r *ring) next() (key string, id int) {
	i := r.pos
	if r.pos++; r.pos == len(r.ids) {
		r.pos = 0
	}
	return r.keys[i*r.width : (i+1)*r.width], r.ids[i]
}

// skip returns the ring as it will be n keys later.
func (r ring) skip(n int) ring {
	if len(r.ids) > 0 {
		r.pos = (r.pos + n) % len(r.ids)
	}
	return r
}

// sizeLabel abbreviates a number of entries.
func sizeLabel(n int) string {
	switch {
	case n%million == 0:
		return strconv.Itoa(n/million) + "M"
	case n%thousand == 0:
		return strconv.Itoa(n/thousand) + "k"
	}
	return strconv.Itoa(n)
}
