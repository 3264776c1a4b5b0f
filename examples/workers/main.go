// Workers hands jobs from producers to consumers. A list fits: a blocking pop
// sleeps until there is a job, so nobody polls, and each job goes to exactly
// one worker.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"time"

	"github.com/quintet/quintet/kv"
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(w io.Writer) error {
	s := kv.New()
	defer s.Close()
	ctx := context.Background()

	if err := takeTurns(ctx, w, s); err != nil {
		return err
	}
	if err := urgentFirst(ctx, w, s); err != nil {
		return err
	}
	return surviveCrash(ctx, w, s)
}

// takeTurns shows that the worker that has waited longest gets the next job.
func takeTurns(ctx context.Context, w io.Writer, c kv.Commands) error {
	const workers = 3
	var jobs [workers]string
	var errs [workers]error
	var wg sync.WaitGroup
	for i := range workers {
		wg.Go(func() { _, jobs[i], errs[i] = c.BRPop(ctx, "jobs") })
		time.Sleep(50 * time.Millisecond) // they turn up one after another
	}
	if _, err := c.LPush("jobs", "resize", "encode", "upload"); err != nil {
		return err
	}
	wg.Wait()
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	for i, job := range jobs {
		fmt.Fprintf(w, "worker %d in line got %s\n", i+1, job)
	}
	return nil
}

// urgentFirst serves two lists, the first named first, until both stay empty.
func urgentFirst(ctx context.Context, w io.Writer, c kv.Commands) error {
	if _, err := c.LPush("routine", "newsletter"); err != nil {
		return err
	}
	if _, err := c.LPush("urgent", "refund"); err != nil {
		return err
	}
	const patience = 100 * time.Millisecond
	for {
		wait, cancel := context.WithTimeout(ctx, patience)
		key, job, err := c.BRPop(wait, "urgent", "routine")
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			fmt.Fprintln(w, "no job within", patience)
			return nil
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "got %s from the %s list\n", job, key)
	}
}

// surviveCrash has one worker die with a job in hand, and another finish it.
func surviveCrash(ctx context.Context, w io.Writer, c kv.Commands) error {
	if _, err := c.LPush("jobs", "invoice"); err != nil {
		return err
	}
	job, err := claim(ctx, c, "ada")
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "ada died holding", job)

	if err := requeue(c, "ada"); err != nil {
		return err
	}
	if job, err = claim(ctx, c, "bob"); err != nil {
		return err
	}
	fmt.Fprintln(w, "bob finished", job)
	return finish(c, "bob", job)
}

// claim waits for a job. A popped job would die with its worker, so claim moves
// it to the worker's own list, where it stays until finish.
func claim(ctx context.Context, c kv.Commands, worker string) (string, error) {
	return c.BLMove(ctx, "jobs", "working:"+worker, kv.Right, kv.Left)
}

// finish forgets a job that is done.
func finish(c kv.Commands, worker, job string) error {
	_, err := c.LRem("working:"+worker, 1, job)
	return err
}

// requeue puts a dead worker's jobs back at the head of the queue. They may be
// partly done, so a job must be safe to run twice.
func requeue(c kv.Commands, worker string) error {
	for {
		_, err := c.LMove("working:"+worker, "jobs", kv.Left, kv.Right)
		if errors.Is(err, kv.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
