package keyspace

import (
	"math"
	"time"
)

// A Deadline is an instant, later the larger. Up to far, which is 292 years, it
// counts nanoseconds of the monotonic clock since the store was made. Beyond,
// it counts microseconds since 1970, and saturates.
type Deadline uint64

const (
	// None is no deadline.
	None Deadline = 0
	// Past is a deadline that has passed. A key given it is dropped.
	Past Deadline = 1

	start Deadline = 2
	far   Deadline = 1 << 63
	never Deadline = math.MaxUint64
)

// A clock converts between deadlines and package time.
type clock struct {
	base     time.Time
	baseNano int64 // its UnixNano
}

func newClock(calendar bool) clock {
	base := time.Now()
	if calendar {
		base = time.Unix(0, 0)
	}
	return clock{base, base.UnixNano()}
}

func (c *clock) now() Deadline { return start + Deadline(time.Since(c.base)) }

func (c *clock) unixNano(now Deadline) int64 { return c.baseNano + int64(now-start) }

// origin returns where the calendar now puts the clock's start. It moves when
// the system's time is set or the machine sleeps. Rounding hides the jitter
// between the two clocks' readings, so that conversions there and back are exact.
func (c *clock) origin() time.Time {
	now, base := time.Now(), c.base.Round(0)
	return base.Add((now.Sub(base) - now.Sub(c.base)).Round(100 * time.Millisecond))
}

// after returns the deadline that is the positive d from now.
func (c *clock) after(now Deadline, d time.Duration) Deadline {
	if sum := now + Deadline(d); sum < far {
		return sum
	}
	return c.at(now, c.time(now).Add(d))
}

// at returns the deadline at t.
func (c *clock) at(now Deadline, t time.Time) Deadline {
	since := t.Sub(c.origin())
	switch d := start + Deadline(max(since, 0)); {
	case d <= now:
		return Past
	case d < far:
		return d
	case t.Unix() >= math.MaxInt64/1_000_000:
		return never - 1
	}
	return far + Deadline(t.UnixMicro())
}

// time returns d on the calendar.
func (c *clock) time(d Deadline) time.Time {
	if d >= far {
		return time.UnixMicro(int64(d - far))
	}
	return c.origin().Add(time.Duration(d - start))
}

// until returns the time from now to d, which saturates.
func (c *clock) until(now, d Deadline) time.Duration {
	if d >= far {
		return c.time(d).Sub(c.time(now))
	}
	return time.Duration(d - now)
}
