package str

import (
	"strconv"

	"github.com/quintet/quintet/internal/errs"
)

// Match these with [errors.Is]. They are the same values as in package kv.
var (
	ErrNotNumber  = errs.ErrNotNumber  // the text does not spell a number
	ErrOverflow   = errs.ErrOverflow   // a sum wraps around or is infinite
	ErrOutOfRange = errs.ErrOutOfRange // an offset is negative
	ErrInvalid    = errs.ErrInvalid    // an operand is NaN
	ErrTooLarge   = errs.ErrTooLarge   // a string would grow past MaxLen
	ErrEncoding   = errs.ErrEncoding   // a value has no text form, or a text no value
)

// quote quotes the start of a value for an error message.
func quote(s string) string {
	const limit = 40
	if len(s) > limit {
		return strconv.Quote(s[:limit]) + "..."
	}
	return strconv.Quote(s)
}
