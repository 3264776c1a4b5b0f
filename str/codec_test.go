package str_test

import (
	"encoding"
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"net/url"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/str"
)

var noon = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)

// spells asserts that v and text turn into each other.
func spells[T any](t *testing.T, v T, text string) {
	t.Helper()
	got, err := str.Encode(v)
	assert.NoError(t, err)
	assert.Equal(t, text, got)
	back, err := str.Decode[T](text)
	assert.NoError(t, err)
	assert.Equal(t, v, back)
}

// refusesValue asserts that v has no text form, for the given reason.
func refusesValue[T any](t *testing.T, v T, reason string) {
	t.Helper()
	text, err := str.Encode(v)
	assert.ErrorIs(t, err, str.ErrEncoding)
	assert.ErrorContains(t, err, reason)
	assert.Empty(t, text)
}

// refusesType asserts that no T goes either way, for the given reason.
func refusesType[T any](t *testing.T, reason string) {
	t.Helper()
	refusesValue(t, *new(T), reason)
	_, err := str.Decode[T]("null")
	assert.ErrorIs(t, err, str.ErrEncoding)
	assert.ErrorContains(t, err, reason)
}

// refusesText asserts that none of texts spells a T.
func refusesText[T any](t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		v, err := str.Decode[T](text)
		assert.ErrorIs(t, err, str.ErrEncoding, "%q", text)
		assert.NotErrorIs(t, err, str.ErrNotNumber, "%q", text)
		assert.Zero(t, v, "%q", text)
	}
}

func TestScalars(t *testing.T) {
	type name string
	spells(t, "\x00\xff", "\x00\xff")
	spells(t, name("\xff"), "\xff")
	spells(t, []byte("\xff"), "\xff")
	spells(t, json.RawMessage("{ }"), "{ }")
	spells(t, true, "1")
	spells(t, false, "0")
	spells(t, int8(-128), "-128")
	spells(t, time.Second, "1000000000")
	spells(t, uint64(math.MaxUint64), "18446744073709551615")
	spells(t, float32(0.1), "0.1")
	spells(t, 0.0, "0")
	spells(t, 1e20, "100000000000000000000")
	spells(t, -1e21, "-1e+21")
	spells(t, 1e-7, "0.0000001")
	spells(t, 5e-324, "5e-324")
	spells(t, math.Inf(1), "inf")
	spells(t, math.Inf(-1), "-inf")

	refusesText[bool](t, "", "true", "2")
	refusesText[int8](t, "", "128", "-129", "+1", "01", "-0", "1.0")
	refusesText[uint8](t, "", "256", "-1", "+1", "01")
	refusesText[float32](t, "", "1e39", " 1", "0x1_0p0")
}

func TestNaN(t *testing.T) {
	text, err := str.Encode(math.NaN())
	require.NoError(t, err)
	assert.Equal(t, "nan", text)
	f, err := str.Decode[float64](text)
	require.NoError(t, err)
	assert.True(t, math.IsNaN(f))
}

func TestStringsCostNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		s, _ := str.Encode("text")
		_, _ = str.Decode[string](s)
	}))
}

func TestMarshalers(t *testing.T) {
	spells(t, level(3), "L3")
	spells(t, shout("hey"), "hey!")
	spells(t, flags{"a": true}, `{"a":true}`)
	spells(t, net.ParseIP("::1"), "::1")
	spells(t, noon, "2030-01-02T12:00:00Z")
	spells(t, *big.NewInt(12), "12")
	spells(t, big.NewInt(12), "12")
	spells(t, blob{[]byte("\xff")}, "\xff")
	spells(t, &url.URL{Scheme: "a", Host: "b"}, "a://b")
	spells(t, writeOnlyEnum(2), "2")

	refusesValue(t, (*big.Int)(nil), "nil")
	refusesValue(t, level(-1), "no such level")
	refusesText[level](t, "x")
	refusesText[*big.Int](t, "x")
}

