package remote

import (
	"context"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// oneSlot refuses keys that no one node of a cluster can serve. It cannot be left to the server,
// for go-redis may be set to split such a command into several.
func (r *request) oneSlot() error {
	for i := 1; r.cluster != nil && i < len(r.keys); i++ {
		if slot(r.keys[i]) != slot(r.keys[0]) {
			return errSlots
		}
	}
	return nil
}

// slot returns the CRC-16/XMODEM of the key's hash tag, or else of the key, modulo 2¹⁴.
func slot(key string) (crc uint16) {
	_, rest, _ := strings.Cut(key, "{")
	if tag, _, closed := strings.Cut(rest, "}"); closed && tag != "" {
		key = tag
	}
	for i := range len(key) {
		crc ^= uint16(key[i]) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*0x1021
		}
	}
	return crc % (1 << 14)
}

func isCluster(ctx context.Context, c redis.UniversalClient) bool {
	return c.ClusterInfo(ctx).Err() == nil
}

// masters returns a copy of r for each server that it concerns: all, if it names no key.
func (r *request) masters() ([]*request, error) {
	switch whole := len(r.keys) == 0 && r.life.Err() == nil; {
	case whole && r.opaque && isCluster(r.ctx, r.rdb):
		return nil, r.named(errHiddenMasters)
	case !whole || r.cluster == nil:
		return []*request{r}, nil
	}
	var (
		mu  sync.Mutex
		all []*request
	)
	err := r.cluster.ForEachMaster(r.ctx, func(_ context.Context, node *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		one := *r
		one.node = node
		all = append(all, &one)
		return nil
	})
	return all, r.named(err)
}

// fromMasters sends r to each master in turn, and returns those that answered, and their replies.
func fromMasters[R any](r *request, send func(*request) (R, error)) ([]*request, []R, error) {
	masters, err := r.masters()
	replies := make([]R, len(masters))
	for i := 0; i < len(masters) && err == nil; i++ {
		if replies[i], err = send(masters[i]); err != nil {
			return masters[:i], nil, err
		}
	}
	return masters, replies, err
}
