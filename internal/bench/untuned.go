package main

import (
	"math/rand/v2"
	"strings"
	"time"
)

func init() {
	register(suite{
		name: "untuned",
		about: "The peers of the cache suite on other inputs: UUID keys, 100-byte URL keys that differ at the end, 45-byte " +
			"paths that differ in the middle, 1 KiB values, and an 88-byte struct with strings. In hot two goroutines " +
			"read one key. In 70-20-10 one goroutine gets, sets and deletes in that proportion.",
		must: cacheMust,
		goal: cacheGoal,
		run: func(b *bench) {
			short, long := text(1, valueWidth), strings.Repeat("v", 1<<10)
			rows := shuffledRows("get", "set", "70-20-10")
			untuned := func(kind string, entries keyspace, ttl time.Duration, value string, rows []row) {
				w := cacheWorkload(kind, entries.size, ttl, quintetStrings, value)
				w.entries, w.rows = entries, rows
				b.compare(w)
			}
			for _, size := range b.sizes(30*thousand, 300*thousand) {
				untuned("uuid", keyspace{size, uuidWidth}, longTTL, short, rows)
				untuned("url", keyspace{size, urlWidth}, 0, short, rows)
			}
			size := min(100*thousand, b.maxSize)
			untuned("path", keyspace{size, pathWidth}, longTTL, short, rows)
			w := cacheWorkload("profile", size, longTTL, quintetValues[profile], profile{ID: 7, Name: "Ada", Joined: time.Unix(1e9, 0)})
			w.rows = rows
			b.compare(w)
			entries := keyspace{min(30*thousand, b.maxSize), keyWidth}
			for _, ttl := range []time.Duration{0, longTTL} {
				untuned("1KiB", entries, ttl, long, append([]row{{"hot", keyspace.hot}}, rows...))
			}
		},
	})
}

type profile struct {
	ID                  int64
	Name, Email, Locale string
	Joined              time.Time
	Visits              int64
}

// churn returns a loop in which 70% of the calls read, 20% write and 10% delete, so that a read may miss.
func (c cache[V]) churn(value V) loop {
	return each(func(key string, _ int) bool {
		switch dice := rand.Uint32N(10); {
		case dice == 0:
			c.del(key)
			return true
		case dice <= 2:
			return c.set(key, value)
		}
		got, ok := c.get(key)
		return !ok || got == value
	})
}
