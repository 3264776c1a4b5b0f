package kv

import (
	"iter"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/str"
)

// A Hash is a handle on a hash from F to V. A missing key is an empty hash.
type Hash[F comparable, V any] struct{ handle }

// HashOf returns a handle on key, which need not exist.
func HashOf[F comparable, V any](c Commands, key string) Hash[F, V] {
	return Hash[F, V]{handle{c, key}}
}

// In returns the same handle on a transaction or another back end.
func (h Hash[F, V]) In(c Commands) Hash[F, V] { return HashOf[F, V](c, h.key) }

func (h Hash[F, V]) fields(command string) memberCodec[F] { return membersOf[F](h.handle, command) }
func (h Hash[F, V]) values(command string) codec[V]       { return codecOf[V](h.handle, command) }

// Get returns the value of field, or [ErrNotFound]. O(1).
func (h Hash[F, V]) Get(field F) (V, error) {
	if s := h.native(); s != nil {
		return hget[F, V](s, h.key, field)
	}
	return h.values("HGET").one(send(h.handle, Commands.HGet, h.fields("HGET").encode, field))
}

// Set gives field a value and reports whether the field is new. O(1).
func (h Hash[F, V]) Set(field F, value V) (added bool, err error) {
	if s := h.native(); s != nil {
		return hset(s, "HSET", h.key, field, value, true)
	}
	return h.setText("HSET", Commands.HSet, field, value)
}

// SetNX is like [Hash.Set], but leaves a field that exists alone.
func (h Hash[F, V]) SetNX(field F, value V) (bool, error) {
	if s := h.native(); s != nil {
		return hset(s, "HSETNX", h.key, field, value, false)
	}
	return h.setText("HSETNX", Commands.HSetNX, field, value)
}

func (h Hash[F, V]) setText(command string, set func(c Commands, key, field, value string) (bool, error), field F, value V) (bool, error) {
	f, err := h.fields(command).encode(field)
	if err != nil {
		return false, err
	}
	v, err := h.values(command).encode(value)
	if err != nil {
		return false, err
	}
	return set(h.c, h.key, f, v)
}

// MGet returns the values of fields. Those that are missing are left out. O(1) a field.
func (h Hash[F, V]) MGet(fields ...F) (map[F]V, error) {
	if s := h.native(); s != nil {
		return hmget[F, V](s, h.key, fields)
	}
	names, err := convert(fields, h.fields("HMGET").encode)
	if err != nil {
		return nil, err
	}
	texts, err := h.c.HMGet(h.key, names...)
	if err != nil {
		return nil, err
	}
	values := make(map[F]V, len(texts))
	for i, name := range names {
		if text, ok := texts[name]; ok {
			if values[fields[i]], err = h.values("HMGET").decode(text); err != nil {
				return nil, err
			}
		}
	}
	return values, nil
}

// MSet is [Hash.Set] for several fields, and returns how many are new. O(1) a field.
func (h Hash[F, V]) MSet(values map[F]V) (added int, err error) {
	if s := h.native(); s != nil {
		return hmset(s, h.key, values)
	}
	texts, err := convertMap(values, h.fields("HSET").encode, h.values("HSET").encode)
	if err != nil {
		return 0, err
	}
	return h.c.HMSet(h.key, texts)
}

// GetAll returns every field and value. O(n).
func (h Hash[F, V]) GetAll() (map[F]V, error) {
	if s := h.native(); s != nil {
		return hgetAll[F, V](s, h.key)
	}
	texts, err := h.c.HGetAll(h.key)
	if err != nil {
		return nil, err
	}
	return convertMap(texts, h.fields("HGETALL").decode, h.values("HGETALL").decode)
}

// Has reports whether field exists. O(1).
func (h Hash[F, V]) Has(field F) (bool, error) {
	if s := h.native(); s != nil {
		return hexists[F, V](s, h.key, field)
	}
	return send(h.handle, Commands.HExists, h.fields("HEXISTS").encode, field)
}

// Rem removes fields and returns how many there were. O(1) a field.
func (h Hash[F, V]) Rem(fields ...F) (int, error) {
	if s := h.native(); s != nil {
		return hdel[F, V](s, h.key, fields)
	}
	return sendAll(h.handle, Commands.HDel, h.fields("HDEL").encode, fields)
}

// Len returns the number of fields. O(1).
func (h Hash[F, V]) Len() (int, error) {
	if s := h.native(); s != nil {
		return hlen[F, V](s, h.key)
	}
	return h.c.HLen(h.key)
}

// Scan yields the fields and values, as [Store.HScan] does. O(n), in short steps.
func (h Hash[F, V]) Scan() iter.Seq2[hash.Entry[F, V], error] {
	if s := h.native(); s != nil {
		return hscan[F, V](s, h.key)
	}
	return convertSeq(h.c.HScan(h.key), func(text hash.Entry[string, string]) (e hash.Entry[F, V], err error) {
		if e.Field, err = h.fields("HSCAN").decode(text.Field); err == nil {
			e.Value, err = h.values("HSCAN").decode(text.Value)
		}
		return e, err
	})
}

// A Tally is a handle on a hash of counts.
type Tally[F comparable] struct{ Hash[F, int64] }

// TallyOf returns a handle on key, which need not exist.
func TallyOf[F comparable](c Commands, key string) Tally[F] {
	return Tally[F]{HashOf[F, int64](c, key)}
}

// In returns the same handle on a transaction or another back end.
func (t Tally[F]) In(c Commands) Tally[F] { return TallyOf[F](c, t.key) }

// IncrBy adds delta to the count of field, which starts at 0 if it is missing, and returns
// the sum. A sum beyond 64 bits is [ErrOverflow]. O(1).
func (t Tally[F]) IncrBy(field F, delta int64) (int64, error) {
	if s := t.native(); s != nil {
		return hupdate(s, "HINCRBY", t.key, field, 0, check.Member(field), func(n int64) (int64, error) { return str.Add(n, delta) })
	}
	f, err := t.fields("HINCRBY").encode(field)
	if err != nil {
		return 0, err
	}
	return t.c.HIncrBy(t.key, f, delta)
}
