package table

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

var (
	seed     = maphash.MakeSeed()
	secret   = [4]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}
	hashMask = ^uint32(0)
)

// Hash returns the hash of s. A [Dense] takes the low half, which leaves the
// high half free to choose among several tables.
//
// Up to 32 bytes it multiplies words that are masked with secrets, like the Go runtime's portable
// hash. The calls on the way to maphash's own would take a tenth of a Get.
func Hash(s string) uint64 {
	var a, b uint64
	n, bytes, le := len(s), []byte(s), binary.LittleEndian // only read, so not copied
	switch {
	case n > 32:
		return maphash.String(seed, s)
	case n > 16:
		a, b = fold(le.Uint64(bytes)^secret[2], le.Uint64(bytes[8:])^secret[3])^le.Uint64(bytes[n-16:]), le.Uint64(bytes[n-8:])
	case n >= 8:
		a, b = le.Uint64(bytes), le.Uint64(bytes[n-8:])
	case n >= 4:
		a, b = uint64(le.Uint32(bytes)), uint64(le.Uint32(bytes[n-4:]))
	case n > 0:
		a = uint64(s[0])<<16 | uint64(s[n/2])<<8 | uint64(s[n-1])
	}
	const golden = 0x9e3779b97f4a7c15
	return fold(fold(a^secret[0], b^secret[1]), golden^uint64(n)<<1)
}

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func hashOf[K comparable](key K) uint32 {
	if s, ok := any(&key).(*string); ok {
		return uint32(Hash(*s)) & hashMask
	}
	return uint32(maphash.Comparable(seed, key)) & hashMask
}

// Degrade makes every [Map] keep only the given bits of its hashes until
// restore is called. It lets tests force collisions.
func Degrade(mask uint32) (restore func()) {
	hashMask = mask
	return func() { hashMask = ^uint32(0) }
}

// Findable reports whether key can be found again once it is stored: it is
// hashable and holds no NaN.
func Findable[K comparable](key K) bool {
	switch any(key).(type) {
	case string, int, int64, uint64:
		return true
	}
	return equalsItself(key)
}

func equalsItself[K comparable](key K) (equal bool) {
	defer func() { _ = recover() }() // comparing an unhashable value panics
	twin := key
	return key == twin
}
