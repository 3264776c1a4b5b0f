package keyspace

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

// An Object is a value that lives outside its entry. Kind and String must work
// on a nil pointer.
type Object interface {
	Kind() Kind
	// String names the type, for error messages.
	String() string
	// Copy returns an object that later changes to this one do not reach.
	Copy() Object
}

// A Value is what a key holds: text, an integer or an [Object]. The zero Value
// is that of a missing key.
//
// Two Values read from one key are equal only if they hold the same text or
// integer, or if the object was neither put again nor reordered in between.
type Value struct {
	object Object
	n      int64 // the length of text, the integer, or the stamp of an object
}

// Int returns a Value that holds n. It does not allocate.
func Int(n int64) Value { return Value{integer{}, n} }

// Of returns a Value that holds o.
func Of(o Object) Value { return Value{object: o} }

// Int returns the number in a Value made by [Int].
func (v Value) Int() (n int64, ok bool) {
	_, ok = v.object.(integer)
	return v.n, ok
}

// Object returns the object in v, a stand-in for text or an integer, or nil for
// a missing key.
func (v Value) Object() Object { return v.object }

// Copy returns a Value that later changes to v do not reach.
func (v Value) Copy() Value { return Value{v.object.Copy(), v.n} }

// inline reports whether v is text or an integer.
func (v Value) inline() bool {
	switch v.object.(type) {
	case *text, integer:
		return true
	}
	return false
}

type integer struct{}

func (integer) Kind() Kind     { return String }
func (integer) String() string { return "string" }
func (i integer) Copy() Object { return i }

func (*text) Kind() Kind     { return String }
func (*text) String() string { return "string" }
func (t *text) Copy() Object { return t }
