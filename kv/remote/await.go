package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/kv"
)

// A server cannot be told to stop waiting without privileges, and hanging up on it may lose an
// element. So a blocking pop is a series of short waits, each of which is heard out.
//
// Pops for the same keys stand in line in this process, and only the first asks the server. It
// blocks there if a connection can be spared, and polls if not.
const (
	blockSeconds = "0.05" // a server looks at its time-outs ten times a second
	firstPause   = time.Millisecond
	maxPause     = 50 * time.Millisecond
)

// await calls try or block, which give ErrNotFound for no element, until one does not.
func (c *Client) await(ctx context.Context, name string, keys []string, try, block func(*Client) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(c.life, stop)()
	defer context.AfterFunc(c.ctx, stop)()

	ended := func() error {
		if err := context.Cause(c.life); err != nil {
			return errs.Keys(name, keys, err)
		}
		return cmp.Or(c.ctx.Err(), ctx.Err())
	}
	ask := func(pop func(*Client) error) error {
		c.popping.RLock()
		defer c.popping.RUnlock()
		if err := ended(); err != nil {
			return err
		}
		return pop(&Client{c.link, context.WithoutCancel(ctx)})
	}

	if err := ask(try); !errors.Is(err, kv.ErrNotFound) {
		return err
	}
	line := fmt.Sprintf("%s%q", name, keys)
	turn := c.lines.join(line)
	defer c.lines.leave(line, turn)
	select {
	case <-turn:
	case <-ctx.Done():
		return ended()
	}
	err := kv.ErrNotFound
	for pause := firstPause; errors.Is(err, kv.ErrNotFound); pause = min(2*pause, maxPause) {
		select {
		case c.blocks <- struct{}{}:
			err = ask(block)
			<-c.blocks
		case <-time.After(pause):
			err = ask(try)
		case <-ctx.Done():
			err = ended()
		}
	}
	return err
}

// lines holds a line for each set of keys that pops wait for. A waiter is a channel that is
// closed when it comes first.
type lines struct {
	mu     sync.Mutex
	byName map[string][]chan struct{}
}

func (ls *lines) join(name string) (turn chan struct{}) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	turn = make(chan struct{})
	if len(ls.byName[name]) == 0 {
		close(turn)
	}
	ls.byName[name] = append(ls.byName[name], turn)
	return turn
}

func (ls *lines) leave(name string, turn chan struct{}) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	switch line := ls.byName[name]; {
	case len(line) == 1:
		delete(ls.byName, name)
	case line[0] == turn:
		ls.byName[name] = line[1:]
		close(line[1])
	default:
		i := slices.Index(line, turn)
		ls.byName[name] = slices.Delete(line, i, i+1)
	}
}

// popped is the reply to a pop of one element from one of several keys.
type popped[E any] struct {
	key     string
	element E
}

type keyedCmd[E any] interface {
	redis.Cmder
	Val() (key string, elements []E)
}

type poppedCmd[E any] struct{ keyedCmd[E] }

func newPopped[E any, C keyedCmd[E]](newCmd func(context.Context, ...any) C) func(context.Context, ...any) poppedCmd[E] {
	return func(ctx context.Context, args ...any) poppedCmd[E] { return poppedCmd[E]{newCmd(ctx, args...)} }
}

func (cmd poppedCmd[E]) Val() popped[E] {
	key, elements := cmd.keyedCmd.Val()
	return popped[E]{key, elements[0]}
}
