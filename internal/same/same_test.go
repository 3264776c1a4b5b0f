package same

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

// verdicts returns what each of the tests for v says of other.
func verdicts[T any](v, other T) (said []bool) {
	for _, test := range Tests(v) {
		said = append(said, test(other))
	}
	return said
}

// distinct checks that each of values is the same as itself and as no other.
func distinct[T any](t *testing.T, values ...T) {
	t.Helper()
	for i, v := range values {
		for j, other := range values {
			assert.Equal(t, []bool{i == j}, verdicts(v, other), "%T: values %d and %d", values, i, j)
		}
	}
}

func TestEveryValueIsTheSameAsItsCopy(t *testing.T) {
	type flat struct {
		n    int
		name [1]string
	}
	type odd struct {
		f  float64
		fn func()
	}
	nan := math.NaN()
	nans := []float64{nan, nan}

	distinct(t, "", "a")
	distinct(t, flat{}, flat{n: 1}, flat{name: [1]string{"a"}})
	distinct(t, 0, 1, nan)
	distinct(t, complex(nan, 0), complex(0, nan), 0)
	distinct(t, [2]float32{0, float32(nan)}, [2]float32{})
	distinct(t, odd{}, odd{f: nan}, odd{fn: func() {}})
	distinct(t, nil, nans, nans[:1])
	distinct(t, nil, map[int]float64{1: nan}, map[int]float64{})
	distinct(t, nil, make(chan int), make(chan int))
	distinct[any](t, nil, 1, int64(1), nan, nans, odd{fn: func() {}})
}

func TestDeeplyEqualValuesAreTheSame(t *testing.T) {
	type boxed struct{ p *int }
	assert.Equal(t, []bool{true}, verdicts([]int{1}, []int{1}))
	assert.Equal(t, []bool{true}, verdicts(map[int]int{1: 2}, map[int]int{1: 2}))
	assert.Equal(t, []bool{true}, verdicts(boxed{new(1)}, boxed{new(1)}))
}

func TestAPointerPrefersItself(t *testing.T) {
	p := new(1)
	assert.Equal(t, []bool{true, true}, verdicts(p, p))
	assert.Equal(t, []bool{false, true}, verdicts(p, new(1)))
	assert.Equal(t, []bool{false, false}, verdicts(p, new(2)))
	assert.Equal(t, []bool{false, false}, verdicts(p, nil))
}
