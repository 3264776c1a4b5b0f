package str

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
)

var (
	errNotBool    = errors.New(`want "1" or "0"`)
	errNotInteger = errors.New("want a plain decimal integer within the type's range")
	errNotFloat   = errors.New("want a float within the type's range")
)

// scalarCodec returns the codec of a string, byte slice, boolean or real number.
func scalarCodec(t reflect.Type) (codec, bool) {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		return codec{encodeString, decodeString}, true
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return codec{encodeBytes, decodeBytes}, true
	case t.Kind() == reflect.Bool:
		return codec{encodeBool, decodeBool}, true
	case zero.CanInt():
		return codec{encodeInt, decodeInt}, true
	case zero.CanUint():
		return codec{encodeUint, decodeUint}, true
	case zero.CanFloat():
		return codec{encodeFloat, decodeFloat}, true
	}
	return codec{}, false
}

func encodeString(v reflect.Value) (string, error) { return v.String(), nil }

func decodeString(s string, v reflect.Value) error {
	v.SetString(s)
	return nil
}

func encodeBytes(v reflect.Value) (string, error) { return string(v.Bytes()), nil }

func decodeBytes(s string, v reflect.Value) error {
	v.SetBytes([]byte(s))
	return nil
}

func encodeBool(v reflect.Value) (string, error) {
	if v.Bool() {
		return "1", nil
	}
	return "0", nil
}

func decodeBool(s string, v reflect.Value) error {
	if s != "1" && s != "0" {
		return errNotBool
	}
	v.SetBool(s == "1")
	return nil
}

func encodeInt(v reflect.Value) (string, error) { return strconv.FormatInt(v.Int(), 10), nil }

func decodeInt(s string, v reflect.Value) error {
	n, err := ParseInt(s)
	if err != nil || v.OverflowInt(n) {
		return errNotInteger
	}
	v.SetInt(n)
	return nil
}

func encodeUint(v reflect.Value) (string, error) { return strconv.FormatUint(v.Uint(), 10), nil }

func decodeUint(s string, v reflect.Value) error {
	n, err := strconv.ParseUint(s, 10, v.Type().Bits())
	if err != nil || !startsPlainly(s) {
		return errNotInteger
	}
	v.SetUint(n)
	return nil
}

func encodeFloat(v reflect.Value) (string, error) {
	f, format := v.Float(), byte('f')
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan", nil
	case math.IsInf(f, 1):
		return "inf", nil
	case math.IsInf(f, -1):
		return "-inf", nil
	case size >= 1e21, size < 1e-17 && size != 0:
		format = 'e'
	}
	return strconv.FormatFloat(f, format, -1, v.Type().Bits()), nil
}

func decodeFloat(s string, v reflect.Value) error {
	f, err := strconv.ParseFloat(s, v.Type().Bits())
	if err != nil || strings.Contains(s, "_") {
		return errNotFloat
	}
	v.SetFloat(f)
	return nil
}
