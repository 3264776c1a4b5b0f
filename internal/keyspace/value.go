package keyspace

import (
	"strconv"

	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
)

// A Kind is one of Redis's five types.
type Kind uint8

// The kinds.
const (
	String Kind = iota + 1
	Hash
	List
	Set
	ZSet
)

// String returns Redis's word for the kind.
func (k Kind) String() string {
	if k > ZSet {
		k = 0
	}
	return [...]string{"none", "string", "hash", "list", "set", "zset"}[k]
}

// A Type is what a key holds, apart from its contents. Its methods work on a nil pointer.
type Type interface {
	Kind() Kind
	// String names the type, for error messages.
	String() string
}

// An Object is a value that lives outside its entry.
type Object interface {
	Type
	// Copy returns an object that later changes to this one do not reach.
	Copy() Object
	// Size returns the bytes that the object keeps alive, in O(1).
	Size() int64
	// Export returns the contents, as a user is shown them once no key holds the object.
	Export() any
	// Dump passes to add the changes that build the object, which holds text, from nothing.
	Dump(add func(journal.Change))
}

// A Value is what a key holds: text, an integer or an [Object]. The zero Value
// is that of a missing key.
//
// Two Values read from one key are equal only if they hold the same text or
// integer, or if the object was neither put again nor reordered in between.
type Value struct {
	held Type
	n    int64 // the length of text, the integer, or the stamp of an object
}

type (
	text    byte // a *text is the first byte of a string
	integer struct{}
)

func (*text) Kind() Kind       { return String }
func (*text) String() string   { return "string" }
func (integer) Kind() Kind     { return String }
func (integer) String() string { return "string" }

// Text returns a Value that holds s. It does not allocate.
func Text(s string) Value { return Value{(*text)(raw.Data(s)), int64(len(s))} }

// Int returns a Value that holds n. It does not allocate.
func Int(n int64) Value { return Value{integer{}, n} }

// Of returns a Value that holds o.
func Of(o Object) Value { return Value{held: o} }

// Text returns the string in a Value made by [Text].
func (v Value) Text() (s string, ok bool) {
	if p, ok := v.held.(*text); ok {
		return raw.String((*byte)(p), int(v.n)), true
	}
	return "", false
}

// Int returns the number in a Value made by [Int].
func (v Value) Int() (n int64, ok bool) {
	_, ok = v.held.(integer)
	return v.n, ok
}

// Held returns the object in v, a stand-in for text or an integer, or nil for a
// missing key.
func (v Value) Held() Type { return v.held }

// inline reports whether v is text or an integer.
func (v Value) inline() bool {
	_, isText := v.held.(*text)
	_, isInt := v.held.(integer)
	return isText || isInt
}

// Copy returns a Value that later changes to v do not reach.
func (v Value) Copy() Value {
	if v.inline() {
		return v
	}
	return Of(v.held.(Object).Copy())
}

// Size returns the bytes that v keeps alive outside its entry.
func (v Value) Size() int64 {
	if v.held == nil || v.inline() {
		return v.textSize()
	}
	return v.held.(Object).Size()
}

func (v Value) textSize() int64 {
	if _, ok := v.held.(*text); ok {
		return size.Alloc(int(v.n))
	}
	return 0
}

// spelling returns the string that an inline value stands for.
func (v Value) spelling() string {
	if s, ok := v.Text(); ok {
		return s
	}
	return strconv.FormatInt(v.n, 10)
}

func (v Value) export() any {
	if v.inline() {
		return v.spelling()
	}
	return v.held.(Object).Export()
}
