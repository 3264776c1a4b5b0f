package str

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRange(t *testing.T) {
	const s = "abcdef"
	for _, c := range []struct {
		start, end int
		want       string
	}{
		{0, -1, s}, {0, 0, "a"}, {-3, -2, "de"}, {2, 100, "cdef"}, {5, 5, "f"}, {-100, 1, "ab"},
		{6, 6, ""}, {3, 2, ""}, {-1, -2, ""}, {4, -4, ""}, {1, -100, ""}, {-50, -100, ""},
		{0, -7, "a"}, {-100, -50, "a"}, {-100, -100, "a"},
		{math.MinInt, math.MaxInt, s}, {math.MaxInt, math.MaxInt, ""}, {0, math.MinInt, "a"},
	} {
		assert.Equal(t, c.want, Range(s, c.start, c.end), "%+v", c)
		assert.Equal(t, c.want, NewBuffer(s).Range(c.start, c.end), "%+v", c)
		assert.Empty(t, Range([]byte(nil), c.start, c.end), "%+v", c)
	}
}

func TestCheckWrite(t *testing.T) {
	for _, c := range []struct {
		offset, n int
		want      error
	}{
		{0, MaxLen, nil}, {MaxLen - 1, 1, nil}, {math.MaxInt, 0, nil},
		{-1, 0, ErrOutOfRange}, {math.MinInt, math.MaxInt, ErrOutOfRange},
		{MaxLen, 1, ErrTooLarge}, {MaxLen - 1, 2, ErrTooLarge}, {math.MaxInt, math.MaxInt, ErrTooLarge},
	} {
		assert.ErrorIs(t, CheckWrite(c.offset, c.n), c.want, "%+v", c)
	}
}

func TestBufferIsLikeAString(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var b Buffer
	var model string
	for range 10_000 {
		before, snapshot := model, b.String()
		s := strings.Repeat(string(rune('a'+rng.IntN(26))), rng.IntN(6))
		switch at := rng.IntN(len(model) + 8); rng.IntN(5) {
		case 0, 1:
			require.NoError(t, b.Append(s))
			model += s
		case 2, 3:
			require.NoError(t, b.SetRange(at, s))
			if s != "" {
				model += strings.Repeat("\x00", max(at+len(s)-len(model), 0))
				model = model[:at] + s + model[at+len(s):]
			}
		default:
			b.Truncate(at)
			model = model[:min(at, len(model))]
		}
		require.Equal(t, model, b.String())
		require.Equal(t, len(model), b.Len())
		require.Equal(t, before, snapshot, "String returns a copy")
	}
}

func TestRefusedWriteChangesNothing(t *testing.T) {
	b := NewBuffer("a")
	assert.ErrorIs(t, b.SetRange(-1, ""), ErrOutOfRange)
	assert.ErrorIs(t, b.SetRange(MaxLen, "x"), ErrTooLarge)
	assert.NoError(t, b.SetRange(MaxLen+1, ""))
	assert.Equal(t, "a", b.String())
}

func TestAppendIsAmortised(t *testing.T) {
	assert.Less(t, testing.AllocsPerRun(1, func() {
		var b Buffer
		for range 100_000 {
			_ = b.Append("x")
		}
	}), 50.0)
}

func TestTruncateReturnsMemory(t *testing.T) {
	b := NewBuffer(strings.Repeat("x", 1<<20))
	b.Truncate(3)
	assert.Equal(t, "xxx", b.String())
	assert.Less(t, cap(b.data), 64)
	b.Truncate(-1)
	assert.Zero(t, b.Len())
}

func TestAll(t *testing.T) {
	b := NewBuffer("abcd")
	var seen []byte
	for i, c := range b.All() {
		require.Len(t, seen, i)
		seen = append(seen, c)
		b.Truncate(3)
	}
	assert.Equal(t, "abc", string(seen))
	for range b.All() {
		break
	}
}
