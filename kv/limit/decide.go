package limit

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sort"
	"time"

	"github.com/quintet/quintet/internal/object"
)

// The rules are pure functions from a key's state and the time to a verdict. decide.lua is their
// twin on a server: change the two together.

// A mark is a time in Unix nanoseconds, and a count.
type mark struct{ at, count int64 }

const markLen = len(object.Cell{}) // 16

func (m mark) append(b []byte) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(b, uint64(m.at)), uint64(m.count))
}

// A state is a key's marks, oldest first, as they are stored.
type state []byte

func (s state) len() int { return len(s) / markLen }

func (s state) mark(i int) mark {
	b := s[i*markLen:][:markLen]
	return mark{int64(binary.BigEndian.Uint64(b)), int64(binary.BigEndian.Uint64(b[8:]))}
}

// A verdict is the answer to a request. If that uses anything up, the state loses its first drop
// marks, gains next, and matters for ttl.
type verdict struct {
	left int64         // how many fitted before this request
	wait time.Duration // until it fits, if it does not
	drop int
	next mark
	ttl  time.Duration
}

func (v *verdict) spends(n int64) bool { return 0 < n && n <= v.left }

func (v *verdict) result(n int64) Result {
	if n > max(v.left, 0) {
		return Result{Remaining: int(max(v.left, 0)), RetryAfter: v.wait}
	}
	return Result{Allowed: true, Remaining: int(max(v.left, 0) - n)}
}

// decide judges a request for n at now.
func (r *Rule) decide(v *verdict, s state, now, n int64) {
	last := mark{at: now}
	if v.drop = s.len(); v.drop > 0 {
		last = s.mark(v.drop - 1)
	}
	behind := max(last.at-now, 0) // a clock that was set back stands still until it catches up
	switch now += behind; r.kind {
	case fixed:
		r.fixed(v, last, now, n)
	case sliding:
		r.sliding(v, s, last, now, n)
	case bucket:
		r.bucket(v, last, now, n)
	}
	v.wait, v.ttl = later(v.wait, behind), later(v.ttl, behind)
}

func later(d time.Duration, by int64) time.Duration {
	return time.Duration(min(uint64(d)+uint64(by), math.MaxInt64))
}

// fixed keeps one mark: when the window opened, and how many it has allowed.
func (r *Rule) fixed(v *verdict, m mark, now, n int64) {
	if now-m.at >= int64(r.per) {
		m = mark{at: now}
	}
	v.left, v.next = r.n-m.count, mark{m.at, m.count + n}
	v.wait = r.per - time.Duration(now-m.at)
	v.ttl = v.wait
}

// Running totals wrap around at totalMask, which is far more than a window holds.
const totalMask = 1<<52 - 1

// sliding keeps a mark for each allowed call: its time, and the running total after it. Marks
// that have left the window are dropped once they are the majority, but for the last of them.
func (r *Rule) sliding(v *verdict, s state, last mark, now, n int64) {
	gone := sort.Search(s.len(), func(i int) bool { return now-s.mark(i).at < int64(r.per) })
	before := int64(0)
	if gone > 0 {
		before = s.mark(gone - 1).count
	}
	v.left = r.n - (last.count-before)&totalMask
	if n > max(v.left, 0) {
		i := gone + sort.Search(s.len()-1-gone, func(i int) bool { return (s.mark(gone+i).count-before)&totalMask >= n-v.left })
		v.wait = r.per - time.Duration(now-s.mark(i).at)
	}
	if v.drop = 0; 2*gone > s.len() {
		v.drop = gone - 1
	}
	v.next, v.ttl = mark{now, (last.count + n) & totalMask}, r.per
}

// A full bucket's key stays this long, or for the period if that is shorter. Making it again
// for every request would cost more than the decision.
const linger = time.Second

// bucket keeps one mark: a time less than a period ago, and how many tokens the bucket would lack
// had it gained none since. No fraction of a token is ever rounded away.
func (r *Rule) bucket(v *verdict, m mark, now, n int64) {
	per := int64(r.per)
	gained, _ := scale(now-m.at, r.n, per)
	if gained >= m.count {
		m, gained = mark{at: now}, 0
	} else if now-m.at >= per {
		periods := (now - m.at) / per
		m, gained = mark{m.at + periods*per, m.count - periods*r.n}, gained-periods*r.n
	}
	v.left, v.next = r.most-m.count+gained, mark{m.at, m.count + n}
	if n > v.left {
		v.wait = r.gainTime(v.next.count-r.most) - time.Duration(now-m.at)
	} else {
		v.ttl = max(r.gainTime(v.next.count)-time.Duration(now-m.at), min(r.per, linger))
	}
}

// gainTime returns how long a bucket takes to gain so many tokens.
func (r *Rule) gainTime(tokens int64) time.Duration {
	ns, rest := scale(tokens, int64(r.per), r.n)
	return later(time.Duration(ns), min(rest, 1))
}

// scale returns a×b/c, which saturates, and the remainder. None is negative.
func scale(a, b, c int64) (quotient, rest int64) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	if hi >= uint64(c) {
		return math.MaxInt64, 0
	}
	q, r := bits.Div64(hi, lo, uint64(c))
	return int64(min(q, math.MaxInt64)), int64(r)
}
