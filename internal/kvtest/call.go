package kvtest

import (
	"context"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/quintet/quintet/kv"
)

// A Call is a method of [kv.Commands], or of a typed handle, with its arguments.
// It may be made any number of times, on any store.
type Call struct {
	Method string   // such as "LPush", or "List.LPush" for a handle
	Keys   []string // the keys it names, in order

	line    string
	traits  Trait
	args    []any
	timeout time.Duration
	handle  func(c kv.Commands, key string) any // makes the receiver, from the first key
}

// Parse returns the call that a command line stands for.
// The syntax is described in testdata/cases/README.md.
func Parse(line string) (Call, error) {
	words := split(line)
	for i, word := range words {
		words[i] = unquote(word)
	}
	for _, fam := range families {
		for _, f := range fam.forms {
			if call, ok := f.parse(words); ok {
				call.line = line
				return call, nil
			}
		}
	}
	return Call{}, fmt.Errorf("kvtest: no command has the form of %s", line)
}

// String returns the call's command line.
func (c Call) String() string { return c.line }

// Is reports whether the call has any of the traits.
func (c Call) Is(traits Trait) bool { return c.traits&traits != 0 }

// Do makes the call on a store. The answer spells out the results, or the kind
// of error, so that two stores agree when their answers are equal.
func (c Call) Do(on kv.Commands) (answer string, err error) {
	var in []reflect.Value
	if c.Is(Blocks) {
		ctx, cancel := context.WithTimeout(context.Background(), c.timeout)
		defer cancel()
		in = append(in, reflect.ValueOf(ctx))
	}
	for _, arg := range c.args {
		if d, ok := arg.(fromNow); ok {
			arg = time.Now().Add(time.Duration(d))
		}
		in = append(in, reflect.ValueOf(arg))
	}
	results, err := invoke(c.method(on), in)
	if err != nil {
		return "error " + errorName(err), err
	}
	return c.answer(results), nil
}

func (c Call) method(on kv.Commands) reflect.Value {
	if _, name, ok := strings.Cut(c.Method, "."); ok {
		return reflect.ValueOf(c.handle(on, c.Keys[0])).MethodByName(name)
	}
	return reflect.ValueOf(on).MethodByName(c.Method)
}

// invoke calls a method of a store or a handle, and parts the results from the
// error. A variadic argument is given as a slice. An iterator is run to its
// end, and what it yields is returned as a slice, each element once.
func invoke(method reflect.Value, in []reflect.Value) (results []any, err error) {
	call := method.Call
	if method.Type().IsVariadic() {
		call = method.CallSlice
	}
	for _, out := range call(in) {
		switch {
		case out.Type() == reflect.TypeFor[error]():
			err, _ = out.Interface().(error)
		case out.Kind() == reflect.Func:
			return drain(out)
		default:
			results = append(results, out.Interface())
		}
	}
	return results, err
}

// drain collects the distinct elements of an iter.Seq2[T, error].
func drain(seq reflect.Value) ([]any, error) {
	yield := seq.Type().In(0)
	elements := reflect.Zero(reflect.SliceOf(yield.In(0)))
	seen := map[any]bool{}
	for element, failure := range seq.Seq2() {
		if err, ok := failure.Interface().(error); ok {
			return nil, err
		}
		if e := element.Interface(); !seen[e] {
			seen[e] = true
			elements = reflect.Append(elements, element)
		}
	}
	return []any{elements.Interface()}, nil
}

// split cuts a line at the spaces outside Go-quoted strings. Quotes are kept.
func split(line string) []string {
	var words []string
	for line != "" {
		word, _, _ := strings.Cut(line, " ")
		if quoted, err := strconv.QuotedPrefix(line); err == nil {
			word = quoted
		}
		words = append(words, word)
		line = strings.TrimLeft(line[len(word):], " ")
	}
	return words
}

// unquote returns the text of a word, quoted or bare.
func unquote(word string) string {
	if text, err := strconv.Unquote(word); err == nil {
		return text
	}
	return word
}
