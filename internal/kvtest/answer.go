package kvtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quintet/quintet/hash"
	"github.com/quintet/quintet/kv"
)

var sentinels = []struct {
	name string
	err  error
}{
	{"ErrUnknownOutcome", kv.ErrUnknownOutcome},
	{"ErrNotFound", kv.ErrNotFound},
	{"ErrWrongType", kv.ErrWrongType},
	{"ErrEncoding", kv.ErrEncoding},
	{"ErrNotNumber", kv.ErrNotNumber},
	{"ErrOverflow", kv.ErrOverflow},
	{"ErrOutOfRange", kv.ErrOutOfRange},
	{"ErrInvalid", kv.ErrInvalid},
	{"ErrTooLarge", kv.ErrTooLarge},
	{"ErrUndeclaredKey", kv.ErrUndeclaredKey},
	{"ErrClosed", kv.ErrClosed},
	{"ErrFull", kv.ErrFull},
	{"ErrCorrupt", kv.ErrCorrupt},
	{"ErrLocked", kv.ErrLocked},
	{"DeadlineExceeded", context.DeadlineExceeded},
	{"Canceled", context.Canceled},
}

// errorName returns the name of the sentinel that err matches, or else its message.
func errorName(err error) string {
	for _, s := range sentinels {
		if errors.Is(err, s.err) {
			return s.name
		}
	}
	return err.Error()
}

// answer spells results in the notation of the recorded cases,
// except that floats are not quoted.
func (c Call) answer(results []any) string {
	switch {
	case len(results) == 0:
		return "OK"
	case c.Method == "GetSet" && results[1] == false:
		return "nil"
	case c.Method == "GetSet":
		return c.spell(results[0])
	case len(results) > 1:
		return c.spellAll(results)
	}
	switch r := reflect.ValueOf(results[0]); {
	case r.Kind() == reflect.Slice:
		return c.spellAll(elementsOf(r))
	case c.Method == "HGetAll":
		return c.spellAll(entriesOf(results[0].(map[string]string)))
	case r.Kind() == reflect.Map && c.handle == nil:
		return c.spellAsked(r)
	}
	return c.spell(results[0])
}

// spell writes one value.
func (c Call) spell(value any) string {
	switch v := value.(type) {
	case nil:
		return "nil"
	case bool:
		if v {
			return "1"
		}
		return "0"
	case float64:
		if v == 0 {
			return "0" // Redis keeps the sign of zero in some encodings only
		}
	case string, kv.Kind:
		return fmt.Sprintf("%q", v)
	case kv.Z:
		return c.spell(v.Member) + " " + c.spell(v.Score)
	case hash.Entry[string, string]:
		return c.spell(v.Field) + " " + c.spell(v.Value)
	case time.Duration:
		if v == 0 {
			return "-1"
		}
		value = int64(v.Round(time.Second) / time.Second)
	case time.Time:
		switch {
		case v.IsZero():
			return "-1"
		case c.Is(millis):
			value = v.UnixMilli()
		default:
			value = v.Round(time.Second).Unix()
		}
	}
	return fmt.Sprint(value)
}

// spellAll writes a list of values, sorted if their order means nothing.
func (c Call) spellAll(values []any) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = c.spell(v)
	}
	if !c.Is(unordered) {
		return "[" + strings.Join(words, " ") + "]"
	}
	name := func(word string) string {
		quoted, _ := strconv.QuotedPrefix(word)
		return unquote(quoted)
	}
	slices.SortFunc(words, func(a, b string) int {
		return cmp.Or(strings.Compare(name(a), name(b)), strings.Compare(a, b))
	})
	return "{" + strings.Join(words, " ") + "}"
}

// spellAsked writes what was found under each name that the call asked for.
func (c Call) spellAsked(found reflect.Value) string {
	asked := c.args[len(c.args)-1].([]string)
	for name := range found.Seq() {
		if !slices.Contains(asked, name.String()) {
			return fmt.Sprintf("an entry for %q, which was not asked for", name)
		}
	}
	values := make([]any, len(asked))
	for i, name := range asked {
		if v := found.MapIndex(reflect.ValueOf(name)); v.IsValid() {
			values[i] = v.Interface()
		}
	}
	return c.spellAll(values)
}

func elementsOf(slice reflect.Value) (elements []any) {
	for _, e := range slice.Seq2() {
		elements = append(elements, e.Interface())
	}
	return elements
}

func entriesOf(m map[string]string) (entries []any) {
	for field, value := range m {
		entries = append(entries, hash.Entry[string, string]{Field: field, Value: value})
	}
	return entries
}
