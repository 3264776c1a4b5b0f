package kv

import (
	"iter"
	"slices"

	"github.com/quintet/quintet/set"
)

// A Set is a handle on a set of Ts. A missing key is an empty set.
type Set[T comparable] struct{ handle }

// SetOf returns a handle on key, which need not exist.
func SetOf[T comparable](c Commands, key string) Set[T] { return Set[T]{handle{c, key}} }

// In returns the same handle on a transaction or another back end.
func (s Set[T]) In(c Commands) Set[T] { return SetOf[T](c, s.key) }

func (s Set[T]) texts(command string) memberCodec[T] { return membersOf[T](s.handle, command) }

// Add adds members and returns how many are new. O(1) a member.
func (s Set[T]) Add(members ...T) (int, error) {
	if store := s.native(); store != nil {
		return sadd(store, s.key, members)
	}
	return sendAll(s.handle, Commands.SAdd, s.texts("SADD").encode, members)
}

// Rem removes members and returns how many there were. O(1) a member.
func (s Set[T]) Rem(members ...T) (int, error) {
	if store := s.native(); store != nil {
		return srem(store, s.key, members)
	}
	return sendAll(s.handle, Commands.SRem, s.texts("SREM").encode, members)
}

// Has reports whether member is in the set. O(1).
func (s Set[T]) Has(member T) (bool, error) {
	if store := s.native(); store != nil {
		return sisMember(store, s.key, member)
	}
	return send(s.handle, Commands.SIsMember, s.texts("SISMEMBER").encode, member)
}

// Members returns the members in no order. O(n).
func (s Set[T]) Members() ([]T, error) {
	if store := s.native(); store != nil {
		return smembers[T](store, s.key)
	}
	return s.texts("SMEMBERS").all(s.c.SMembers(s.key))
}

// RandMember returns a member picked uniformly, or [ErrNotFound]. O(1).
func (s Set[T]) RandMember() (T, error) {
	if store := s.native(); store != nil {
		return srandMember[T](store, s.key)
	}
	return s.texts("SRANDMEMBER").one(s.c.SRandMember(s.key))
}

// RandMemberN picks count members, as [Store.SRandMemberN] does. O(count).
func (s Set[T]) RandMemberN(count int) ([]T, error) {
	if store := s.native(); store != nil {
		return srandMemberN[T](store, s.key, count)
	}
	return s.texts("SRANDMEMBER").all(s.c.SRandMemberN(s.key, count))
}

// Pop removes and returns a member picked uniformly, or [ErrNotFound]. O(1).
func (s Set[T]) Pop() (T, error) {
	if store := s.native(); store != nil {
		return spop[T](store, s.key)
	}
	return take[T](s.handle,
		func() (string, error) { return s.c.SPop(s.key) },
		s.texts("SPOP").decode,
		func(c Commands, text string) error { return errOf(c.SAdd(s.key, text)) })
}

// PopN pops up to count members. O(count).
func (s Set[T]) PopN(count int) ([]T, error) {
	if store := s.native(); store != nil {
		return spopN[T](store, s.key, count)
	}
	return take[T](s.handle,
		func() ([]string, error) { return s.c.SPopN(s.key, count) },
		s.texts("SPOP").decodeAll,
		func(c Commands, texts []string) error { return errOf(c.SAdd(s.key, texts...)) })
}

// Move moves member to the set at to. It returns false if the member is missing. O(1).
func (s Set[T]) Move(to string, member T) (bool, error) {
	if store := s.native(); store != nil {
		return smove(store, s.key, to, member)
	}
	text, err := s.texts("SMOVE").encode(member)
	if err != nil {
		return false, err
	}
	return s.c.SMove(s.key, to, text)
}

// Inter returns the members that the sets at all the other keys have too, at the cost of
// [Store.SInter].
func (s Set[T]) Inter(others ...string) ([]T, error) {
	return s.combine("SINTER", others, set.Inter[T], Commands.SInter)
}

// Union returns the members of this set and of those at the other keys. O(n) in their total size.
func (s Set[T]) Union(others ...string) ([]T, error) {
	return s.combine("SUNION", others, set.Union[T], Commands.SUnion)
}

// Diff returns the members that no set at the other keys has. O(n) in their total size.
func (s Set[T]) Diff(others ...string) ([]T, error) {
	return s.combine("SDIFF", others, set.Diff[T], Commands.SDiff)
}

func (s Set[T]) combine(command string, others []string, op func(...*set.Set[T]) []T, opText func(Commands, ...string) ([]string, error)) ([]T, error) {
	keys := append(append(make([]string, 0, 8), s.key), others...) // a few stay on the stack
	if store := s.native(); store != nil {
		return combineSets(store, command, keys, op)
	}
	return s.texts(command).all(opText(s.c, slices.Clone(keys)...))
}

// Len returns the number of members. O(1).
func (s Set[T]) Len() (int, error) {
	if store := s.native(); store != nil {
		return scard[T](store, s.key)
	}
	return s.c.SCard(s.key)
}

// Scan yields the members, as [Store.SScan] does. O(n), in short steps.
func (s Set[T]) Scan() iter.Seq2[T, error] {
	if store := s.native(); store != nil {
		return sscan[T](store, s.key)
	}
	return convertSeq(s.c.SScan(s.key), s.texts("SSCAN").decode)
}
