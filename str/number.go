package str

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/exp/constraints"

	"github.com/quintet/quintet/internal/errs"
)

// Number is any type that can serve as a counter.
type Number interface {
	constraints.Integer | constraints.Float
}

// Add returns a + b. A sum that wraps around or is not finite is [ErrOverflow],
// and a NaN operand is [ErrInvalid]. It takes O(1) time and allocates only to fail.
func Add[N Number](a, b N) (N, error) {
	sum := a + b
	wrapped := b > 0 && sum < a || b < 0 && sum > a
	if finite := sum*0 == 0; wrapped || !finite {
		return 0, addError(a, b)
	}
	return sum, nil
}

func addError[N Number](a, b N) error {
	if math.IsNaN(float64(a)) || math.IsNaN(float64(b)) {
		return errs.Because(ErrInvalid, "cannot add NaN")
	}
	return errs.Because(ErrOverflow, "%v + %v does not fit in %T", a, b, a)
}

// ParseInt reads an integer as INCR does, which takes only the spelling that
// [strconv.FormatInt] writes: no plus sign, space, leading zero or "-0". Anything
// else is [ErrNotNumber]. It takes O(len(s)) time and allocates only to fail.
func ParseInt(s string) (int64, error) {
	if len(s) <= len("-9223372036854775808") && startsPlainly(s) {
		if n, err := strconv.ParseInt(s, 10, 64); err == nil {
			return n, nil
		}
	}
	return 0, errs.Because(ErrNotNumber, "%s is not a 64-bit integer", quote(s))
}

// AddInt adds delta to the integer in text as HINCRBY does, and returns the sum as text
// and as a number. It fails as [ParseInt] and [Add] do. It takes O(len(text)) time.
func AddInt(text string, delta int64) (sum string, value int64, err error) {
	if value, err = ParseInt(text); err == nil {
		value, err = Add(value, delta)
	}
	if err != nil {
		return "", 0, err
	}
	return strconv.FormatInt(value, 10), value, nil
}

// startsPlainly rules out the spellings of an integer that strconv reads but
// never writes.
func startsPlainly(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	return s == "0" || digits != "" && '1' <= digits[0] && digits[0] <= '9'
}
