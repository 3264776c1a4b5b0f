package keyspace

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/expire"
)

// inBubble runs test on an empty Space, under a fake clock.
func inBubble(t *testing.T, test func(*testing.T, *Space)) {
	synctest.Test(t, func(t *testing.T) {
		s := started()
		defer s.Close()
		test(t, s)
	})
}

func at(t *testing.T, s *Space, key string, do func(*Call)) {
	c := s.Write("TEST", key)
	err := c.Open()
	defer c.End(&err)
	if assert.NoError(t, err) {
		do(c)
	}
}

func put(t *testing.T, s *Space, key string, rule expire.Rule) {
	at(t, s, key, func(c *Call) { c.Put(Text("v"), c.Resolve(rule)) })
}

func drop(t *testing.T, s *Space, key string) {
	at(t, s, key, func(c *Call) { c.Drop() })
}

// overdue counts the entries that lapsed more than a second ago and are not held.
func overdue(s *Space) (n int) {
	s.lock(s.all())
	defer s.unlock(s.all())
	for sh := range s.each(s.all()) {
		for pos := range sh.entries.Len() {
			e := sh.entries.At(pos)
			if e.deadline != None && e.deadline+Deadline(time.Second) < s.clock.now() && !sh.held(e) {
				n++
			}
		}
	}
	return n
}

func TestSweeperKeepsUpWithRandomWrites(t *testing.T) {
	inBubble(t, func(t *testing.T, s *Space) {
		r := rand.New(rand.NewPCG(1, 1))
		for range 60 {
			deletions := r.IntN(10)
			for range r.IntN(4000) {
				switch key := strconv.Itoa(r.IntN(20_000)); {
				case r.IntN(10) < deletions:
					drop(t, s, key)
				case r.IntN(4) == 0:
					put(t, s, key, expire.Never)
				default:
					put(t, s, key, expire.After(1+time.Duration(r.Int64N(int64(30*time.Second)))))
				}
			}
			time.Sleep(time.Duration(r.Int64N(int64(3 * time.Second))))
			require.Zero(t, overdue(s))
		}
	})
}

// While the keys are held, deletions around them move them to other blocks.
func TestSweeperReturnsForKeysThatLapsedWhileHeld(t *testing.T) {
	for _, deletions := range []int{0, 100, 5000} {
		inBubble(t, func(t *testing.T, s *Space) {
			for i := range 5000 {
				put(t, s, strconv.Itoa(i), expire.Never)
			}
			put(t, s, "held", expire.After(time.Second))
			require.NoError(t, s.Atomic([]string{"held"}, func(*Space) error {
				time.Sleep(time.Minute)
				for i := range deletions {
					drop(t, s, strconv.Itoa(i))
				}
				return nil
			}))
			time.Sleep(time.Second)
			assert.Zero(t, overdue(s), "after %d deletions", deletions)
		})
	}
}

// lastSweep identifies the latest sweep.
func lastSweep(s *Space) Deadline {
	synctest.Wait()
	s.sweeper.mu.Lock()
	defer s.sweeper.mu.Unlock()
	return s.sweeper.rested
}

func TestIdleSpaceDoesNotWake(t *testing.T) {
	assertSleeps := func(t *testing.T, s *Space) {
		t.Helper()
		before := lastSweep(s)
		time.Sleep(time.Hour)
		assert.Equal(t, before, lastSweep(s))
	}
	inBubble(t, func(t *testing.T, s *Space) {
		put(t, s, "forever", expire.Never)
		assertSleeps(t, s)

		put(t, s, "soon", expire.After(time.Second))
		put(t, s, "tomorrow", expire.After(24*time.Hour))
		put(t, s, "far", expire.At(time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)))
		time.Sleep(time.Minute)
		assertSleeps(t, s)

		put(t, s, "held", expire.After(time.Second))
		require.NoError(t, s.Atomic([]string{"held"}, func(*Space) error {
			time.Sleep(time.Minute)
			assertSleeps(t, s)
			return nil
		}))

		put(t, s, "soon", expire.After(time.Second))
		s.Close()
		assertSleeps(t, s)
	})
}
