package str

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A field is a struct field that JSON writes, perhaps promoted from an embedded struct.
type field struct {
	typ      reflect.Type
	index    []int  // the way to it, for FieldByIndex
	path     string // the same in Go's names, for messages
	key      string // its name in JSON
	indirect bool   // the way leads through a pointer
	plan     *plan
}

// jsonFields lists the fields of the struct t, or names one that JSON would drop.
func jsonFields(t reflect.Type) ([]field, error) {
	fields, err := flatten(field{typ: t}, nil)
	if err != nil {
		return nil, err
	}
	paths := make(map[string]string, len(fields))
	for _, f := range fields {
		if other, taken := paths[f.key]; taken {
			return nil, fmt.Errorf("fields %s and %s share the JSON name %q", other, f.path, f.key)
		}
		paths[f.key] = f.path
	}
	return fields, nil
}

// flatten lists the fields of the struct parent, which is embedded in those of
// outer, and in place of an embedded struct lists that struct's fields.
func flatten(parent field, outer []reflect.Type) ([]field, error) {
	if slices.Contains(outer, parent.typ) {
		return nil, fmt.Errorf("field %s embeds its own type", parent.path)
	}
	var fields []field
	for sf := range parent.typ.Fields() {
		if omitted(sf) {
			continue
		}
		f := field{
			typ:      sf.Type,
			index:    slices.Concat(parent.index, sf.Index),
			path:     strings.TrimPrefix(parent.path+"."+sf.Name, "."),
			key:      tagName(sf),
			indirect: parent.indirect,
		}
		inline := sf.Anonymous && f.key == ""
		// JSON cannot allocate an unexported pointer, so it gets no further than this.
		if inline && sf.IsExported() && f.typ.Kind() == reflect.Pointer && f.typ.Elem().Kind() == reflect.Struct {
			f.typ, f.indirect = f.typ.Elem(), true
		}
		switch {
		case inline && f.typ.Kind() == reflect.Struct:
			promoted, err := flatten(f, append(outer, parent.typ))
			if err != nil {
				return nil, err
			}
			fields = append(fields, promoted...)
		case sf.IsExported():
			f.key = cmp.Or(f.key, sf.Name)
			fields = append(fields, f)
		default:
			return nil, fmt.Errorf("field %s is unexported", f.path)
		}
	}
	return fields, nil
}

// omitted reports whether the type's author has said that f holds nothing to keep.
func omitted(f reflect.StructField) bool {
	return f.Name == "_" || f.Tag.Get("json") == "-"
}

// tagName returns the name that f's tag gives it, or "" if JSON finds none it accepts.
func tagName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	for _, r := range name {
		punctuation := ' ' <= r && r <= '~' && !strings.ContainsRune("\"'`\\", r)
		if !punctuation && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return ""
		}
	}
	return name
}

// blame names f as the place of err.
func (f field) blame(err error) error {
	return fmt.Errorf("field %s: %w", f.path, err)
}
