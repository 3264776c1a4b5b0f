package kv

import (
	"iter"

	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/set"
)

type textSet = object.Set[string]

// SAdd adds members to the set at key, which is made if it is missing, and returns how
// many are new. O(1) a member.
//
//go:noinline
func (s *Store) SAdd(key string, members ...string) (int, error) { return sadd(s, key, members) }

func sadd[T comparable](s *Store, key string, members []T) (added int, err error) {
	c := s.space.Write("SADD", key)
	defer c.End(&err)
	o, err := object.Make(c, func(o *object.Set[T]) int64 { return o.Need(c, members) }, check.Members(members))
	if err != nil {
		return 0, err
	}
	for _, m := range members {
		added += one(o.Put(c, m))
	}
	return added, nil
}

// SRem removes members and returns how many there were, which is 0 if the key is
// missing. O(1) a member.
//
//go:noinline
func (s *Store) SRem(key string, members ...string) (int, error) { return srem(s, key, members) }

func srem[T comparable](s *Store, key string, members []T) (n int, err error) {
	c := s.space.Write("SREM", key)
	defer c.End(&err)
	o, err := object.Open[object.Set[T]](c, check.Members(members))
	if o == nil {
		return 0, err
	}
	for _, m := range members {
		n += one(o.Remove(c, m))
	}
	return n, nil
}

// SIsMember reports whether the key exists and has member. O(1).
func (s *Store) SIsMember(key, member string) (bool, error) { return sisMember(s, key, member) }

func sisMember[T comparable](s *Store, key string, member T) (bool, error) {
	return view(s, "SISMEMBER", key, func(o *object.Set[T]) bool { return o.Has(member) }, check.Member(member))
}

// SMIsMember is [Store.SIsMember] for each of members. O(1) a member.
func (s *Store) SMIsMember(key string, members ...string) ([]bool, error) {
	has := make([]bool, len(members))
	_, err := view(s, "SMISMEMBER", key, func(o *textSet) []bool {
		for i, m := range members {
			has[i] = o.Has(m)
		}
		return has
	}, check.Members(members))
	if err != nil {
		return nil, err
	}
	return has, nil
}

// SCard returns the number of members, or 0 if the key is missing. O(1).
func (s *Store) SCard(key string) (int, error) { return scard[string](s, key) }

func scard[T comparable](s *Store, key string) (int, error) {
	return view(s, "SCARD", key, func(o *object.Set[T]) int { return o.Len() }, nil)
}

// SMembers returns the members in no order, or none if the key is missing. O(n).
func (s *Store) SMembers(key string) ([]string, error) { return smembers[string](s, key) }

func smembers[T comparable](s *Store, key string) ([]T, error) {
	return view(s, "SMEMBERS", key, (*object.Set[T]).Members, nil)
}

// SRandMember returns a member picked uniformly, or [ErrNotFound]. O(1).
func (s *Store) SRandMember(key string) (string, error) { return srandMember[string](s, key) }

func srandMember[T comparable](s *Store, key string) (T, error) {
	return find(s, "SRANDMEMBER", key, func(o *object.Set[T]) (T, bool) { return o.Random() }, nil)
}

// SRandMemberN returns up to count distinct members, picked uniformly, or none if the
// key is missing. A negative count gives -count members that may repeat; more than 2²⁴
// of those is [ErrTooLarge]. O(count).
func (s *Store) SRandMemberN(key string, count int) ([]string, error) {
	return srandMemberN[string](s, key, count)
}

func srandMemberN[T comparable](s *Store, key string, count int) ([]T, error) {
	return view(s, "SRANDMEMBER", key, func(o *object.Set[T]) []T { return o.Sample(count) }, check.Sample(count))
}

// SPop removes and returns a member picked uniformly, or [ErrNotFound]. O(1).
func (s *Store) SPop(key string) (string, error) { return spop[string](s, key) }

func spop[T comparable](s *Store, key string) (member T, err error) {
	c := s.space.Write("SPOP", key)
	defer c.End(&err)
	o, err := object.Open[object.Set[T]](c)
	if o == nil {
		return member, object.OrMissing(err)
	}
	return o.Pop(c), nil
}

// SPopN pops up to count members, or none if the key is missing. O(count).
func (s *Store) SPopN(key string, count int) ([]string, error) { return spopN[string](s, key, count) }

