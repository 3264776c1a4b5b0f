package expire_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/expire"
)

func TestKeepAndNever(t *testing.T) {
	assert.Equal(t, expire.Never, expire.Rule{})
	for _, rule := range []expire.Rule{expire.Keep, expire.Never} {
		_, isAfter := rule.Duration()
		_, isAt := rule.Time()
		assert.False(t, isAfter)
		assert.False(t, isAt)
		assert.True(t, rule.Valid())
	}
}

func TestAfter(t *testing.T) {
	for _, d := range []time.Duration{math.MinInt64, -1, 0, 1, time.Hour, math.MaxInt64} {
		rule := expire.After(d)
		got, isAfter := rule.Duration()
		_, isAt := rule.Time()
		assert.Equal(t, d, got)
		assert.True(t, isAfter)
		assert.False(t, isAt)
		assert.Equal(t, d > 0, rule.Valid(), d)
	}
}

func TestAt(t *testing.T) {
	epoch := time.Unix(0, 0)
	for _, when := range []time.Time{
		{}, epoch.Add(-time.Second), epoch.Add(-1), epoch, epoch.Add(1), epoch.Add(time.Second), time.Now(),
		time.Date(9999, 12, 31, 23, 59, 59, 999_999_999, time.FixedZone("east", 3600)),
	} {
		rule := expire.At(when)
		got, isAt := rule.Time()
		_, isAfter := rule.Duration()
		assert.True(t, when.Equal(got), "%v came back as %v", when, got)
		assert.True(t, isAt)
		assert.False(t, isAfter)
		assert.Equal(t, when.After(epoch), rule.Valid(), when)
		assert.Equal(t, rule, expire.At(when.UTC()), "one instant makes one rule")
	}
}

func TestRulesOfDifferentKindsDiffer(t *testing.T) {
	rules := []expire.Rule{expire.Keep, expire.Never, expire.After(0), expire.At(time.Unix(0, 0))}
	for i, rule := range rules {
		assert.NotContains(t, rules[:i], rule)
	}
}
