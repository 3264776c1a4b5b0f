package recipetest

import (
	"context"
	"math"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/limit"
)

// A Kind makes a rule that allows n requests at once, and n more in every per.
type Kind func(n int, per time.Duration) limit.Rule

// Kinds holds every kind of rule by name.
var Kinds = map[string]Kind{
	"fixed":   limit.FixedWindow,
	"sliding": limit.SlidingWindow,
	"bucket":  func(n int, per time.Duration) limit.Rule { return limit.TokenBucket(n, per, n) },
}

// Limit tests package limit.
func Limit(t *testing.T, b kvtest.Backend) {
	for kindName, kind := range Kinds {
		for name, test := range map[string]func(*env, Kind){
			"exact under concurrency":       limitIsExact,
			"a refusal uses nothing":        limitRefusesWhole,
			"zero only looks":               limitLooks,
			"bad input uses nothing":        limitChecksInput,
			"RetryAfter is when it fits":    limitRetriesAfter,
			"Reset":                         limitResets,
			"Wait keeps to the rate":        limitWaits,
			"Wait ends with its context":    limitStopsWaiting,
			"idle keys vanish":              limitForgets,
			"every key has a deadline":      limitSetsDeadlines,
			"a changed limit keeps a count": limitChanges,
			"one a year":                    limitOneAYear,
			"a billion a second":            limitBillionASecond,
		} {
			run(t, b, kindName+"/"+name, func(e *env) { test(e, kind) })
		}
	}
	run(t, b, "names and keys cannot collide", limitKeepsApart)
	run(t, b, "each kind frees room in its own way", limitFreesRoom)
	run(t, b, "a bucket holds only its burst", limitCapsBucket)
}

// A meter is one key of a limiter.
type meter struct {
	*limit.Limiter
	e   *env
	key string
}

func (e *env) namedMeter(name, key string, r limit.Rule) meter {
	l, err := limit.New(e.c, name, r)
	require.NoError(e, err)
	return meter{l, e, key}
}

func (e *env) meter(r limit.Rule) meter { return e.namedMeter("name", "key", r) }

func (m meter) ask(n int) limit.Result {
	m.e.Helper()
	res, err := m.AllowN(m.e.ctx, m.key, n)
	assert.NoError(m.e, err)
	return res
}

func (m meter) allows(n, remaining int) moment {
	m.e.Helper()
	start := time.Now()
	assert.Equal(m.e, limit.Result{Allowed: true, Remaining: remaining}, m.ask(n))
	return moment{start, time.Now()}
}

func (m meter) refuses(n, remaining int) time.Duration {
	m.e.Helper()
	res := m.ask(n)
	assert.Equal(m.e, limit.Result{Remaining: remaining, RetryAfter: res.RetryAfter}, res)
	assert.Positive(m.e, res.RetryAfter)
	return res.RetryAfter
}

// opensAfter asserts that a request for n is refused until d after since.
func (m meter) opensAfter(d time.Duration, since moment, n, remaining int) {
	m.e.Helper()
	m.e.remains(d, since, func() time.Duration { return m.refuses(n, remaining) })
}

// opensIn asserts that a request is allowed after d, and on a fake clock no sooner.
func (m meter) opensIn(d time.Duration, n int) {
	m.e.Helper()
	m.e.sleep(d - 1)
	if m.e.exact {
		assert.Equal(m.e, time.Nanosecond, m.ask(n).RetryAfter)
		time.Sleep(time.Nanosecond)
	}
	assert.True(m.e, m.ask(n).Allowed)
}

func limitIsExact(e *env, kind Kind) {
	const n, workers = 60, 8
	meters := []meter{e.meter(kind(n, long)), e.meter(kind(n, long))}
	var allowed [n]atomic.Int32 // by how many remained
	together(workers, func(i int) {
		for range 2 * n / workers {
			if res := meters[i%len(meters)].ask(1); res.Allowed {
				allowed[res.Remaining].Add(1)
			}
		}
	})
	for remaining := range allowed {
		assert.EqualValues(e, 1, allowed[remaining].Load(), "with %d remaining", remaining)
	}
}

func limitRefusesWhole(e *env, kind Kind) {
	m := e.meter(kind(5, long))
	m.allows(3, 2)
	m.refuses(3, 2)
	m.refuses(5, 2)
	m.allows(2, 0)
	m.refuses(1, 0)
}

func limitLooks(e *env, kind Kind) {
	m := e.meter(kind(5, long))
	m.allows(0, 5)
	assert.Empty(e, e.keys())
	m.allows(1, 4)
	m.allows(0, 4)
	m.allows(4, 0)
	m.allows(0, 0)
}

func limitChecksInput(e *env, kind Kind) {
	m := e.meter(kind(5, long))
	for _, n := range []int{math.MinInt, -1, 6, math.MaxInt} {
		assert.ErrorIs(e, failure(m.AllowN(e.ctx, m.key, n)), kv.ErrInvalid, n)
	}
	assert.ErrorIs(e, failure(m.Allow(e.cancelled(), m.key)), context.Canceled)
	assert.ErrorIs(e, m.Wait(e.cancelled(), m.key), context.Canceled)
	m.allows(5, 0)
}

