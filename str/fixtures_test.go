package str_test

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"
)

// Types that convert themselves, in each of the ways that the codec tells apart.

// level is a number with a text form.
type level int

func (l level) MarshalText() ([]byte, error) {
	if l < 0 {
		return nil, errors.New("no such level")
	}
	return []byte("L" + strconv.Itoa(int(l))), nil
}

func (l *level) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(strings.TrimPrefix(string(text), "L"))
	*l = level(n)
	return err
}

// shout is a string with a text form.
type shout string

func (s shout) MarshalText() ([]byte, error) { return []byte(s + "!"), nil }

func (s *shout) UnmarshalText(text []byte) error {
	*s = shout(strings.TrimSuffix(string(text), "!"))
	return nil
}

// flags unmarshals through a value receiver.
type flags map[string]bool

func (f flags) MarshalText() ([]byte, error) { return json.Marshal(map[string]bool(f)) }

func (f flags) UnmarshalText(text []byte) error {
	return json.Unmarshal(text, (*map[string]bool)(&f))
}

// blob has only a binary form.
type blob struct{ data []byte }

func (b blob) MarshalBinary() ([]byte, error) { return b.data, nil }

func (b *blob) UnmarshalBinary(data []byte) error {
	b.data = data
	return nil
}

// Tiny has methods that the compiler inlines into their wrappers.
type Tiny struct{}

func (Tiny) MarshalText() ([]byte, error) { return nil, nil }
func (Tiny) UnmarshalText([]byte) error   { return nil }

type writeOnly struct{ N int }

func (writeOnly) MarshalJSON() ([]byte, error) { return []byte("0"), nil }

type writeOnlyEnum int

func (writeOnlyEnum) MarshalText() ([]byte, error) { return []byte("enum"), nil }

type readOnly int

func (*readOnly) UnmarshalText([]byte) error { return nil }

// lenient reads the JSON that it would have without a method.
type lenient struct{ N int }

func (l *lenient) UnmarshalJSON(data []byte) error {
	type plain lenient
	return json.Unmarshal(data, (*plain)(l))
}

// event embeds a marshaler, and overrides it for JSON alone.
type event[T any] struct {
	time.Time
	Data T
}

func (e event[T]) MarshalJSON() ([]byte, error) { return json.Marshal([]any{e.Unix(), e.Data}) }

func (e *event[T]) UnmarshalJSON(data []byte) error {
	var unix int64
	err := json.Unmarshal(data, &[]any{&unix, &e.Data})
	e.Time = time.Unix(unix, 0).UTC()
	return err
}

// labelled embeds a marshaler, and overrides it.
type labelled struct {
	Tiny
	label string
}

func (l *labelled) MarshalText() ([]byte, error) { return []byte(l.label), nil }

func (l *labelled) UnmarshalText(text []byte) error {
	l.label = string(text)
	return nil
}

// stamped embeds a marshaler, which hides Name.
type stamped struct {
	time.Time
	Name string
}
