package kv

import (
	"iter"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/str"
)

type textHash = object.Hash[string, string]

// HSet gives field a value in the hash at key, which is made if it is missing, and
// reports whether the field is new. O(1).
func (s *Store) HSet(key, field, value string) (added bool, err error) {
	return hset(s, "HSET", key, field, value, true)
}

// HSetNX is like [Store.HSet], but leaves a field that exists alone.
func (s *Store) HSetNX(key, field, value string) (bool, error) {
	return hset(s, "HSETNX", key, field, value, false)
}

func hset[F comparable, V any](s *Store, command, key string, field F, value V, replace bool) (_ bool, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	h, err := object.Make(c, func(h *object.Hash[F, V]) int64 {
		if !replace && h.Has(field) {
			return 0
		}
		return h.Need(c, field, value)
	}, check.Member(field))
	if err != nil || !replace && h.Has(field) {
		return false, err
	}
	return h.Put(c, field, value), nil
}

// HMSet is [Store.HSet] for several fields, and returns how many are new. O(1) a field.
func (s *Store) HMSet(key string, values map[string]string) (added int, err error) {
	return hmset(s, key, values)
}

func hmset[F comparable, V any](s *Store, key string, values map[F]V) (added int, err error) {
	c := s.space.Write("HSET", key)
	defer c.End(&err)
	h, err := object.Make(c, func(h *object.Hash[F, V]) (n int64) {
		for field, value := range values {
			n += h.Need(c, field, value)
		}
		return n
	}, check.Fields(values))
	if err != nil {
		return 0, err
	}
	for field, value := range values {
		added += one(h.Put(c, field, value))
	}
	return added, nil
}

// HGet returns the value of field, or [ErrNotFound] if it or the key is missing. O(1).
func (s *Store) HGet(key, field string) (string, error) { return hget[string, string](s, key, field) }

func hget[F comparable, V any](s *Store, key string, field F) (V, error) {
	return find(s, "HGET", key, func(h *object.Hash[F, V]) (V, bool) { return h.Get(field) }, check.Member(field))
}

// HMGet returns the values of fields. Those that are missing are left out. O(1) a field.
//
//go:noinline
func (s *Store) HMGet(key string, fields ...string) (map[string]string, error) {
	return hmget[string, string](s, key, fields)
}

func hmget[F comparable, V any](s *Store, key string, fields []F) (map[F]V, error) {
	return gather(s, "HMGET", key, fields, (*object.Hash[F, V]).Get)
}

// HGetAll returns every field and value, or none if the key is missing. O(n).
func (s *Store) HGetAll(key string) (map[string]string, error) {
	return hgetAll[string, string](s, key)
}

func hgetAll[F comparable, V any](s *Store, key string) (map[F]V, error) {
	return orEmpty(view(s, "HGETALL", key, (*object.Hash[F, V]).Map, nil))
}

// HDel removes fields and returns how many there were, which is 0 if the key is
// missing. O(1) a field.
//
//go:noinline
func (s *Store) HDel(key string, fields ...string) (int, error) {
	return hdel[string, string](s, key, fields)
}

func hdel[F comparable, V any](s *Store, key string, fields []F) (n int, err error) {
	c := s.space.Write("HDEL", key)
	defer c.End(&err)
	h, err := object.Open[object.Hash[F, V]](c, check.Members(fields))
	if h == nil {
		return 0, err
	}
	for _, field := range fields {
		n += one(h.Remove(c, field))
	}
	return n, nil
}

// HExists reports whether the key exists and has field. O(1).
func (s *Store) HExists(key, field string) (bool, error) {
	return hexists[string, string](s, key, field)
}

func hexists[F comparable, V any](s *Store, key string, field F) (bool, error) {
	return view(s, "HEXISTS", key, func(h *object.Hash[F, V]) bool { return h.Has(field) }, check.Member(field))
}

// HLen returns the number of fields, or 0 if the key is missing. O(1).
func (s *Store) HLen(key string) (int, error) { return hlen[string, string](s, key) }

func hlen[F comparable, V any](s *Store, key string) (int, error) {
	return view(s, "HLEN", key, func(h *object.Hash[F, V]) int { return h.Len() }, nil)
}

// HStrLen returns the length in bytes of the value of field, or 0 if it or the key is
// missing. O(1).
func (s *Store) HStrLen(key, field string) (int, error) {
	return view(s, "HSTRLEN", key, func(h *textHash) int {
		value, _ := h.Get(field)
		return len(value)
	}, nil)
}

// HKeys returns the fields in no order, or none if the key is missing. O(n).
func (s *Store) HKeys(key string) ([]string, error) {
	return view(s, "HKEYS", key, (*textHash).Fields, nil)
}

// HVals returns the values in the order of [Store.HKeys], or none if the key is
// missing. O(n).
func (s *Store) HVals(key string) ([]string, error) {
	return view(s, "HVALS", key, (*textHash).Values, nil)
}

// HIncrBy is like [Store.IncrBy] for a field, which starts at 0 if it or the key is
// missing. O(1).
func (s *Store) HIncrBy(key, field string, delta int64) (n int64, err error) {
	_, err = hupdate(s, "HINCRBY", key, field, "0", nil, func(text string) (_ string, err error) {
		text, n, err = str.AddInt(text, delta)
		return text, err
	})
	return n, err
}

// HIncrByFloat is like [Store.IncrByFloat] for a field, which starts at 0 if it or the
// key is missing. O(1).
func (s *Store) HIncrByFloat(key, field string, delta float64) (sum float64, err error) {
	_, err = hupdate(s, "HINCRBYFLOAT", key, field, "0", check.Increment(delta), func(text string) (_ string, err error) {
		text, sum, err = str.AddFloat(text, delta)
		return text, err
	})
	return sum, err
}

// hupdate replaces the value of field, or start if there is none, by what next makes of it.
func hupdate[F comparable, V any](s *Store, command, key string, field F, start V, bad error, next func(V) (V, error)) (value V, err error) {
	c := s.space.Write(command, key)
	defer c.End(&err)
	h, err := object.Grow(c, func(h *object.Hash[F, V]) int64 { return h.Need(c, field, start) }, bad)
	if err != nil {
		return value, err
	}
	if h != nil {
		if old, ok := h.Get(field); ok {
			start = old
		}
	}
	if value, err = next(start); err == nil {
		object.Ensure(c, h).Put(c, field, value)
	}
	return value, err
}

// HRandField returns up to count distinct fields, picked uniformly, or none if the key
// is missing. A negative count gives -count fields that may repeat; more than 2²⁴ of
// those is [ErrTooLarge]. O(count).
func (s *Store) HRandField(key string, count int) ([]string, error) {
	return view(s, "HRANDFIELD", key, func(h *textHash) []string { return h.Sample(count) }, check.Sample(count))
}

// HScan yields the fields and values, or none if the key is missing. A field that is
// there throughout is seen at least once, and the loop body may call the store. O(n), in
// short steps.
func (s *Store) HScan(key string) iter.Seq2[hash.Entry[string, string], error] {
	return hscan[string, string](s, key)
}

func hscan[F comparable, V any](s *Store, key string) iter.Seq2[hash.Entry[F, V], error] {
	return object.Scan[object.Hash[F, V], hash.Entry[F, V]](s.space, "HSCAN", key)
}
