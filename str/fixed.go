package str

import (
	"math/bits"
	"strconv"
	"strings"
)

// addFixed is addBig for plain decimals, without math/big. It reports false for
// operands that it cannot read.
func addFixed(text string, delta float64) (sum string, ok bool) {
	x, ok := parseFixed(text)
	if !ok {
		return "", false
	}
	var buf [32]byte
	y, ok := parseFixed(string(strconv.AppendFloat(buf[:0], delta, 'f', -1, 64)))
	if !ok {
		return "", false
	}
	return x.add(y).format(), true
}

// maxFixedDigits on each side of the point keep every sum below 2^63, and every
// operand but zero above 2^-60, where its mantissa has spare bits beneath it.
const maxFixedDigits = 18

// A fixed is a 192-bit two's complement number with 128 bits after the point.
// It holds the long doubles that parseFixed reads, and their sums, exactly.
type fixed struct {
	whole  uint64
	hi, lo uint64 // the fraction
}

// parseFixed reads a plain decimal such as "-12.5", rounded to a long double.
func parseFixed(text string) (x fixed, ok bool) {
	text, negative := strings.CutPrefix(text, "-")
	before, after, _ := strings.Cut(text, ".")
	whole, _, wholeOK := parseDigits(before)
	fraction, scale, fractionOK := parseDigits(after)
	if before == "" || !wholeOK || !fractionOK {
		return fixed{}, false
	}
	hi, rest := bits.Div64(fraction, 0, scale)
	lo, rest := bits.Div64(rest, 0, scale)
	// The last bit records a remainder, so that a near tie does not pass for a tie.
	x = fixed{whole, hi, lo | min(rest, 1)}.roundMantissa()
	if negative {
		x = x.neg()
	}
	return x, true
}

// parseDigits returns the value of a short run of digits, and 10^len(digits).
func parseDigits(digits string) (n, scale uint64, ok bool) {
	if len(digits) > maxFixedDigits {
		return 0, 0, false
	}
	scale = 1
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, 0, false
		}
		n, scale = n*10+uint64(digit), scale*10
	}
	return n, scale, true
}

// format rounds x to a long double and writes it as Redis does.
func (x fixed) format() string {
	const scale = 1e17 // 10^decimals
	text := make([]byte, 0, 40)
	if int64(x.whole) < 0 {
		text, x = append(text, '-'), x.neg()
	}
	x = x.roundMantissa()
	places := x.scaledFraction(scale).roundOff(128).whole
	text = strconv.AppendUint(text, x.whole+places/scale, 10)

	// A leading 1 makes strconv write the zeros after it; the point takes its place.
	point := len(text)
	text = strconv.AppendUint(text, scale+places%scale, 10)
	text[point] = '.'
	return trimDecimals(text)
}

func (x fixed) add(y fixed) fixed {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	hi, carry := bits.Add64(x.hi, y.hi, carry)
	return fixed{x.whole + y.whole + carry, hi, lo}
}

func (x fixed) neg() fixed {
	return fixed{^x.whole, ^x.hi, ^x.lo}.add(fixed{lo: 1})
}

// scaledFraction returns the fraction of x times n.
func (x fixed) scaledFraction(n uint64) fixed {
	whole, hi := bits.Mul64(x.hi, n)
	carry, lo := bits.Mul64(x.lo, n)
	return fixed{whole, hi, lo}.add(fixed{hi: carry})
}

// roundMantissa rounds x, which is not negative, to 64 significant bits.
func (x fixed) roundMantissa() fixed {
	switch {
	case x.whole != 0:
		return x.roundOff(uint(64 + bits.Len64(x.whole)))
	case x.hi != 0:
		return x.roundOff(uint(bits.Len64(x.hi)))
	}
	return x
}

// roundOff rounds away the last n bits of x, ties to even, for n from 1 to 128.
func (x fixed) roundOff(n uint) fixed {
	odd := (x.whole>>(n-128) | x.hi>>(n-64) | x.lo>>n) & 1 // two of the shifts give 0
	x = x.add(lowBits(n - 1)).add(fixed{lo: odd})
	mask := lowBits(n)
	return fixed{x.whole, x.hi &^ mask.hi, x.lo &^ mask.lo}
}

// lowBits returns a fixed whose last n bits are set, for n up to 128.
func lowBits(n uint) fixed {
	return fixed{hi: 1<<(max(n, 64)-64) - 1, lo: 1<<n - 1}
}
