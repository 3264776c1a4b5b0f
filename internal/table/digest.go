package table

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

const (
	// ShortLen is the length up to which a [Digest] holds a whole string.
	ShortLen = 22
	// TailLen is how many of its last bytes a Digest holds of a longer one. The rest is its head.
	TailLen = 16
	// long stands in a Digest for the length of such a string.
	long = 0xff
)

var secret = [4]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64()}

// A Digest is 23 bytes of a string as little-endian words, which compare and hash with no loop or
// call. They are a short string, zeros, and its length; or the tail of a longer one, six bytes
// of the length of its head, and long.
type Digest struct{ A, B, C uint64 }

// Hash returns the hash of s. A [Dense] takes the low half, which leaves the
// high half free to choose among several tables.
func Hash(s string) uint64 {
	_, hash := DigestOf(s)
	return hash
}

// DigestOf returns the digest of s and its [Hash].
func DigestOf(s string) (d Digest, hash uint64) {
	n, b, le := uint(len(s)), []byte(s), binary.LittleEndian // only read, so not copied
	switch {
	case n > ShortLen:
		d = Digest{le.Uint64(b[n-16:]), le.Uint64(b[n-8:]), long<<48 | uint64(n-TailLen)}
		return d, d.Hash(s[:n-TailLen])
	case n > 16:
		d = Digest{le.Uint64(b), le.Uint64(b[8:]), le.Uint64(b[n-8:]) >> (-8 * int(n) & 63)}
	case n > 8:
		d = Digest{A: le.Uint64(b), B: le.Uint64(b[n-8:]) >> (-8 * int(n) & 63)}
	case n >= 4:
		d.A = uint64(le.Uint32(b)) | uint64(le.Uint32(b[n-4:]))<<(8*(n-4)&63)
	case n > 0:
		d.A = uint64(b[0]) | uint64(b[n/2])<<(8*(n/2)&63) | uint64(b[n-1])<<(8*(n-1)&63)
	}
	d.C |= uint64(n) << 48
	return d, d.mix(0)
}

// Hash returns the hash of the string that has digest d and the given head, or none.
func (d Digest) Hash(head string) uint64 {
	var h uint64
	switch b, le := []byte(head), binary.LittleEndian; {
	case len(b) == 0:
	case len(b) < 16:
		h = Hash(head)
	case len(b) <= 64:
		last := b[len(b)-16:]
		for h = fold(le.Uint64(last)^secret[0], le.Uint64(last[8:])^secret[2]); len(b) > 16; b = b[16:] {
			h = fold(le.Uint64(b)^secret[1], le.Uint64(b[8:])^h)
		}
	default:
		h = maphash.String(seed, head)
	}
	return d.mix(h)
}

// mix multiplies words that are masked with secrets, like the Go runtime's portable hash. The calls
// on the way to maphash's own would take a tenth of a Get.
func (d Digest) mix(head uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return fold(fold(d.A^secret[0], d.B^secret[1])^fold(d.C^secret[2], head^secret[3]), golden)
}

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}
