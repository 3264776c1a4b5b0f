package glob

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The answers are Redis's. Keys are separated by spaces.
var cases = []struct{ pattern, matches, misses string }{
	{`cat`, `cat`, `Cat ca cats`},
	{`c?t`, "cat c\x00t", `ct coat`},
	{`c*t`, `ct cat coat`, `cats act`},
	{`c**t**`, `ct cats`, `ca`},
	{`*?*?*`, `ab abc`, `a`},
	{`a*c`, `a/b/c a:b:c acc`, `a/c/b`},
	{`*aab`, `aaab abaab`, `aaba`},
	{`{a,b}`, `{a,b}`, `a b`},

	{`[ac]`, `a c`, `b ac`},
	{`[a-c]`, `a b c`, `d B -`},
	{`[c-a]`, `a b c`, `d`},
	{`[^a-c]`, `d ^ -`, `a b c`},
	{`[!a]`, `! a`, `b`},
	{`[a^]`, `a ^`, `b`},
	{`[-a]`, `- a`, `_`},
	{`[a-b-d]`, `a b - d`, `c`},
	{`[*?[]`, `* ? [`, `a`},
	{`[\]]`, `]`, `\ \]`},
	{`[a\-c]`, `a - c`, `b`},
	{`[\^a]`, `^ a`, `b`},

	{`[`, ``, `[ a`},
	{`[ab`, `a b`, `[ab ab`},
	{`a[`, ``, `a a[`},
	{`[]`, ``, `] a`},
	{`[]]`, ``, `] a]`},
	{`[^]`, `a ] ^`, `ab`},
	{`[^`, `a ] ^`, `ab`},
	{`[a-]`, `] ^ _ a`, `- b`},
	{`[a-`, `a -`, `b`},
	{`[a\`, `a \`, `b`},
	{`]`, `]`, `a`},

	{`a\*`, `a*`, `a ab`},
	{`a\b`, `ab`, `a\b`},
	{`a\\*`, `a\ a\b`, `a*`},
	{`a\`, `a\`, `a`},

	{`?`, "e \xff", `é`},
	{`[é][é]`, `é`, `éé`},
	{"a\x00*", "a\x00b", `a`},
	{"[\x80-\xff]", "\x80 \xff", "a \x7f"},
	{"[a-\xff]", "\xff \x00 a", "b \xfe"},
}

func TestMatch(t *testing.T) {
	for _, c := range cases {
		for key := range strings.FieldsSeq(c.matches) {
			assert.True(t, Match(c.pattern, key), "%q on %q", c.pattern, key)
		}
		for key := range strings.FieldsSeq(c.misses) {
			assert.False(t, Match(c.pattern, key), "%q on %q", c.pattern, key)
		}
	}
}

func TestMatchEmpty(t *testing.T) {
	assert.True(t, Match("", ""))
	assert.True(t, Match("*", ""))
	assert.False(t, Match("**", ""))
	assert.False(t, Match("?", ""))
	assert.False(t, Match("", "a"))
}

func TestManyStarsAreCheap(t *testing.T) {
	pattern, key := strings.Repeat("[a-c]*", 2000), strings.Repeat("a", 10_000)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		assert.True(t, Match(pattern, key))
	}))
	assert.False(t, Match(pattern+"b", key))
}

// naive tries every length for every star.
func naive(pattern, s string) bool {
	if rest, ok := strings.CutPrefix(pattern, "*"); ok {
		return naive(rest, s) || s != "" && naive(pattern, s[1:])
	}
	if s == "" {
		return pattern == ""
	}
	rest, ok := matchByte(pattern, s[0])
	return ok && naive(rest, s[1:])
}

func requireLikeNaive(t *testing.T, pattern, s string) {
	want := naive(pattern, s) && (s != "" || len(pattern) < 2)
	require.Equal(t, want, Match(pattern, s), "%q on %q", pattern, s)
}

func TestMatchIsLikeNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	word := func(alphabet string) string {
		w := make([]byte, rng.IntN(8))
		for i := range w {
			w[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(w)
	}
	for range 50_000 {
		requireLikeNaive(t, word(`aab***?[]^-\`), word(`aaabb*-]`))
	}
}

func FuzzMatch(f *testing.F) {
	for _, c := range cases {
		for key := range strings.FieldsSeq(c.matches) {
			f.Add(c.pattern, key)
		}
	}
	f.Fuzz(func(t *testing.T, pattern, s string) {
		if strings.Count(pattern, "*") > 4 || len(s) > 32 {
			t.Skip("too slow for the oracle")
		}
		requireLikeNaive(t, pattern, s)
	})
}
