// Package str holds what Redis does with string values, and the text form of any
// Go value. It takes no lock and knows nothing of keys.
//
// [Range] and [Buffer] read and edit byte strings as GETRANGE, APPEND and
// SETRANGE do. [Add], [ParseInt] and [AddFloat] are the arithmetic of counters.
// [Encode] and [Decode] turn Go values into text and back.
//
// # Text form
//
// The first rule that fits a type gives its text:
//
//  1. A type with both [encoding.TextMarshaler] and [encoding.TextUnmarshaler],
//     or else both of their binary counterparts, uses them. So does a pointer to
//     such a type, which must not be nil.
//  2. Strings and byte slices are their own text.
//  3. Integers are decimal, and booleans are "1" and "0".
//  4. Floats take the fewest digits that read back the same, with no exponent from
//     1e-17 up to 1e21. The rest are spelled like "1e+21", "inf", "-inf" and "nan".
//  5. Anything else is JSON.
//
// What JSON would not bring back whole is refused with [ErrEncoding]:
//
//   - unexported fields, and fields that share a JSON name;
//   - channels, functions, interfaces, complex numbers and unsupported map keys;
//   - a marshaler that has no unmarshaler, or that JSON would not call, such as
//     one with a pointer receiver on a map's values;
//   - an embedded marshaler that hides its siblings, as in
//     struct{ time.Time; Name string };
//   - invalid UTF-8, NaN, infinities, and a pointer to a nil pointer, slice or map.
//
// So that a struct may gain and lose fields, [Decode] passes over those that it lacks. It refuses an
// object that has only such fields, which is surely of another type.
//
// A type's own marshalers are trusted, and so are tags: a field marked `json:"-"`
// is left out without complaint.
package str
