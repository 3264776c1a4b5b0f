package lock

import (
	"context"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/backend"
)

// A Lease is one holding of a [Lock]. It is safe for concurrent use.
type Lease struct {
	lock  *Lock
	token string
	fence int64
	began time.Time // no later than the start of its first term
}

// Fence returns a number that is higher than that of every earlier holder.
func (l *Lease) Fence() int64 { return l.fence }

// Extend makes the lease last for the lock's ttl from now. If it has lapsed or was
// released, Extend changes nothing and returns [ErrLost]. It makes one O(1) call.
func (l *Lease) Extend(ctx context.Context) error {
	return orLost(backend.Bind(ctx, l.lock.c).CompareAndSwap(l.lock.key, l.token, l.token, expire.After(l.lock.ttl)))
}

// Release frees the lock. If the lease has lapsed or was released, Release changes nothing
// and returns [ErrLost]. It makes one O(1) call.
func (l *Lease) Release(ctx context.Context) error {
	return orLost(backend.Bind(ctx, l.lock.c).CompareAndDelete(l.lock.key, l.token))
}

// abandon releases even if ctx has ended, but gives up after patience.
func (l *Lease) abandon(ctx context.Context, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	return l.Release(ctx)
}

func orLost(stood bool, err error) error {
	if err == nil && !stood {
		return ErrLost
	}
	return err
}
