// Package check validates the arguments of commands, so that every back end
// refuses the same ones in the same words.
package check

import (
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/table"
)

// MaxSample is the most picks that one call makes when they may repeat.
const MaxSample = 1 << 24

// The bits of a condition.
const (
	NX = 1 << iota
	XX
	GT
	LT
)

func invalid(format string, args ...any) error { return errs.Because(errs.ErrInvalid, format, args...) }

// First returns the first error that is not nil.
func First(checks ...error) error {
	for _, err := range checks {
		if err != nil {
			return err
		}
	}
	return nil
}

// Some refuses an empty list of arguments, as Redis does.
func Some(n int, what string) error {
	if n > 0 {
		return nil
	}
	return invalid("no %s given", what)
}

// Rule returns the one rule in exp, or otherwise if there is none.
func Rule(exp []expire.Rule, otherwise expire.Rule) (expire.Rule, error) {
	switch {
	case len(exp) == 0:
		return otherwise, nil
	case len(exp) > 1:
		return otherwise, invalid("%d expiry rules given, where one is the most", len(exp))
	}
	return exp[0], OneRule(exp[0])
}

// OneRule refuses a rule that no write accepts.
func OneRule(rule expire.Rule) error {
	if rule.Valid() {
		return nil
	}
	if d, ok := rule.Duration(); ok {
		return TTL(d)
	}
	t, _ := rule.Time()
	return invalid("deadline %v is not after the start of 1970", t.UTC())
}

// TTL refuses a time to live that is not positive.
func TTL(ttl time.Duration) error {
	if ttl > 0 {
		return nil
	}
	return invalid("time to live %v is not positive", ttl)
}

// Cond combines conditions, and refuses those that contradict each other.
func Cond[C ~uint8](conds ...C) (all C, err error) {
	for _, c := range conds {
		all |= c
	}
	switch {
	case all > NX|XX|GT|LT:
		err = invalid("unknown condition %d", uint8(all))
	case all&NX != 0 && all != NX:
		err = invalid("NX cannot be combined with XX, GT or LT")
	case all&GT != 0 && all&LT != 0:
		err = invalid("GT cannot be combined with LT")
	}
	return all, err
}

// Ends refuses an end of a list that is neither 0 nor 1.
func Ends[E ~uint8](from, onto E) error {
	if from|onto <= 1 {
		return nil
	}
	return invalid("an end must be Left or Right")
}

// Distinct refuses a destination that is the source.
func Distinct(key, to string) error {
	if key != to {
		return nil
	}
	return invalid("the source and the destination are the same")
}

// Count refuses a negative number of elements to pop.
func Count(count int) error {
	if count >= 0 {
		return nil
	}
	return errs.Because(errs.ErrOutOfRange, "count %d is negative", count)
}

// Sample refuses a number of repeating picks that passes [MaxSample].
func Sample(count int) error {
	if count >= -MaxSample {
		return nil
	}
	return errs.Because(errs.ErrTooLarge, "count %d asks for more than %d picks", count, MaxSample)
}

// Member refuses a member or field that could not be found again.
func Member[M comparable](member M) error {
	if _, isText := any((*M)(nil)).(*string); isText {
		return nil
	}
	return findable(member)
}

// findable stands apart so that Member is inlined.
func findable[M comparable](member M) error {
	if table.Findable(member) {
		return nil
	}
	return invalid("a member or field must be hashable and hold no NaN")
}

// Members is [Member] for one or more.
func Members[M comparable](members []M) error {
	if _, isText := any(&members).(*[]string); isText && len(members) > 0 {
		return nil
	}
	for _, m := range members {
		if err := Member(m); err != nil {
			return err
		}
	}
	return Some(len(members), "members or fields")
}

// Fields is [Members] for the keys of a map.
func Fields[F comparable, V any](values map[F]V) error {
	for field := range values {
		if err := Member(field); err != nil {
			return err
		}
	}
	return Some(len(values), "fields")
}
