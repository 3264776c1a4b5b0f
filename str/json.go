package str

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

var (
	errNotUTF8 = errors.New("the JSON is not valid UTF-8")
	errForeign = errors.New("the type has none of its fields")
)

func decodeJSON(s string, v reflect.Value) error {
	if !utf8.ValidString(s) {
		return errNotUTF8
	}
	if err := json.Unmarshal([]byte(s), v.Addr().Interface()); err != nil {
		return err
	}
	if v = reflect.Indirect(v); v.Kind() == reflect.Struct && v.IsZero() && foreign(s, v.Type()) {
		return errForeign
	}
	return nil
}

// foreign reports whether s is an object with fields, of which the struct t has none.
func foreign(s string, t reflect.Type) bool {
	var fields map[string]json.RawMessage
	if _, own := reflect.New(t).Interface().(json.Unmarshaler); own || json.Unmarshal([]byte(s), &fields) != nil {
		return false
	}
	for name := range fields {
		probe, _ := json.Marshal(map[string]any{name: nil})
		d := json.NewDecoder(bytes.NewReader(probe))
		if d.DisallowUnknownFields(); d.Decode(reflect.New(t).Interface()) == nil {
			return false
		}
	}
	return len(fields) > 0
}

func (p *plan) encode(v reflect.Value) (string, error) {
	data, err := json.Marshal(v.Addr().Interface())
	if err != nil {
		return "", err
	}
	s := string(data)
	if !utf8.ValidString(s) { // the work of a MarshalJSON method
		return "", errNotUTF8
	}
	// Each loss that inspect finds leaves one of these marks, so most values skip it.
	if strings.Contains(s, "null") || strings.Contains(s, `\ufffd`) || strings.Contains(s, "\ufffd") {
		return s, p.inspect(v)
	}
	return s, nil
}

// inspect looks in v for what JSON alters in silence: invalid UTF-8, and pointers
// that would come back nil. JSON has written v already, so v has no cycle.
func (p *plan) inspect(v reflect.Value) error {
	switch {
	case p.by == &jsonPair:
		return nil
	case p.by == &textPair:
		return inspectText(v)
	}
	switch v.Kind() {
	case reflect.String:
		return checkUTF8(v.String())
	case reflect.Pointer:
		return p.inspectPointer(v)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if err := p.elem.inspect(v.Index(i)); err != nil {
				return err
			}
		}
	case reflect.Map:
		for key, elem := range v.Seq2() {
			if err := cmp.Or(p.key.inspect(key), p.elem.inspect(elem)); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for _, f := range p.fields {
			value, err := v.FieldByIndexErr(f.index)
			if err != nil {
				continue // promoted from a nil pointer
			}
			if err := f.plan.inspect(value); err != nil {
				return f.blame(err)
			}
		}
	}
	return nil
}

func (p *plan) inspectPointer(v reflect.Value) error {
	if v.IsNil() {
		return nil
	}
	switch elem := v.Elem(); elem.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if elem.IsNil() && p.elem.by == nil {
			return fmt.Errorf("a pointer to a nil %v would come back nil", elem.Type())
		}
	}
	return p.elem.inspect(v.Elem())
}

func inspectText(v reflect.Value) error {
	if v.CanAddr() {
		v = v.Addr()
	}
	text, err := v.Interface().(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return nil // JSON met no error, so a tag left this value out
	}
	return checkUTF8(string(text))
}

func checkUTF8(s string) error {
	if !utf8.ValidString(s) {
		return fmt.Errorf("%s is not valid UTF-8", quote(s))
	}
	return nil
}
