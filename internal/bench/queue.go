package main

import (
	"context"

	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "queue",
		about: "RPush and BLPop against a Go channel, which is as fast as a queue can be. Ping-pong is a round trip " +
			"between two goroutines; 4x4 is wall time over the messages that four producers send to four consumers.",
		must: target{row: 0.33},
		goal: target{row: 0.5},
		run: func(b *bench) {
			b.compare(workload{
				rows: []row{{name: "ping-pong"}, {name: "4x4"}},
				contenders: []contender{
					{quintet, func() store { return quintetQueues().store() }},
					{"channel", func() store { return channelQueues().store() }},
				},
			})
		},
	})
}

const message = "resize image 007"

// queues is queues 0 and 1. Its functions move one message, and report success.
type queues struct {
	push, pop func(queue int) bool
	close     func()
}

func (q queues) store() store {
	var (
		serve   = repeat(func() bool { return q.push(0) && q.pop(1) })
		reply   = repeat(func() bool { return q.pop(0) && q.push(1) })
		produce = repeat(func() bool { return q.push(0) })
		consume = repeat(func() bool { return q.pop(0) })
	)
	return store{
		loops: map[string]loop{"ping-pong": opposite(1, serve, reply), "4x4": opposite(4, produce, consume)},
		close: q.close,
	}
}

// opposite runs two loops at once, each shared among so many goroutines.
func opposite(goroutines int, a, b loop) loop {
	sides := [2]loop{a, b}
	return func(r ring, n int) error {
		return together(2, 2*n, func(side, n int) error {
			return together(goroutines, n, func(_, share int) error { return sides[side](r, share) })
		})
	}
}

func quintetQueues() queues {
	s, keys := kv.New(), [2]string{"queue:0", "queue:1"}
	return queues{
		push: func(queue int) bool { return positive(s.RPush(keys[queue], message)) },
		pop: func(queue int) bool {
			_, value, err := s.BLPop(context.Background(), keys[queue])
			return err == nil && value == message
		},
		close: func() { s.Close() },
	}
}

// channelQueues has buffers long enough that a producer seldom waits, and receives without a select on a context.
func channelQueues() queues {
	const buffer = 1 << 14
	chans := [2]chan string{make(chan string, buffer), make(chan string, buffer)}
	return queues{
		push: func(queue int) bool { chans[queue] <- message; return true },
		pop:  func(queue int) bool { return <-chans[queue] == message },
	}
}