func limitRetriesAfter(e *env, kind Kind) {
	m := e.meter(kind(7, short))
	for range 1000 { // a stall may free room first
		if res := m.ask(3); !res.Allowed {
			m.opensIn(res.RetryAfter, 3)
			return
		}
	}
	e.Error("nothing was refused")
}

func limitResets(e *env, kind Kind) {
	m, other := e.meter(kind(2, long)), e.namedMeter("name", "other", kind(2, long))
	require.NoError(e, m.Reset(e.ctx, m.key))
	m.allows(2, 0)
	other.allows(2, 0)
	require.NoError(e, m.Reset(e.ctx, m.key))
	m.allows(2, 0)
	other.refuses(1, 0)
}

func limitWaits(e *env, kind Kind) {
	m, start := e.meter(kind(3, short)), time.Now()
	together(12, func(int) { assert.NoError(e, m.Wait(e.ctx, m.key)) })
	e.took(3*short, start)
}

func limitStopsWaiting(e *env, kind Kind) {
	m := e.meter(kind(1, long))
	spent := m.allows(1, 0)
	assert.ErrorIs(e, m.Wait(e.timeout(short), m.key), context.DeadlineExceeded)
	e.took(short, spent.end)
	m.opensAfter(long, spent, 1, 0)
}

func limitForgets(e *env, kind Kind) {
	for i := range 10 {
		e.namedMeter("name", strconv.Itoa(i), kind(2, short)).allows(1, 1)
	}
	e.sleep(short)
	assert.Empty(e, e.keys())
}

// The calls fall within a window, exactly at its end, and after it.
func limitSetsDeadlines(e *env, kind Kind) {
	const per = 4 * time.Millisecond
	m := e.meter(kind(2, per))
	for _, pause := range []time.Duration{0, 0, 0, per, per / 2, per / 2, per / 2, per - 1, 1, 2 * per} {
		time.Sleep(pause)
		m.ask(1)
		for _, key := range e.keys() {
			if deadline, err := e.c.ExpireTime(key); err != nil {
				assert.ErrorIs(e, err, kv.ErrNotFound)
			} else {
				assert.NotZero(e, deadline)
			}
		}
	}
}

func limitChanges(e *env, kind Kind) {
	e.meter(kind(5, long)).allows(4, 1)
	lower := e.meter(kind(2, long))
	lower.allows(0, 0)
	lower.refuses(1, 0)
	e.meter(kind(9, long)).allows(5, 0)
}

func limitOneAYear(e *env, kind Kind) {
	const year = 365 * 24 * time.Hour
	m := e.meter(kind(1, year))
	spent := m.allows(1, 0)
	m.opensAfter(year, spent, 1, 0)
	keys := e.keys()
	require.Len(e, keys, 1)
	e.remains(year, spent, e.ttl(keys[0]))
	if e.exact {
		m.opensIn(year, 1)
	}
}

func limitBillionASecond(e *env, kind Kind) {
	const billion = 1_000_000_000
	m := e.meter(kind(billion, time.Second))
	spent := m.allows(billion, 0)
	e.remains(time.Second, spent, func() time.Duration { return m.ask(billion).RetryAfter })
	if e.exact {
		m.opensIn(time.Second, billion)
	}
}

func limitKeepsApart(e *env) {
	pairs := [][2]string{
		{"a", "b:c"}, {"a:b", "c"}, {"a:", "b"}, {"a", ":b"}, {"ab", ""}, {"", "ab"}, {"", ""},
		{"a", `b":fixed:24h0m0s:c`}, {`a":fixed:24h0m0s:b`, "c"},
		{"a", "b:fixed:24h0m0s:c"}, {"a:fixed:24h0m0s:b", "c"},
		{"\xff", "\x00"}, {"\xfe", "\x00"}, {`\xff`, "\x00"}, {"{a}", "*"},
	}
	var meters []meter
	for _, kind := range Kinds {
		for _, pair := range pairs {
			meters = append(meters, e.namedMeter(pair[0], pair[1], kind(1, long)))
		}
		meters = append(meters, e.namedMeter("", "", kind(1, long+1)))
	}
	for _, m := range meters {
		m.allows(1, 0)
	}
	assert.Len(e, e.keys(), len(meters))
}

func limitFreesRoom(e *env) {
	spend := func(r limit.Rule) (m meter, first, second moment) {
		m = e.meter(r)
		first = m.allows(1, 3)
		e.sleep(short)
		return m, first, m.allows(3, 0)
	}
	m, first, _ := spend(limit.FixedWindow(4, long))
	m.opensAfter(long, first, 1, 0)
	m.opensAfter(long, first, 4, 0)

	m, first, second := spend(limit.SlidingWindow(4, long))
	m.opensAfter(long, first, 1, 0)
	m.opensAfter(long, second, 2, 0)

	m, first, _ = spend(limit.TokenBucket(2, long, 4))
	m.opensAfter(long/2, first, 1, 0)
	m.opensAfter(2*long, first, 4, 0)
}

func limitCapsBucket(e *env) {
	m := e.meter(limit.TokenBucket(1000, time.Second, 3))
	m.allows(3, 0)
	e.sleep(short)
	m.allows(1, 2)
	assert.ErrorIs(e, failure(m.AllowN(e.ctx, m.key, 4)), kv.ErrInvalid)
}
