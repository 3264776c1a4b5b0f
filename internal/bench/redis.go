package main

import (
	"path/filepath"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/redistest"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/remote"
)

func init() {
	register(suite{
		name: "redis",
		about: "The point calls of the miniredis suite, one at a time through go-redis to a server on this machine that " +
			"saves nothing, over a Unix socket and over TCP. Package remote, over TCP, is shown but is no peer. Only " +
			"the socket runs the larger size, which takes long to fill.",
		must: target{row: 100},
		goal: target{row: 300},
		run: func(b *bench) {
			var server redisServer
			defer server.stop()
			for i, size := range b.sizes(thousand, million) {
				for _, f := range pointFamilies {
					calls := serverCalls[f.name]
					w := f.workload(size, server.contender("go-redis unix", "unix", calls.direct))
					if i == 0 {
						w.contenders = append(w.contenders,
							server.contender("go-redis tcp", "tcp", calls.direct),
							server.contender(quintetRemote, "tcp", calls.remote))
					}
					w.costly = true
					b.compare(w)
				}
			}
		},
	})
}

// A redisServer starts when a contender first needs it.
type redisServer struct {
	*redistest.Server
	socket string
	remove func()
}

func (s *redisServer) start() (err error) {
	if s.Server == nil {
		var dir string
		dir, s.remove = scratchDir()
		s.socket = filepath.Join(dir, "socket")
		s.Server, err = redistest.Launch(dir, "--unixsocket", s.socket)
	}
	return err
}

func (s *redisServer) stop() {
	if s.Server != nil {
		s.Stop()
	}
	call(s.remove)
}

// contender connects to the server, and leaves it empty.
func (s *redisServer) contender(name, network string, calls func(*redis.Client) store) contender {
	return contender{name, func() store {
		if err := s.start(); err != nil {
			return store{fill: func(ring, int) error { return err }}
		}
		// Without timeouts a call sets no deadline on its connection.
		opts := &redis.Options{Network: network, Addr: s.Addr, ReadTimeout: -2, WriteTimeout: -2}
		if network == "unix" {
			opts.Addr = s.socket
		}
		c := redis.NewClient(opts)
		st := calls(c)
		st.close = func() { check(c.FlushDB(background).Err()); c.Close() }
		return st
	}}
}

// serverFamily is the calls of one family on a server.
type serverFamily struct {
	add   func(p redis.Pipeliner, name string, id int)
	calls func(r *redis.Client, c kv.Commands) map[string]twoWays
}

// twoWays is a call through go-redis, and through package remote.
type twoWays struct{ direct, remote op }

func (f serverFamily) direct(c *redis.Client) store {
	return f.store(c, func(w twoWays) op { return w.direct })
}

func (f serverFamily) remote(c *redis.Client) store {
	return f.store(c, func(w twoWays) op { return w.remote })
}

func (f serverFamily) store(c *redis.Client, choose func(twoWays) op) store {
	loops := map[string]loop{}
	for name, both := range f.calls(c, remote.New(c)) {
		loops[name] = choose(both).loop()
	}
	fill := func(r ring, n int) (err error) {
		for ; n > 0 && err == nil; n -= thousand {
			p := c.Pipeline()
			for range min(n, thousand) {
				name, id := r.next()
				f.add(p, name, id)
			}
			_, err = p.Exec(background)
		}
		return err
	}
	return store{fill: fill, loops: loops}
}
