package str

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/quintet/quintet/internal/errs"
)

// Redis on x86-64 adds floats as C long doubles.
const (
	mantissaBits = 64
	maxExp       = 16384  // finite values lie below 2^maxExp
	minExp       = -16446 // values up to 2^minExp round to zero
	maxFloatLen  = 5119   // Redis reads no longer text
	decimals     = 17     // and writes this many places
)

// AddFloat adds delta to the number in text as INCRBYFLOAT does on x86-64. It
// returns the text that Redis would store, and the float64 nearest to that text.
//
// The text is decimal or hexadecimal, as in C. Delta counts as its shortest
// decimal spelling, which is what a client sends. Both are rounded to a 64-bit
// mantissa, and so is the sum, which is written with no exponent and at most 17
// decimals: 0.1 + 0.2 is "0.3". A sum may pass the range of float64, up to about
// 1e4932; its value is then infinite, though its text is not.
//
// Unreadable text is [ErrNotNumber], an infinite operand is [ErrOverflow], and a
// NaN delta is [ErrInvalid].
//
// Plain decimals with up to 18 digits on each side of the point cost one
// allocation. Others go through [math/big], in bounded time whatever the exponent.
func AddFloat(text string, delta float64) (sum string, value float64, err error) {
	if math.IsNaN(delta) {
		return "", 0, errs.Because(ErrInvalid, "the increment is NaN")
	}
	sum, ok := addFixed(text, delta)
	if !ok {
		if sum, err = addBig(text, delta); err != nil {
			return "", 0, err
		}
	}
	value, _ = strconv.ParseFloat(sum, 64) // out of range, it gives the infinity promised
	return sum, value, nil
}

// addBig is the definition of AddFloat's sum, for any text.
func addBig(text string, delta float64) (string, error) {
	x, ok := parseBig(text)
	if !ok {
		return "", errs.Because(ErrNotNumber, "%s is not a float", quote(text))
	}
	if x.IsInf() || math.IsInf(delta, 0) {
		return "", errs.Because(ErrOverflow, "%s + %v is not finite", quote(text), delta)
	}
	y, _ := parseBig(strconv.FormatFloat(delta, 'e', -1, 64))
	return trimDecimals(x.Add(x, y).Append(nil, 'f', decimals)), nil
}

// parseBig reads all of text as a long double. It refuses NaN, and any number
// that would round to infinity or, not being zero, to zero.
func parseBig(text string) (*big.Float, bool) {
	if len(text) > maxFloatLen || strings.Contains(text, "_") {
		return nil, false
	}
	// Go spells floats as C does, but for underscores and for
	// insisting on the exponent of a hexadecimal one.
	marks := "eE"
	if strings.ContainsAny(text, "xX") {
		if marks = "pP"; !strings.ContainsAny(text, marks) {
			text += "p0"
		}
	}
	switch f, err := strconv.ParseFloat(text, 64); {
	case errors.Is(err, strconv.ErrSyntax), math.IsNaN(f):
		return nil, false
	case err == nil && math.IsInf(f, 0):
		return big.NewFloat(f), true
	}

	// big.Float's own parser may round twice; an exact fraction is rounded once.
	exact, ok := new(big.Rat).SetString(clampExponent(text, marks))
	if !ok {
		return nil, false
	}
	x := new(big.Float).SetPrec(mantissaBits).SetRat(exact)
	return x, x.MantExp(nil) <= maxExp && !underflows(x)
}

// clampExponent bounds the exponent that follows one of marks, and so the work of
// reading text. No digits that fit in maxFloatLen offset an exponent at the bound.
func clampExponent(text, marks string) string {
	const bound = 4*maxFloatLen - minExp
	i := strings.IndexAny(text, marks) + 1
	if i == 0 {
		return text
	}
	exp, _ := strconv.Atoi(text[i:]) // out of range, it gives the nearest int
	return text[:i] + strconv.Itoa(min(max(exp, -bound), bound))
}

// underflows reports whether the number that was just rounded to x lies in
// (0, 2^minExp] by magnitude. Tiny numbers above that keep more bits than a long
// double has for them, but are too small to show in any sum.
func underflows(x *big.Float) bool {
	exp := x.MantExp(nil) // 2^(exp-1) <= |x| < 2^exp
	if exp == minExp+1 && x.MinPrec() == 1 {
		return x.Acc() == big.Exact || int(x.Acc()) == x.Sign() // rounded away from zero
	}
	return exp <= minExp
}

// trimDecimals drops the zeros that end a number written with a point, then a
// bare point, then the sign of zero.
func trimDecimals(number []byte) string {
	number = bytes.TrimSuffix(bytes.TrimRight(number, "0"), []byte("."))
	if string(number) == "-0" {
		return "0"
	}
	return string(number)
}
