// Package raw is all the module's use of unsafe. Taking strings apart and putting them together
// again lets a key with its value and deadline fit one cache line.
package raw

import "unsafe"

// Data returns the address of the bytes of s, which must not be written.
func Data(s string) *byte { return unsafe.StringData(s) }

// String returns the n bytes at p, which must not change while the result is in use.
func String(p *byte, n int) string { return unsafe.String(p, n) }

// View is [String] for a slice.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Sizeof returns the size of an array of n Ts.
func Sizeof[T any](n int) int64 {
	var t T
	return int64(n) * int64(unsafe.Sizeof(t))
}
