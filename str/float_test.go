package str

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The sums are Redis's, on x86-64.
var floatSums = []struct {
	text  string
	delta float64
	want  string
}{
	{"0.1", 0.2, "0.3"},
	{"0.3", 0.7, "1"},
	{"2", -2.5, "-0.5"},
	{"-0.5", 0.5, "0"},
	{"-0", math.Copysign(0, -1), "0"},
	{"3.500", 0, "3.5"},
	{"0", 1e20, "100000000000000000000"},
	{"0", 1e-17, "0.00000000000000001"},
	{"0", -1e-18, "0"},
	{"0.999999999999999999", 0, "1"},
	{"10.5", 0.1, "10.6"},
	{"1000.1", 0.1, "1000.19999999999999996"},
	{"0", 1234567.89, "1234567.88999999999998636"},
	{"9007199254740992", 1, "9007199254740993"},
	{"9223372036854775807", 1, "9223372036854775808"},
	{"0", 1e30, "1000000000000000000024696061952"},

	// Ties go to even: in reading, in adding and in writing.
	{"576460752303423488.03125", 0, "576460752303423488"},
	{"576460752303423488.09375", 0, "576460752303423488.125"},
	{"576460752303423488.031250000000000001", 0, "576460752303423488.0625"},
	{"576460752303423488.0625", 0.03125, "576460752303423488.125"},
	{"0", 1.0 / (1 << 18), "0.00000381469726562"},
	{"0", 3.0 / (1 << 18), "0.00001144409179688"},

	{"+1", 1, "2"},
	{"010", 1, "11"},
	{".5", 1, "1.5"},
	{"5.", 1, "6"},
	{"1E3", 1, "1001"},
	{"0x1e", 1, "31"},
	{"-0X.8P-1", 1, "0.75"},
	{"0e99999999999999999999", 1, "1"},
	{"1e-4950", 1, "1"},
	{"0x1.00000000000000001p-16446", 1, "1"},
	{strings.Repeat("0", maxFloatLen), 1, "1"},
	{"0." + strings.Repeat("0", 5000) + "1e5001", 1, "2"},
}

func TestAddFloat(t *testing.T) {
	for _, c := range floatSums {
		sum, value, err := AddFloat(c.text, c.delta)
		require.NoError(t, err, "%.40s", c.text)
		assert.Equal(t, c.want, sum, "%.40s + %v", c.text, c.delta)
		want, _ := strconv.ParseFloat(c.want, 64)
		assert.Equal(t, want, value)
	}
}

func TestAddFloatBeyondFloat64(t *testing.T) {
	sum, value, err := AddFloat("-1.1e4932", 1)
	require.NoError(t, err)
	assert.Len(t, sum, 4934)
	assert.True(t, math.IsInf(value, -1))
}

func TestAddFloatRefuses(t *testing.T) {
	refuses := func(text string, delta float64, want error) {
		_, _, err := AddFloat(text, delta)
		assert.ErrorIs(t, err, want, "%.40s + %v", text, delta)
	}
	for _, text := range []string{
		"", " 1", "1 ", ".", "-", "--1", "1.2.3", "1e", "1_000", "0x1_0", "1,5", "1\x00", "abc", "nan", "infi",
		"1/2", "0b1", "0o7", "1p3", "0x", "0x1p", strings.Repeat("0", maxFloatLen+1),
		"1e5000", "1.2e4932", "0x1p16384", "1e999999999", "1e99999999999999999999",
		"1e-5000", "-1e-999999999", "0x1p-16446", "-0x0.fffffffffffffffffp-16446",
	} {
		refuses(text, 1, ErrNotNumber)
	}
	refuses("1", math.NaN(), ErrInvalid)
	refuses("1", math.Inf(-1), ErrOverflow)
	refuses("inf", math.Inf(-1), ErrOverflow)
	refuses("-Infinity", 0, ErrOverflow)
}

func TestAddFloatAllocatesOnlyTheSum(t *testing.T) {
	assert.Equal(t, 1.0, testing.AllocsPerRun(10, func() {
		_, _, _ = AddFloat("1000.19999999999999996", 0.1)
	}))
}

func requireLikeBig(t *testing.T, text string, delta float64) {
	want, wantErr := addBig(text, delta)
	got, _, err := AddFloat(text, delta)
	require.Equal(t, wantErr, err, "%s + %v", text, delta)
	require.Equal(t, want, got, "%s + %v", text, delta)
}

// randomDecimal draws from few digits at a time, so that carries run far.
func randomDecimal(rng *rand.Rand) string {
	alphabet := []string{"0123456789", "0123456789", "09", "0005", "9"}[rng.IntN(5)]
	digits := func() []byte {
		d := make([]byte, 1+rng.IntN(1+rng.IntN(maxFixedDigits+1)))
		for i := range d {
			d[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return d
	}
	return fmt.Sprintf("%s%s.%s", "-"[:rng.IntN(2)], digits(), digits())
}

func TestFixedIsLikeBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		text := randomDecimal(rng)
		delta, _ := strconv.ParseFloat(randomDecimal(rng), 64)
		near, _ := strconv.ParseFloat(text, 64)
		requireLikeBig(t, text, delta)
		requireLikeBig(t, text, -near)
		requireLikeBig(t, text, math.Ldexp(float64(rng.IntN(64)), -rng.IntN(19)))
	}
}

func FuzzAddFloat(f *testing.F) {
	for _, c := range floatSums {
		f.Add(c.text, c.delta)
	}
	f.Fuzz(func(t *testing.T, text string, delta float64) {
		if !math.IsNaN(delta) {
			requireLikeBig(t, text, delta)
		}
	})
}

func BenchmarkAddFloat(b *testing.B) {
	for _, text := range []string{"10.5", "1000.19999999999999996", "1e3", "1e999999999"} {
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _, _ = AddFloat(text, 0.1)
			}
		})
	}
}