func TestEmbeddedMarshalers(t *testing.T) {
	type alone struct {
		time.Time
		Cache string `json:"-"`
	}
	spells(t, alone{Time: noon}, "2030-01-02T12:00:00Z")
	spells(t, []alone{{Time: noon}}, `["2030-01-02T12:00:00Z"]`)
	spells(t, event[string]{noon, "a"}, `[1893585600,"a"]`)
	spells(t, labelled{label: "a"}, "a")

	refusesType[stamped](t, "field Name is hidden")
	refusesType[*stamped](t, "field Name is hidden")
	refusesType[struct{ stamped }](t, "field Name is hidden")
	refusesType[struct{ At []stamped }](t, "field At: field Name is hidden")
	refusesType[struct {
		time.Time
		Name string
	}](t, "field Name is hidden")
	refusesType[struct {
		Tiny
		N int
	}](t, "field N is hidden")
	refusesType[struct {
		N int
		*Tiny
	}](t, "field N is hidden")
	refusesType[struct {
		lenient
		M int
	}](t, "field M is hidden")
	refusesType[struct {
		time.Time
		big.Int
	}](t, "field Time.wall is unexported")
	refusesType[struct{ *big.Int }](t, "called on nil")
	refusesType[struct{ encoding.TextMarshaler }](t, "called on nil")
	refusesType[struct{ At struct{ time.Time } }](t, "unnamed")
}

func TestJSON(t *testing.T) {
	type base struct{ ID int }
	type Extra struct{ Note string }
	type record struct {
		base
		*Extra
		Name   string `json:"name,omitempty"`
		Count  *int   `json:"n"`
		Done   func() `json:"-"`
		secret int    `json:"-"`
		_      int
	}
	type tree struct {
		Kids []tree
		Next *tree
	}
	type nest map[string]nest
	type holder struct{ N big.Int }

	spells(t, record{base: base{1}, secret: 0}, `{"ID":1,"n":null}`)
	spells(t, record{Extra: &Extra{"a"}, Name: "b"}, `{"ID":0,"Note":"a","name":"b","n":null}`)
	spells(t, tree{Next: &tree{Kids: []tree{}}}, `{"Kids":null,"Next":{"Kids":[],"Next":null}}`)
	spells(t, nest{"a": nil}, `{"a":null}`)
	spells(t, (*int)(nil), "null")
	spells(t, new(7), "7")
	spells(t, [2]bool{true}, "[true,false]")
	spells(t, [][]byte{{0xff}, nil}, `["/w==",null]`)
	spells(t, map[uint8]level{1: 2}, `{"1":"L2"}`)
	spells(t, map[level]*big.Int{1: big.NewInt(2), 3: nil}, `{"L1":2,"L3":null}`)
	spells(t, map[netip.Addr][]big.Int{netip.IPv6Loopback(): {*big.NewInt(2)}}, `{"::1":[2]}`)
	spells(t, holder{*big.NewInt(2)}, `{"N":2}`)
	spells(t, lenient{1}, `{"N":1}`)

	refusesText[base](t, "", "{", `{"ID":"a"}`, `{"ID":1} x`)
	refusesText[[]string](t, "[\"\xff\"]")
}

