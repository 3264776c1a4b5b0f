package table

import "hash/maphash"

var (
	seed     = maphash.MakeSeed()
	hashMask = ^uint32(0)
)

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
