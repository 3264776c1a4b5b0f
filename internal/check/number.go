package check

import (
	"cmp"
	"math"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/zset"
)

// Decrement refuses the one integer that has no negative.
func Decrement(delta int64) error {
	if delta != math.MinInt64 {
		return nil
	}
	return errs.Because(errs.ErrOverflow, "cannot subtract %d", delta)
}

// Amount refuses to take a negative amount.
func Amount(n int64) error {
	if n >= 0 {
		return nil
	}
	return invalid("amount %d is negative", n)
}

// Increment refuses an increment of a counter that is not finite.
func Increment(delta float64) error {
	switch {
	case math.IsNaN(delta):
		return invalid("the increment is NaN")
	case math.IsInf(delta, 0):
		return errs.Because(errs.ErrOverflow, "the increment is infinite")
	}
	return nil
}

// Scores refuses NaN as a score, a bound or a weight.
func Scores(scores ...float64) error {
	for _, score := range scores {
		if math.IsNaN(score) {
			return errNaN
		}
	}
	return nil
}

var errNaN = invalid("a score, bound, weight or member is NaN")

// Entry refuses NaN as a score or a member.
func Entry[M cmp.Ordered](score float64, member M) error {
	if twin := member; member != twin {
		return errNaN
	}
	return Scores(score)
}

// Entries is [Entry] for one or more.
func Entries[M cmp.Ordered](entries []zset.Entry[M]) error {
	for _, e := range entries {
		if err := Entry(e.Score, e.Member); err != nil {
			return err
		}
	}
	return Some(len(entries), "entries")
}

// Combine checks the arguments of a union or an intersection of sorted sets.
func Combine(keys []string, weights []float64, how zset.Aggregate) error {
	switch {
	case len(weights) != 0 && len(weights) != len(keys):
		return invalid("%d weights given for %d keys", len(weights), len(keys))
	case how > zset.Max:
		return invalid("unknown aggregate %d", how)
	}
	return First(Some(len(keys), "keys"), Scores(weights...))
}
