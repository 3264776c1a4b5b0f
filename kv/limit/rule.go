package limit

import (
	"fmt"
	"time"

	"github.com/quintet/quintet/kv"
)

// maxCount keeps every count exact in Lua, whose numbers have 53 bits.
const maxCount = 1 << 50

type kind uint8

const (
	fixed kind = iota + 1
	sliding
	bucket
)

func (k kind) String() string {
	return [...]string{fixed: "fixed", sliding: "sliding", bucket: "bucket"}[k]
}

// A Rule says how many requests a key may make.
type Rule struct {
	kind kind
	n    int64
	most int64 // at one instant
	per  time.Duration
}

// FixedWindow allows n requests in a window that opens with a key's first request and lasts for
// per. Across the end of a window, up to twice as many can pass in a short time.
func FixedWindow(n int, per time.Duration) Rule { return Rule{fixed, int64(n), int64(n), per} }

// SlidingWindow never allows more than n requests in any span of per. It keeps 16 bytes for each
// call allowed within the last per, and up to as many again that have passed.
func SlidingWindow(n int, per time.Duration) Rule { return Rule{sliding, int64(n), int64(n), per} }

// TokenBucket allows a request for each token in a bucket that starts full, holds burst tokens,
// and gains n of them, evenly, in every per.
func TokenBucket(n int, per time.Duration, burst int) Rule {
	return Rule{bucket, int64(n), int64(burst), per}
}

func (r *Rule) check() error {
	switch {
	case r.n < 1 || r.n > maxCount:
		return fmt.Errorf("%w: a limit of %d is not from 1 to 2⁵⁰", kv.ErrInvalid, r.n)
	case r.most < 1 || r.most > maxCount:
		return fmt.Errorf("%w: a burst of %d is not from 1 to 2⁵⁰", kv.ErrInvalid, r.most)
	case r.per <= 0:
		return fmt.Errorf("%w: a period of %v is not positive", kv.ErrInvalid, r.per)
	}
	return nil
}