func spopN[T comparable](s *Store, key string, count int) (_ []T, err error) {
	c := s.space.Write("SPOP", key)
	defer c.End(&err)
	o, err := object.Open[object.Set[T]](c, check.Count(count))
	if o == nil {
		return nil, err
	}
	members := make([]T, min(count, o.Len()))
	for i := range members {
		members[i] = o.Pop(c)
	}
	return members, nil
}

// SMove moves member from the set at key to the set at to. It returns false if the key
// or the member is missing. O(1).
func (s *Store) SMove(key, to, member string) (bool, error) { return smove(s, key, to, member) }

func smove[T comparable](s *Store, key, to string, member T) (_ bool, err error) {
	c := s.space.Write("SMOVE", key)
	defer c.End(&err)
	if err := check.Member(member); err != nil {
		return false, err
	}
	if err := c.Lock(key, to); err != nil {
		return false, err
	}
	src, err := object.Here[object.Set[T]](c.Seek(key))
	if src == nil {
		return false, err
	}
	dst, err := object.Here[object.Set[T]](c.Seek(to))
	if err != nil || !src.Has(member) {
		return false, err
	}
	if key != to {
		object.Ensure(c, dst).Put(c, member)
		src.Remove(c.Seek(key), member)
	}
	return true, nil
}

// SInter returns the members that all the sets have. A missing key is an empty set.
// O(k·n), for k sets of which the smallest has n members.
//
//go:noinline
func (s *Store) SInter(keys ...string) ([]string, error) {
	return combineSets(s, "SINTER", keys, set.Inter[string])
}

// SUnion returns the members that any of the sets has. A missing key is an empty set.
// O(n) in their total size.
//
//go:noinline
func (s *Store) SUnion(keys ...string) ([]string, error) {
	return combineSets(s, "SUNION", keys, set.Union[string])
}

// SDiff returns the members of the first set that no other has. A missing key is an
// empty set. O(n) in their total size.
//
//go:noinline
func (s *Store) SDiff(keys ...string) ([]string, error) {
	return combineSets(s, "SDIFF", keys, set.Diff[string])
}

// SInterCard returns how many members [Store.SInter] would, at the same cost.
//
//go:noinline
func (s *Store) SInterCard(keys ...string) (int, error) {
	return combineSets(s, "SINTERCARD", keys, set.InterLen[string])
}

func combineSets[T comparable, R any](s *Store, command string, keys []string, op func(...*set.Set[T]) R) (r R, err error) {
	c := s.space.Read(command, "")
	defer c.End(&err)
	if err := c.Lock(keys...); err != nil {
		return r, err
	}
	sets, err := object.Sets[T](c, keys)
	if err != nil {
		return r, err
	}
	return op(sets...), nil
}

// SInterStore puts the result of [Store.SInter] in place of whatever is at dst, and
// returns its size. An empty result deletes dst. It costs that of SInter, plus O(1) a member.
func (s *Store) SInterStore(dst string, keys ...string) (int, error) {
	return storeSet(s, "SINTERSTORE", dst, keys, set.Inter)
}

// SUnionStore is like [Store.SInterStore] for [Store.SUnion].
func (s *Store) SUnionStore(dst string, keys ...string) (int, error) {
	return storeSet(s, "SUNIONSTORE", dst, keys, set.Union)
}

// SDiffStore is like [Store.SInterStore] for [Store.SDiff].
func (s *Store) SDiffStore(dst string, keys ...string) (int, error) {
	return storeSet(s, "SDIFFSTORE", dst, keys, set.Diff)
}

func storeSet(s *Store, command, dst string, keys []string, op func(...*set.Set[string]) []string) (_ int, err error) {
	c := s.space.Write(command, dst)
	defer c.End(&err)
	return object.Replace(c, dst, keys, func() (object.Collection, error) {
		sets, err := object.Sets[string](c, keys)
		if err != nil {
			return nil, err
		}
		return object.SetOf(op(sets...)), nil
	})
}

// SScan yields the members, or none if the key is missing. A member that is there
// throughout is seen at least once, and the loop body may call the store. O(n), in short
// steps.
func (s *Store) SScan(key string) iter.Seq2[string, error] { return sscan[string](s, key) }

func sscan[T comparable](s *Store, key string) iter.Seq2[T, error] {
	return object.Scan[object.Set[T], T](s.space, "SSCAN", key)
}
