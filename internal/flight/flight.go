// Package flight lets one of several concurrent callers do a job for all.
package flight

import (
	"context"
	"sync"
)

type flight struct {
	landed chan struct{}
	err    error
}

// flights holds only what is under way, so no channel outlives its callers.
var flights sync.Map

// Share runs job, unless one with the same id is under way. In that case it waits
// for that one, or for ctx, and returns its error. An error that came with the end
// of the other caller's context, like a panic, stays that caller's own.
func Share[ID comparable](ctx context.Context, id ID, job func() error) (err error) {
	mine := &flight{landed: make(chan struct{})}
	if other, found := flights.LoadOrStore(id, mine); found {
		select {
		case <-other.(*flight).landed:
			return other.(*flight).err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer close(mine.landed)
	defer flights.Delete(id)
	if err = job(); ctx.Err() == nil {
		mine.err = err
	}
	return err
}
