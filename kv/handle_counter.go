package kv

import (
	"errors"
	"slices"
	"strconv"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/str"
)

// A Counter is a handle on the integer that [Store.Incr] uses. A missing key counts as 0.
type Counter struct{ handle }

// CounterOf returns a handle on key, which need not exist.
func CounterOf(c Commands, key string) Counter { return Counter{handle{c, key}} }

// In returns the same handle on a transaction or another back end.
func (n Counter) In(c Commands) Counter { return CounterOf(c, n.key) }

// Get returns the count, or 0 if the key is missing. Other text is [ErrNotNumber]. O(1).
func (n Counter) Get() (int64, error) {
	if s := n.local(); s != nil {
		return s.counter(n.key)
	}
	text, err := n.c.Get(n.key)
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	count, err := str.ParseInt(text)
	return count, errs.Key("GET", n.key, err)
}

// Set puts value in place of whatever is at the key, as [Store.Set] does. O(1).
func (n Counter) Set(value int64, exp ...expire.Rule) error {
	if s := n.local(); s != nil {
		return s.setCounter(n.key, value, exp)
	}
	return n.c.Set(n.key, strconv.FormatInt(value, 10), slices.Clone(exp)...)
}

// IncrBy adds delta and returns the sum, as [Store.IncrBy] does. O(1).
func (n Counter) IncrBy(delta int64, exp ...expire.Rule) (int64, error) {
	if s := n.local(); s != nil {
		return s.IncrBy(n.key, delta, exp...)
	}
	return n.c.IncrBy(n.key, delta, slices.Clone(exp)...)
}

// Take subtracts amount unless that would leave less than 0, as [Store.Take] does. O(1).
func (n Counter) Take(amount int64) (left int64, ok bool, err error) { return n.c.Take(n.key, amount) }
