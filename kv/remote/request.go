package remote

import (
	"context"
	"errors"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/kv"
)

// A request is one command on its way to a server. Start it with read, write or run, add to it,
// and send it with the method that is named for the shape of its reply.
type request struct {
	*Client
	name     string // for errors
	keys     []string
	args     []any
	firstKey int // among args
	writes   bool
	script   *script
	node     processor // in place of the client's choice
	bad      error
}

type processor interface {
	Process(ctx context.Context, cmd redis.Cmder) error
}

// read starts a command that changes nothing.
func (c *Client) read(command string, keys ...string) *request {
	r := &request{Client: c, name: command, args: append(make([]any, 0, len(keys)+5), command)}
	return r.key(keys...)
}

// write starts a command that may change something.
func (c *Client) write(command string, keys ...string) *request {
	r := c.read(command, keys...)
	r.writes = true
	return r
}

// as gives the request another name in errors.
func (r *request) as(name string) *request {
	r.name = name
	return r
}

func (r *request) key(keys ...string) *request {
	if len(r.keys) == 0 && len(keys) > 0 {
		r.firstKey = len(r.args)
	}
	r.keys = append(r.keys, keys...)
	return r.each(keys)
}

// counted adds keys, of which there must be some, after their number.
func (r *request) counted(keys []string) *request {
	return r.someKeys(keys).arg(len(keys)).key(keys...)
}

func (r *request) someKeys(keys []string) *request { return r.unless(check.Some(len(keys), "keys")) }

func (r *request) arg(args ...any) *request {
	r.args = append(r.args, args...)
	return r
}

func (r *request) each(texts []string) *request {
	for _, text := range texts {
		r.args = append(r.args, text)
	}
	return r
}

// members adds members or fields, of which there must be some.
func (r *request) members(members []string) *request {
	return r.unless(check.Members(members)).each(members)
}

// unless makes the request fail, unsent, with the first error that it is given.
func (r *request) unless(checks ...error) *request {
	if r.bad == nil {
		r.bad = check.First(checks...)
	}
	return r
}

// A reply is a go-redis command whose result is an R.
type reply[R any] interface {
	redis.Cmder
	Val() R
}

// send sends r, and reads the reply as newReply's commands do. A nil reply is ErrNotFound.
func send[R any, C reply[R]](r *request, newReply func(context.Context, ...any) C) (zero R, _ error) {
	if err := check.First(r.bad, context.Cause(r.life), r.oneSlot(), r.ctx.Err()); err != nil {
		return zero, r.named(err)
	}
	cmd := newReply(r.ctx, r.args...)
	err := r.process(cmd)
	if r.script != nil && redis.HasErrorPrefix(err, "NOSCRIPT") {
		cmd = newReply(r.ctx, append([]any{"EVAL", r.script.source}, r.args[2:]...)...)
		err = r.process(cmd)
	}
	if err != nil {
		return zero, r.named(r.translate(err))
	}
	return cmd.Val(), nil
}

func (r *request) named(err error) error { return errs.Keys(r.name, r.keys, err) }

// once is a command that go-redis does not send again after a lost reply.
type once struct{ redis.Cmder }

func (once) NoRetry() bool { return true }

// process returns when the reply has come or the context has ended, which go-redis does not heed
// while it reads.
func (r *request) process(cmd redis.Cmder) error {
	cmd.SetFirstKeyPos(int8(r.firstKey))
	if r.writes {
		cmd = once{cmd}
	}
	ctx, node := r.ctx, r.node
	if node == nil {
		node = r.rdb
	}
	if ctx.Done() == nil {
		return r.exchange(node, cmd)
	}
	done := make(chan error, 1)
	go func() { done <- r.exchange(node, cmd) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *request) exchange(node processor, cmd redis.Cmder) error {
	err := node.Process(r.ctx, cmd)
	if err == nil {
		err = cmd.Err() // a deferred pipeline has only queued it so far
	}
	if _, replied := errors.AsType[redis.Error](err); err != nil && !replied && r.cluster != nil {
		// go-redis looks for a dead master's heir only when it retries, so never after a write.
		r.cluster.ReloadState(r.ctx)
	}
	return err
}

func (r *request) done() error {
	_, err := send(r, redis.NewCmd)
	return err
}

func (r *request) text() (string, error) { return send(r, redis.NewStringCmd) }
func (r *request) int64() (int64, error) { return send(r, redis.NewIntCmd) }

// bool is false for a nil reply.
func (r *request) bool() (bool, error) { return orZero(send(r, redis.NewBoolCmd)) }

func (r *request) int() (int, error) {
	n, err := r.int64()
	return int(n), err
}

func (r *request) score() (float64, error) { return send(r, redis.NewFloatCmd) }

// sum reads the reply to an increment, which is infinite if it is beyond a float64.
func (r *request) sum() (float64, error) {
	text, err := r.text()
	f, _ := strconv.ParseFloat(text, 64)
	return f, err
}

// texts is empty for a nil reply.
func (r *request) texts() ([]string, error) { return orZero(send(r, redis.NewStringSliceCmd)) }

func (r *request) entries() ([]kv.Z, error) {
	zs, err := send(r, redis.NewZSliceCmd)
	if err != nil {
		return nil, err
	}
	entries := make([]kv.Z, len(zs))
	for i, z := range zs {
		entries[i] = entryOf(z)
	}
	return entries, nil
}

func entryOf(z redis.Z) kv.Z { return kv.Z{Member: textOf(z.Member), Score: z.Score} }

// byName pairs names with the elements of the reply that are not nil.
func byName[V any](r *request, names []string, value func(any) V) (map[string]V, error) {
	values, err := send(r, redis.NewSliceCmd)
	if err != nil {
		return nil, err
	}
	found := make(map[string]V, len(values))
	for i, v := range values[:min(len(values), len(names))] {
		if v != nil {
			found[names[i]] = value(v)
		}
	}
	return found, nil
}

func textOf(v any) string {
	text, _ := v.(string)
	return text
}

// scoreOf reads a score, which is a number in RESP3 and text in RESP2.
func scoreOf(v any) float64 {
	score, ok := v.(float64)
	if !ok {
		score, _ = strconv.ParseFloat(textOf(v), 64)
	}
	return score
}

func orZero[T any](v T, err error) (T, error) {
	if errors.Is(err, kv.ErrNotFound) {
		err = nil
	}
	return v, err
}
