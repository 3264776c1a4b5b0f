package str

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAddEveryPairOfBytes(t *testing.T) {
	t.Run("int8", addEveryPair[int8])
	t.Run("uint8", addEveryPair[uint8])
}

func addEveryPair[N int8 | uint8](t *testing.T) {
	for i := range 1 << 16 {
		a, b := N(i), N(i>>8)
		sum, err := Add(a, b)
		if want := int(a) + int(b); want == int(a+b) {
			require.NoError(t, err)
			require.Equal(t, want, int(sum))
		} else {
			require.ErrorIs(t, err, ErrOverflow)
		}
	}
}

func TestAddFloats(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		a, b, want float64
		err        error
	}{
		{1.5, -2, -0.5, nil},
		{math.MaxFloat64, 1, math.MaxFloat64, nil},
		{math.MaxFloat64, math.MaxFloat64, 0, ErrOverflow},
		{0, -inf, 0, ErrOverflow},
		{inf, -inf, 0, ErrOverflow},
		{1, math.NaN(), 0, ErrInvalid},
		{math.NaN(), 1, 0, ErrInvalid},
	} {
		sum, err := Add(c.a, c.b)
		assert.ErrorIs(t, err, c.err, "%+v", c)
		assert.Equal(t, c.want, sum, "%+v", c)
	}
	_, err := Add[float32](math.MaxFloat32, math.MaxFloat32)
	assert.ErrorIs(t, err, ErrOverflow)
}

func TestCountersDoNotAllocate(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		n, _ := ParseInt("-9223372036854775808")
		_, _ = Add(n, 1000)
	}))
}

func TestErrorsQuoteLittle(t *testing.T) {
	_, err := ParseInt(strings.Repeat("x", 1000))
	assert.EqualError(t, err, `not a number: "`+strings.Repeat("x", 40)+`"... is not a 64-bit integer`)
}

// FuzzParseInt holds ParseInt to reading exactly what FormatInt writes.
func FuzzParseInt(f *testing.F) {
	for _, s := range []string{
		"0", "7", "-10", "9223372036854775807", "-9223372036854775808",
		"", "-", "+1", "01", "00", "-0", "-01", "--1", " 1", "1 ", "1\n", "1\x00", "１",
		"1.0", "1e3", "0x10", "1_000", "9223372036854775808", "-9223372036854775809",
	} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		got, err := ParseInt(s)
		if want, _ := strconv.ParseInt(s, 10, 64); strconv.FormatInt(want, 10) == s {
			require.NoError(t, err)
			require.Equal(t, want, got)
		} else {
			require.ErrorIs(t, err, ErrNotNumber)
			require.Zero(t, got)
		}
	})
}

func TestAddInt(t *testing.T) {
	for _, c := range []struct {
		text  string
		delta int64
		sum   string
		value int64
		err   error
	}{
		{"41", 1, "42", 42, nil},
		{"1", -3, "-2", -2, nil},
		{"-1", math.MinInt64 + 1, "-9223372036854775808", math.MinInt64, nil},
		{"-1", math.MinInt64, "", 0, ErrOverflow},
		{"9223372036854775807", 1, "", 0, ErrOverflow},
		{"007", 1, "", 0, ErrNotNumber},
		{"", 1, "", 0, ErrNotNumber},
	} {
		sum, value, err := AddInt(c.text, c.delta)
		assert.ErrorIs(t, err, c.err, "%+v", c)
		assert.Equal(t, c.sum, sum, "%+v", c)
		assert.Equal(t, c.value, value, "%+v", c)
	}
}