func TestLossyTypes(t *testing.T) {
	type base struct{ ID int }
	type Loop struct{ *Loop }
	type bigPointer *big.Int
	type loop *loop

	refusesType[struct{ id int }](t, "field id is unexported")
	refusesType[struct {
		A struct{ B []*struct{ c int } }
	}](t, "field A: field B: field c is unexported")
	refusesType[struct{ *base }](t, "field base is unexported")
	refusesType[struct{ B blob }](t, "field B: field data is unexported")
	refusesType[Loop](t, "embeds its own type")

	refusesType[any](t, "interface")
	refusesValue[any](t, "text", "interface")
	refusesType[map[string]any](t, "interface")
	refusesType[struct{ C chan int }](t, "field C: chan")
	refusesType[func()](t, "func")
	refusesType[complex128](t, "complex128")

	refusesType[map[float64]int](t, "map keys")
	refusesType[map[base]int](t, "map keys")
	refusesType[map[*big.Int]int](t, "map keys")
	refusesType[map[shout]int](t, "would not call")
	refusesType[map[labelled]int](t, "would not call")
	refusesType[map[readOnly]int](t, "not implement encoding.TextMarshaler")

	refusesType[struct {
		base
		ID int
	}](t, "fields base.ID and ID share")
	refusesType[struct {
		A int `json:"B"`
		B int `json:"☃"` // JSON ignores the invalid name
	}](t, "fields A and B share")

	refusesType[writeOnly](t, "not implement json.Unmarshaler")
	refusesType[[]writeOnlyEnum](t, "not implement encoding.TextUnmarshaler")
	refusesType[[]readOnly](t, "not implement encoding.TextMarshaler")
	refusesType[map[string]big.Int](t, "would not call")
	refusesType[map[string]struct{ N [1]big.Int }](t, "field N: JSON would not call")
	refusesType[[]bigPointer](t, "named pointer")
	refusesValue(t, new(loop(nil)), "would come back nil")
}

func TestLossyValues(t *testing.T) {
	type quoted struct {
		S string `json:",string"`
	}
	type node struct{ Next *node }
	cycle := &node{}
	cycle.Next = cycle

	spells(t, []string{"\ufffd", `\ufffd`}, "[\"\ufffd\","+`"\\ufffd"]`)
	refusesValue(t, struct{ Tags []string }{[]string{"a", "\xff"}}, `field Tags: "\xff" is not valid UTF-8`)
	refusesValue(t, quoted{"\xff"}, "field S")
	refusesValue(t, map[string]int{"\xff": 1}, "UTF-8")
	refusesValue(t, map[int]*string{1: new("\xff")}, "UTF-8")
	refusesValue(t, []shout{"\xff"}, "UTF-8")
	refusesValue(t, []json.RawMessage{[]byte("\"\xff\"")}, "UTF-8")
	refusesValue(t, new([]int(nil)), "would come back nil")
	refusesValue(t, []float64{math.NaN()}, "NaN")
	refusesValue(t, cycle, "cycle")
}

func TestRandomValuesComeBackOrAreRefused(t *testing.T) {
	type sample struct {
		Words map[string]float64
		N     int64
	}
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "a", `"`, `\`, "ufffd", "\ufffd", "<", "\x00", "\xc3", "\xa9", "null"}
	for range 2000 {
		word := pieces[rng.IntN(len(pieces))] + pieces[rng.IntN(len(pieces))]
		f := math.Ldexp(rng.NormFloat64(), rng.IntN(300)-150)
		comesBack(t, f)
		comesBack(t, float32(rng.NormFloat64()))
		if v := (sample{map[string]float64{word: f}, int64(rng.Uint64())}); utf8.ValidString(word) {
			comesBack(t, v)
		} else {
			refusesValue(t, v, "field Words")
		}
	}
}

func comesBack[T any](t *testing.T, v T) {
	t.Helper()
	text, err := str.Encode(v)
	require.NoError(t, err)
	back, err := str.Decode[T](text)
	require.NoError(t, err)
	require.Equal(t, v, back)
}

func TestAnObjectOfAnotherTypeIsRefused(t *testing.T) {
	type job struct {
		ID   int
		Name string `json:"title"`
	}
	refusesText[job](t, `{"Other":1}`, `{"Name":"a"}`)
	refusesText[*job](t, `{"Other":1}`)
	for _, text := range []string{`{}`, `{"id":0,"Gone":1}`, `{"title":""}`} {
		got, err := str.Decode[job](text)
		require.NoError(t, err, text)
		require.Zero(t, got, text)
	}
}
