package kv

import (
	"github.com/quintet/quintet/internal/check"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/object"
	"github.com/quintet/quintet/zset"
)

// A Kind is one of the five data types.
type Kind uint8

// The kinds. A [Value] of any type is of KindString.
const (
	KindString = Kind(keyspace.String)
	KindHash   = Kind(keyspace.Hash)
	KindList   = Kind(keyspace.List)
	KindSet    = Kind(keyspace.Set)
	KindZSet   = Kind(keyspace.ZSet)
)

// String returns Redis's word for the kind, and "none" for the zero Kind.
func (k Kind) String() string { return keyspace.Kind(k).String() }

// A Cond is a condition on setting a score or a deadline. Conditions combine
// with |. NX with any other, or GT with LT, is [ErrInvalid].
type Cond uint8

// The conditions.
const (
	NX Cond = check.NX // only if there is none yet
	XX Cond = check.XX // only if there is one already
	GT Cond = check.GT // only if the new one is greater
	LT Cond = check.LT // only if the new one is less
)

// allows reports whether the condition holds, given whether there is an old value
// and how the new one compares with it.
func (c Cond) allows(exists bool, order int) bool {
	return (c&NX == 0 || !exists) && (c&XX == 0 || exists) && (c&GT == 0 || order > 0) && (c&LT == 0 || order < 0)
}

// An End is one end of a list.
type End uint8

// The ends.
const (
	Left  = End(object.Front) // index 0
	Right = End(object.Back)  // index -1
)

// A Z is a member of a sorted set, with its score.
type Z = zset.Entry[string]

// Combine names the sources of [Store.ZUnionStore] and [Store.ZInterStore].
type Combine struct {
	Keys      []string       // sorted sets, or sets, whose scores count as 1
	Weights   []float64      // a factor for each key's scores, or none
	Aggregate zset.Aggregate // how a member's scores combine; their sum by default
}
