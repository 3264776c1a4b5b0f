package str

import (
	"reflect"
	"sync"

	"github.com/quintet/quintet/internal/errs"
)

// Encode returns the text form of v, which the package comment describes.
// It fails, with [ErrEncoding], where [Decode] would not bring v back whole.
//
// A string is returned as it is, at no cost. Any other type is examined once;
// after that a call takes time proportional to the size of v.
func Encode[T any](v T) (string, error) {
	if s, ok := any(&v).(*string); ok {
		return *s, nil
	}
	return encode(v)
}

// Decode returns the value whose text form is s. It fails, with [ErrEncoding],
// for a type that [Encode] refuses and for text that does not spell a T.
//
// A string is returned as it is, at no cost. Any other type is examined once;
// after that a call takes O(len(s)) time, or whatever the type's unmarshaler takes.
func Decode[T any](s string) (T, error) {
	var v T
	if p, ok := any(&v).(*string); ok {
		*p = s
		return v, nil
	}
	return decode[T](s)
}

// encode and decode stand apart because reflection moves v to the heap.

func encode[T any](v T) (string, error) {
	t := reflect.TypeFor[T]()
	s, err := codecFor(t).encode(reflect.ValueOf(&v).Elem())
	if err != nil {
		return "", errs.Because(ErrEncoding, "cannot encode %v: %.200v", t, err)
	}
	return s, nil
}

func decode[T any](s string) (T, error) {
	var v, zero T
	t := reflect.TypeFor[T]()
	if err := codecFor(t).decode(s, reflect.ValueOf(&v).Elem()); err != nil {
		return zero, errs.Because(ErrEncoding, "cannot decode %s as %v: %.200v", quote(s), t, err)
	}
	return v, nil
}

// A codec converts the values of one type, which are always addressable.
type codec struct {
	encode func(v reflect.Value) (string, error)
	decode func(s string, v reflect.Value) error
}

var codecs sync.Map // reflect.Type to codec

func codecFor(t reflect.Type) codec {
	c, ok := codecs.Load(t)
	if !ok {
		c, _ = codecs.LoadOrStore(t, newCodec(t))
	}
	return c.(codec)
}

// newCodec applies the rules of the text form, in order.
func newCodec(t reflect.Type) codec {
	if c, ok := marshalerCodec(t); ok {
		return c
	}
	if c, ok := scalarCodec(t); ok {
		return c
	}
	plan, err := planJSON(t)
	if err != nil {
		return codec{
			encode: func(reflect.Value) (string, error) { return "", err },
			decode: func(string, reflect.Value) error { return err },
		}
	}
	return codec{plan.encode, decodeJSON}
}
