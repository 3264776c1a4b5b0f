package expire_test

import (
	"fmt"
	"time"

	"github.com/quintet/quintet/expire"
)

// An index finds the workers whose heartbeats are overdue.
func Example() {
	const patience = 30 * time.Second
	var workers expire.Index[string, time.Duration]
	heartbeat := func(name string, now time.Duration) { workers.Set(name, now+patience) }

	heartbeat("ada", 0)
	heartbeat("alan", 5*time.Second)
	heartbeat("grace", 10*time.Second)
	heartbeat("ada", 25*time.Second)

	now := 40 * time.Second
	for name, ok := workers.Pop(now); ok; name, ok = workers.Pop(now) {
		fmt.Println(name, "is overdue")
	}
	// Output:
	// alan is overdue
	// grace is overdue
}

// Next tells how long one timer for all the keys should wait.
func ExampleIndex_Next() {
	var reminders expire.Index[string, time.Duration]
	reminders.Set("bread", 40*time.Minute)
	reminders.Set("tea", 4*time.Minute)

	if what, deadline, ok := reminders.Next(); ok {
		fmt.Println(what, "in", deadline)
	}
	// Output: tea in 4m0s
}

func ExampleIndex_All() {
	var certificates expire.Index[string, int64]
	certificates.Set("example.com", time.Date(2031, time.May, 1, 0, 0, 0, 0, time.UTC).Unix())
	certificates.Set("example.org", time.Date(2030, time.June, 9, 0, 0, 0, 0, time.UTC).Unix())

	for host, deadline := range certificates.All() {
		fmt.Println(time.Unix(deadline, 0).UTC().Format(time.DateOnly), host)
	}
	// Output:
	// 2030-06-09 example.org
	// 2031-05-01 example.com
}

func ExampleAfter() {
	rule := expire.After(time.Hour)
	fmt.Println(rule.Duration())
	fmt.Println(rule.Valid(), expire.After(0).Valid())
	// Output:
	// 1h0m0s true
	// true false
}
