// The models count nanoseconds in an int.
//go:build !386 && !arm && !mips && !mipsle

package limit_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"sort"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

// A model is a rule's definition. Its times count from the start of a test.
type model interface {
	room(now time.Duration) int // how many fit at now, which is no earlier than the last spend
	spend(now time.Duration, n int)
}

type fixedModel struct {
	n, used   int
	per, ends time.Duration
}

func (m *fixedModel) room(now time.Duration) int {
	if now >= m.ends {
		return m.n
	}
	return m.n - m.used
}

func (m *fixedModel) spend(now time.Duration, n int) {
	if now >= m.ends {
		m.ends, m.used = now+m.per, 0
	}
	m.used += n
}

type slidingModel struct {
	n     int
	per   time.Duration
	spent []spending
}

type spending struct {
	at time.Duration
	n  int
}

func (m *slidingModel) room(now time.Duration) int {
	room := m.n
	for _, s := range m.spent {
		if now-s.at < m.per {
			room -= s.n
		}
	}
	return room
}

func (m *slidingModel) spend(now time.Duration, n int) { m.spent = append(m.spent, spending{now, n}) }

// A bucketModel counts in parts, of which per make a token and n come each nanosecond.
type bucketModel struct {
	n, burst int
	per, at  time.Duration
	parts    *big.Int
}

func product[A, B ~int | ~int64](a A, b B) *big.Int {
	return new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b)))
}

func (m *bucketModel) level(now time.Duration) *big.Int {
	level, full := product(now-m.at, m.n), product(m.burst, m.per)
	if level.Add(level, m.parts).Cmp(full) > 0 {
		return full
	}
	return level
}

func (m *bucketModel) room(now time.Duration) int {
	return int(new(big.Int).Div(m.level(now), big.NewInt(int64(m.per))).Int64())
}

func (m *bucketModel) spend(now time.Duration, n int) {
	m.parts, m.at = new(big.Int).Sub(m.level(now), product(n, m.per)), now
}

// answer finds RetryAfter by trying times, so it shares no arithmetic with the limiter.
func answer(m model, now time.Duration, n int) limit.Result {
	room := m.room(now)
	if n > room {
		wait := sort.Search(int(4*year), func(d int) bool { return m.room(now+time.Duration(d)) >= n })
		return limit.Result{Remaining: room, RetryAfter: time.Duration(wait)}
	}
	if n > 0 {
		m.spend(now, n)
	}
	return limit.Result{Allowed: true, Remaining: room - n}
}

func TestAgainstModels(t *testing.T) {
	recipetest.InMemory(t, func(t *testing.T, b kvtest.Backend) {
		for i, r := range []struct {
			n     int
			per   time.Duration
			burst int
		}{
			{1, 1, 1}, {3, 7, 5}, {7, 3, 2}, {10, time.Second, 25}, {97, time.Minute + 1, 13},
			{1, year, 2}, {1e9, year, 1e9 + 7}, {1e9, time.Second, 3e9}, {1 << 50, time.Hour - 1, 1 << 50},
		} {
			check := func(kind string, rule limit.Rule, m model, most int) {
				b.Run(t, fmt.Sprintf("%s %d per %v", kind, r.n, r.per), func(t *testing.T, c kv.Commands) {
					follow(t, rand.New(rand.NewPCG(1, uint64(i))), limiter(t, c, rule), m, most, r.per)
				})
			}
			check("fixed", limit.FixedWindow(r.n, r.per), &fixedModel{n: r.n, per: r.per}, r.n)
			check("sliding", limit.SlidingWindow(r.n, r.per), &slidingModel{n: r.n, per: r.per}, r.n)
			check("bucket", limit.TokenBucket(r.n, r.per, r.burst),
				&bucketModel{n: r.n, burst: r.burst, per: r.per, parts: product(r.burst, r.per)}, r.burst)
		}
	})
}

// follow makes random requests, often at or just before the time that a refusal named.
func follow(t *testing.T, rng *rand.Rand, l *limit.Limiter, m model, most int, per time.Duration) {
	start, n := time.Now(), 0
	var last limit.Result
	for step := 0; step < 600 && time.Since(start) < 200*year; step++ { // the clock ends in 2262
		if last.RetryAfter > 0 && rng.IntN(3) == 0 {
			time.Sleep(last.RetryAfter - time.Duration(rng.IntN(2)))
		} else {
			if rng.IntN(30) == 0 {
				time.Sleep(per + time.Duration(rng.IntN(3)-1))
			} else if rng.IntN(2) == 0 {
				time.Sleep(time.Duration(rng.Int64N(int64(per/4 + 2))))
			}
			n = min(most, []int{0, 1, 1, last.Remaining, last.Remaining + 1, rng.IntN(most/8 + 1), rng.IntN(most + 1)}[rng.IntN(7)])
		}
		last = ask(t, l, n)
		require.Equal(t, answer(m, time.Since(start), n), last, "step %d asks for %d at %v", step, n, time.Since(start))
	}
}
