package same

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

// distinct checks that each of values is the same as itself and as no other.
func distinct[T any](t *testing.T, values ...T) {
	t.Helper()
	for i, v := range values {
		for j, other := range values {
			assert.Equal(t, i == j, As(v)(other), "%T: values %d and %d", values, i, j)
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
	assert.True(t, As([]int{1})([]int{1}))
	assert.True(t, As(map[int]int{1: 2})(map[int]int{1: 2}))
	assert.True(t, As(boxed{new(1)})(boxed{new(1)}))
}

func TestPlain(t *testing.T) {
	assert.True(t, Plain[struct {
		n    int
		name [1]string
	}]())
	assert.False(t, Plain[struct{ f [1]float64 }]())
	assert.False(t, Plain[*int]())
	assert.False(t, Plain[any]())
}
