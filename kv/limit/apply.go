package limit

import (
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/kv"
)

// A decision is made atomic in one of three ways, all of which keep the same state.

// names holds room for the name of a key, which a keyspace copies if it keeps it.
var names = sync.Pool{New: func() any { return new([maxPooled]byte) }}

const maxPooled = 256

// inStore decides under the key's lock, and edits the state in place.
func (l *Limiter) inStore(key string, n int64) (_ Result, err error) {
	name := names.Get().(*[maxPooled]byte)
	defer names.Put(name)
	c := l.space.Write("LIMIT", raw.View(append(append(name[:0], l.prefix...), key...)))
	defer c.End(&err)
	if err := c.Open(); err != nil {
		return Result{}, err
	}
	if c.Guarded() {
		if err := c.Reserve(nil, func() int64 { return l.need(c, n) }); err != nil {
			return Result{}, err
		}
	}
	s, err := object.Bytes(c)
	if err != nil {
		return Result{}, err
	}
	var v verdict
	if l.rule.decide(&v, s, c.UnixNano(), n); v.spends(n) {
		next := v.next.append(make([]byte, 0, markLen))
		if err := object.Shift(c, s, v.drop*markLen, next, c.Resolve(expire.After(v.ttl))); err != nil {
			return Result{}, err
		}
	}
	return v.result(n), nil
}

// atAGlance is a shortcut past inStore, for a known key whose state is always one mark. For any
// other it does nothing and returns false.
func (l *Limiter) atAGlance(key string, n int64) (_ Result, ok bool) {
	var name [96]byte
	g := l.space.Peek(raw.View(append(append(name[:0], l.prefix...), key...)), 0)
	s, ok := g.Value().Held().(*object.Cell)
	if !ok || !g.Unwatched() {
		g.Leave()
		return Result{}, false
	}
	var v verdict
	if l.rule.decide(&v, s[:], g.UnixNano(), n); v.spends(n) {
		v.next.append(s[:0])
		g.Restamp()
		g.Finish(v.ttl)
	} else {
		g.Unlock()
	}
	return v.result(n), true
}

// need returns what the store would grow by with a request for n.
func (l *Limiter) need(c *keyspace.Call, n int64) int64 {
	var v verdict
	s, err := object.Bytes(c)
	switch l.rule.decide(&v, s, c.UnixNano(), n); {
	case err != nil || !v.spends(n) || v.drop > 0:
		return 0
	case c.Exists():
		return int64(markLen)
	}
	return c.Need(int64(markLen))
}

//go:embed decide.lua
var script string

// onServer decides in one script, by the server's clock.
func (l *Limiter) onServer(ctx context.Context, key string, n int64) (Result, error) {
	text := func(n int64) string { return strconv.FormatInt(n, 10) }
	r := &l.rule
	reply, err := l.eval(ctx, l.prefix+key, r.kind.String(), text(r.n), text(r.most), text(int64(r.per)), text(n))
	if err != nil {
		return Result{}, err
	}
	if len(reply) != 2 {
		return Result{}, fmt.Errorf("limit: %q: the script answered %v", l.name, reply)
	}
	v := verdict{left: reply[0], wait: time.Duration(reply[1])}
	return v.result(n), nil
}

// bySwap decides by this process's clock, and again if the state has changed meanwhile. It
// serves transactions and wrappers.
func (l *Limiter) bySwap(ctx context.Context, key string, n int64) (Result, error) {
	c := backend.Bind(ctx, l.c)
	for key = l.prefix + key; ctx.Err() == nil; {
		old, err := c.Get(key)
		missing := errors.Is(err, kv.ErrNotFound)
		if err != nil && !missing {
			return Result{}, err
		}
		var v verdict
		if l.rule.decide(&v, state(old), time.Now().UnixNano(), n); !v.spends(n) {
			return v.result(n), nil
		}
		next, done := old[v.drop*markLen:]+string(v.next.append(nil)), false
		if missing {
			done, err = c.SetNX(key, next, expire.After(v.ttl))
		} else {
			done, err = c.CompareAndSwap(key, old, next, expire.After(v.ttl))
		}
		if err != nil {
			return Result{}, err
		}
		if done {
			return v.result(n), nil
		}
	}
	return Result{}, ctx.Err()
}
