// Package remote runs the commands of package kv on Redis 7.0 or later, or on Valkey: one
// server, Sentinel or Cluster.
//
//	c, err := remote.Dial("redis://localhost:6379")
//	defer c.Close()
//	jobs := kv.ListOf[Job](c, "jobs")
//
// Each method means what the [kv.Store] method of that name does, missing keys and errors
// included, and costs one round trip more. Typed handles and the recipes work unchanged.
//
// A write is sent at most once, whatever the client's retry settings. If its reply does not come,
// the error is [kv.ErrUnknownOutcome]. On a cluster the keys of one call must share a slot, which
// keys with the same {hash tag} do.
package remote

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/kv"
)

// A Client is a connection to a server or a cluster. It is safe for concurrent use.
type Client struct {
	*link
	ctx context.Context
}

var _ kv.Commands = (*Client)(nil)

// A link is what a Client shares with those that WithContext makes of it.
type link struct {
	root    *Client
	rdb     redis.UniversalClient
	cluster cluster // nil unless rdb is one
	opaque  bool    // rdb is of a type that may hide a cluster
	owned   bool    // Close closes rdb

	life    context.Context // its cause is why no more calls are made
	end     context.CancelCauseFunc
	popping sync.RWMutex // read-locked while an element may be on its way

	lines  lines
	blocks chan struct{} // a token for each connection that a blocking pop holds
}

type cluster interface {
	Options() *redis.ClusterOptions
	ForEachMaster(ctx context.Context, fn func(context.Context, *redis.Client) error) error
	ReloadState(ctx context.Context)
}

var (
	errClosed = errs.Because(kv.ErrClosed, "the client is closed")
	errRing   = errs.Because(kv.ErrInvalid, "a redis.Ring cannot run a command on several keys atomically; use a cluster")
)

// New returns a Client that uses c, which stays the caller's to close. It makes no call. On a
// [redis.Ring] every call fails with [kv.ErrInvalid].
func New(c redis.UniversalClient) *Client {
	l := &link{rdb: c, lines: lines{byName: map[string][]chan struct{}{}}}
	l.root = &Client{l, context.Background()}
	l.life, l.end = context.WithCancelCause(context.Background())
	switch c := c.(type) {
	case interface{ Options() *redis.Options }:
		o := c.Options()
		l.allowBlocks(o.PoolSize, o.MaxActiveConns, o.ReadTimeout)
	case cluster:
		o := c.Options()
		l.cluster = c
		l.allowBlocks(o.PoolSize, o.MaxActiveConns, o.ReadTimeout)
	case *redis.Ring:
		l.end(errRing)
	default:
		l.opaque = true
	}
	return l.root
}

// allowBlocks lets blocking pops hold a quarter of the pool, unless the client would give up on
// their replies too soon.
func (l *link) allowBlocks(poolSize, maxActive int, readTimeout time.Duration) {
	if maxActive > 0 {
		poolSize = min(poolSize, maxActive)
	}
	if readTimeout <= 0 || readTimeout >= time.Second {
		l.blocks = make(chan struct{}, poolSize/4)
	}
}

// WithContext returns the same client, with its calls bounded by ctx. A write that is cut short
// is [kv.ErrUnknownOutcome].
func (c *Client) WithContext(ctx context.Context) kv.Commands {
	if ctx == context.Background() {
		return c.root
	}
	return &Client{c.link, ctx}
}

// Close ends waiting pops, and makes them and all later calls fail with [kv.ErrClosed]. It closes
// the connections if [Dial] made them. Closing again does nothing.
func (c *Client) Close() error {
	c.end(errClosed)
	c.popping.Lock()
	defer c.popping.Unlock()
	if !c.owned {
		return nil
	}
	c.owned = false
	return c.rdb.Close()
}
