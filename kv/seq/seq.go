// Package seq hands out IDs that never repeat, on any back end of package kv.
//
// A sequence's key holds the highest number reserved so far. Every sequence reserves a run of
// numbers with one IncrBy and takes its IDs from that run, so those on one key never collide,
// whatever their options. IDs last as long as the key does: give it no deadline, and use a
// durable store or a server if they must outlive the process.
package seq

import (
	"context"
	"fmt"
	"math"

	"github.com/quintet/quintet/internal/backend"
	"github.com/quintet/quintet/kv"
)

// A Sequence is a source of IDs. It is safe for concurrent use.
type Sequence struct {
	c                  kv.Commands
	key                string
	node, nodes, block int64

	turn       chan struct{} // a lock on the rest, which a context can give up on
	next, left int64
}

// An Option configures a [Sequence].
type Option func(*Sequence)

// Stride gives only every nodes-th number, starting at node, which is from 1 to nodes: node 2
// of 5 gives 2, 7, 12 and so on. Sequences that are different nodes of the same number never
// collide, even on separate stores.
func Stride(node, nodes int) Option {
	return func(s *Sequence) { s.node, s.nodes = int64(node), int64(nodes) }
}

// Block reserves n IDs with each call to the back end. Those that are left when the program
// ends are never used, and IDs from different sequences no longer come in order.
func Block(n int) Option { return func(s *Sequence) { s.block = int64(n) } }

// New returns a sequence that counts at key, from 1 if the key is missing. It makes no call.
// An option that makes no sense is [kv.ErrInvalid].
func New(c kv.Commands, key string, opts ...Option) (*Sequence, error) {
	s := &Sequence{c: c, key: key, node: 1, nodes: 1, block: 1, turn: make(chan struct{}, 1)}
	for _, opt := range opts {
		opt(s)
	}
	switch {
	case s.node < 1 || s.node > s.nodes:
		return nil, fmt.Errorf("seq: %q: %w: node %d is not from 1 to %d", key, kv.ErrInvalid, s.node, s.nodes)
	case s.block < 1 || s.block > math.MaxInt64/s.nodes:
		return nil, fmt.Errorf("seq: %q: %w: a block of %d is not from 1 to %d", key, kv.ErrInvalid, s.block, math.MaxInt64/s.nodes)
	}
	return s, nil
}

// Next returns an ID higher than any that s has returned before. Once a whole block no longer
// fits in 64 bits it is [kv.ErrOverflow]. It makes one O(1) call for each block.
func (s *Sequence) Next(ctx context.Context) (id int64, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if s.block == 1 {
		return s.reserve(ctx)
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	if s.left == 0 {
		if s.next, err = s.reserve(ctx); err != nil {
			return 0, err
		}
		s.left = s.block
	}
	id = s.next
	s.next, s.left = s.next+s.nodes, s.left-1
	return id, nil
}

// reserve claims a run of numbers that holds a block of this node's, and returns the first.
func (s *Sequence) reserve(ctx context.Context) (int64, error) {
	run := s.block * s.nodes
	last, err := kv.CounterOf(backend.Bind(ctx, s.c), s.key).IncrBy(run)
	if err != nil {
		return 0, err
	}
	first := last - run + 1
	skip := (s.node%s.nodes - first%s.nodes) % s.nodes
	if skip < 0 {
		skip += s.nodes
	}
	return first + skip, nil
}
