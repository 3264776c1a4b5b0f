package journal

import (
	"encoding/binary"
	"errors"
)

// An Op is a kind of change. The numbers are part of the format.
type Op uint8

// The ops, with the fields of [Change] that each uses. All but the first two apply to the key
// that the latest Key in their record names.
const (
	Key         Op = iota + 1 // A is the key
	Flush                     // every key is dropped
	Drop                      // the key is dropped
	Rename                    // the key moves, with its deadline, to A
	Deadline                  // N is Unix nanoseconds
	FarDeadline               // N is Unix microseconds
	Persist                   // the deadline is cleared
	Set                       // the key becomes the string A, with no deadline
	Write                     // A is written at offset N
	HashPut                   // field A gets value B
	HashRemove                // A is the field
	SetPut                    // A is the member
	SetRemove                 // A is the member
	ZSetPut                   // member A gets the score whose bits are N
	ZSetRemove                // A is the member
	ListPush                  // A is pushed at end N, where 0 is the left
	ListPop                   // N is the end
	ListPut                   // A replaces the element at index N
	ListInsert                // A is inserted at index N
	ListRemove                // A is rising indexes, as unsigned varints
)

// A Change is one step of a record.
type Change struct {
	Op   Op
	N    int64
	A, B string
}

// A Record is changes that take effect together. The zero value is empty.
type Record struct {
	buf        []byte
	key, keyTo int // where in buf the latest key lies
}

// Add appends a change to key.
func (r *Record) Add(key string, c Change) {
	if len(r.buf) == 0 || string(r.buf[r.key:r.keyTo]) != key {
		r.append(Change{Op: Key, A: key})
		r.keyTo = len(r.buf) - 1
		r.key = r.keyTo - len(key)
	}
	r.append(c)
}

func (r *Record) append(c Change) {
	b := binary.AppendVarint(append(r.buf, byte(c.Op)), c.N)
	b = append(binary.AppendUvarint(b, uint64(len(c.A))), c.A...)
	r.buf = append(binary.AppendUvarint(b, uint64(len(c.B))), c.B...)
}

// Bytes returns the encoded changes, which are good until r next changes.
func (r *Record) Bytes() []byte { return r.buf }

// Reset empties r, and keeps its buffer unless that is large.
func (r *Record) Reset() {
	if r.buf = r.buf[:0]; cap(r.buf) > 4<<10 {
		r.buf = nil
	}
}

// A Raw is a change that is still part of its record, with the key that it applies to.
type Raw struct {
	Op        Op
	N         int64
	Key, A, B []byte
}

// Change returns a copy that does not depend on the record.
func (r *Raw) Change() Change { return Change{r.Op, r.N, string(r.A), string(r.B)} }

var errMalformed = errors.New("a change is malformed")

// Changes passes each change of a record, other than its Keys, to visit, up to the first error.
func Changes(record []byte, visit func(Raw) error) (err error) {
	var r Raw
	for rest := record; len(rest) > 0 && err == nil; {
		var size int
		r.Op = Op(rest[0])
		r.N, size = binary.Varint(rest[1:])
		r.A, rest = cut(rest[1+max(size, 0):])
		r.B, rest = cut(rest)
		switch {
		case size <= 0 || rest == nil || r.Op < Key || r.Op > ListRemove || r.Op != Key && r.Key == nil:
			err = errMalformed
		case r.Op == Key:
			r.Key = r.A
		default:
			err = visit(r)
		}
	}
	return err
}

// cut parts a string, which follows its length, from the rest of b. Both are nil if b is too short.
func cut(b []byte) (text, rest []byte) {
	n, size := binary.Uvarint(b)
	if size <= 0 || n > uint64(len(b)-size) {
		return nil, nil
	}
	return b[size:][:n], b[size:][n:]
}
