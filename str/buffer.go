package str

import (
	"iter"
	"slices"

	"github.com/quintet/quintet/internal/errs"
)

// MaxLen is the length in bytes past which no write grows a string, as in Redis.
const MaxLen = 512 << 20

// CheckWrite reports, in O(1) time, whether n bytes may be written at offset.
// A negative offset is [ErrOutOfRange], and a write that ends past [MaxLen] is
// [ErrTooLarge]. Writing nothing is never too large.
func CheckWrite(offset, n int) error {
	if offset < 0 || n > 0 && offset > MaxLen-n {
		return writeError(offset, n)
	}
	return nil
}

// writeError stands apart so that CheckWrite is inlined.
func writeError(offset, n int) error {
	if offset < 0 {
		return errs.Because(ErrOutOfRange, "offset %d is negative", offset)
	}
	return errs.Because(ErrTooLarge, "%d bytes at offset %d pass the limit of %d", n, offset, MaxLen)
}

// A Buffer is a byte string that can be edited in place. The zero Buffer is empty
// and ready to use. A call that returns an error has changed nothing.
type Buffer struct {
	data []byte
}

// NewBuffer returns a Buffer that holds a copy of s, in O(len(s)) time.
func NewBuffer(s string) *Buffer {
	return &Buffer{data: []byte(s)}
}

// Len returns the number of bytes, in O(1) time.
func (b *Buffer) Len() int { return len(b.data) }

// Bytes returns the contents without copying them, in O(1) time. They are good until the
// next edit.
func (b *Buffer) Bytes() []byte { return b.data }

// Cap returns the number of bytes that b has room for, in O(1) time.
func (b *Buffer) Cap() int { return cap(b.data) }

// String returns a copy of the contents, in O(Len) time.
func (b *Buffer) String() string { return string(b.data) }

// All yields each index and its byte in order, in O(1) time each.
// The loop body may edit b, and later steps see the edit.
func (b *Buffer) All() iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		for i := 0; i < len(b.data); i++ {
			if !yield(i, b.data[i]) {
				return
			}
		}
	}
}

// Range returns a copy of the bytes that [Range] selects, in time proportional
// to their number.
func (b *Buffer) Range(start, end int) string {
	return string(Range(b.data, start, end))
}

// Append adds s at the end, in amortised O(len(s)) time.
// It fails as [CheckWrite] does.
func (b *Buffer) Append(s string) error {
	return b.SetRange(len(b.data), s)
}

// SetRange writes s at offset and fills any gap before it with zero bytes, in
// amortised O(gap + len(s)) time. An empty s changes nothing.
// It fails as [CheckWrite] does.
func (b *Buffer) SetRange(offset int, s string) error {
	if err := CheckWrite(offset, len(s)); err != nil || s == "" {
		return err
	}
	if old, end := len(b.data), offset+len(s); end > old {
		b.data = slices.Grow(b.data, end-old)[:end]
		clear(b.data[old:max(old, offset)]) // Truncate leaves old bytes behind
	}
	copy(b.data[offset:], s)
	return nil
}

// Truncate keeps at most the first n bytes; a negative n keeps none. It takes
// amortised O(1) time, and gives memory back once three quarters of it lie unused.
func (b *Buffer) Truncate(n int) {
	b.data = b.data[:min(max(n, 0), len(b.data))]
	if len(b.data) < cap(b.data)/4 {
		b.data = append([]byte(nil), b.data...)
	}
}
