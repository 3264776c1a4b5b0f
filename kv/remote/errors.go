package remote

import (
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/kv"
)

// refusals gives the sentinel for a server's error, by how that starts.
var refusals = []struct {
	start    string
	sentinel error
}{
	{"WRONGTYPE", kv.ErrWrongType},
	{"OOM", kv.ErrFull},
	{"value is not an integer", kv.ErrNotNumber},
	{"value is not a valid float", kv.ErrNotNumber},
	{"hash value is not", kv.ErrNotNumber},
	{"resulting score is not a number", kv.ErrNotNumber},
	{"increment or decrement would overflow", kv.ErrOverflow},
	{"increment would produce NaN or Infinity", kv.ErrOverflow},
	{"index out of range", kv.ErrOutOfRange},
	{"string exceeds maximum allowed size", kv.ErrTooLarge},
	{"invalid expire time", kv.ErrInvalid},
}

var errSlots = errs.Because(kv.ErrInvalid,
	"the keys lie in different slots of the cluster; give them one hash tag, as in {user:7}:cart and {user:7}:wishes")

var errHiddenMasters = errs.Because(kv.ErrInvalid,
	"the client hides the masters of its cluster; give New the *redis.ClusterClient itself")

// translate turns an error of go-redis into one of package kv.
func (r *request) translate(err error) error {
	if refusal, ok := errors.AsType[redis.Error](err); ok && !neverSent(err) {
		return refused(refusal)
	}
	switch {
	case errors.Is(err, redis.ErrClosed):
		return errClosed
	case r.writes && !neverSent(err):
		return fmt.Errorf("%w: no reply came: %w", kv.ErrUnknownOutcome, err)
	}
	return err
}

func refused(err redis.Error) error {
	text := strings.TrimPrefix(err.Error(), "ERR ")
	switch {
	case errors.Is(err, redis.Nil), text == "no such key":
		return kv.ErrNotFound
	case strings.HasPrefix(text, "CROSSSLOT"):
		return errSlots
	}
	for _, r := range refusals {
		if strings.HasPrefix(text, r.start) {
			cause, _, _ := strings.Cut(text, " script: ")
			return errs.Because(r.sentinel, "%s", cause)
		}
	}
	return err
}

// neverSent reports whether err is a failure to get a connection.
func neverSent(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "dial" || errors.Is(err, redis.ErrPoolTimeout) || errors.Is(err, redis.ErrPoolExhausted)
}
