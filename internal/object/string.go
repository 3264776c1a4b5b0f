package object

import (
	"strconv"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/str"
)

// A string key holds text, an integer, or a buffer, whichever suited the command
// that last used it. All three read as text.

// A buffer is a string that is being edited in place.
type buffer struct{ str.Buffer }

func (*buffer) Kind() keyspace.Kind     { return keyspace.String }
func (*buffer) String() string          { return "string" }
func (b *buffer) Copy() keyspace.Object { return &buffer{*str.NewBuffer(b.Buffer.String())} }

// Text returns the string at the call's key, or ErrNotFound.
func Text(c *keyspace.Call) (string, error) {
	if text, ok := c.Value().Text(); ok {
		return text, nil
	}
	return recode(c)
}

// recode turns an integer or a buffer into text, so that the next read is free.
func recode(c *keyspace.Call) (text string, err error) {
	if n, ok := c.Value().Int(); ok {
		text = strconv.FormatInt(n, 10)
	} else if b, err := Here[buffer](c); b != nil {
		text = b.Buffer.String()
	} else {
		return "", OrMissing(err)
	}
	c.Recode(keyspace.Text(text))
	return text, nil
}

// OrMissing returns err, or ErrNotFound if that is nil.
func OrMissing(err error) error {
	if err == nil {
		return errs.ErrNotFound
	}
	return err
}

// TextOr is [Text], with a string that stands in for a missing key.
func TextOr(c *keyspace.Call, missing string) (string, error) {
	if !c.Exists() {
		return missing, nil
	}
	return Text(c)
}

// Int returns the integer that the call's key spells, or 0 if it is missing.
func Int(c *keyspace.Call) (int64, error) {
	if n, ok := c.Value().Int(); ok {
		return n, nil
	}
	text, err := TextOr(c, "0")
	if err != nil {
		return 0, err
	}
	return str.ParseInt(text)
}

// Len returns the length of the string at the call's key, or 0 if it is missing.
func Len(c *keyspace.Call) (int, error) {
	if b, ok := c.Value().Object().(*buffer); ok {
		return b.Len(), nil
	}
	text, err := TextOr(c, "")
	return len(text), err
}

// Range returns part of the string at the call's key, or "" if it is missing.
func Range(c *keyspace.Call, start, end int) (string, error) {
	if b, ok := c.Value().Object().(*buffer); ok {
		return b.Range(start, end), nil
	}
	text, err := TextOr(c, "")
	return str.Range(text, start, end), err
}

// Write writes part at offset in the string at the call's key, which counts as
// empty if it is missing, and returns the new length.
func Write(c *keyspace.Call, offset int, part string) (int, error) {
	b, ok := c.Value().Object().(*buffer)
	if err := str.CheckWrite(offset, len(part)); err != nil {
		return 0, err
	}
	if !ok {
		text, err := TextOr(c, "")
		if err != nil {
			return 0, err
		}
		b = &buffer{*str.NewBuffer(text)}
		c.Put(keyspace.Of(b), c.Deadline())
	}
	if c.Undoable() {
		c.OnUndo(b.restore(offset, len(part)))
	}
	_ = b.SetRange(offset, part) // checked above
	c.Changed()
	return b.Len(), nil
}

// Bytes returns the string at the call's key, or nil if it is missing. The result is only for
// reading, until the call writes or ends.
func Bytes(c *keyspace.Call) ([]byte, error) {
	if b, ok := c.Value().Object().(*buffer); ok {
		return b.Bytes(), nil
	}
	text, err := TextOr(c, "")
	if text == "" {
		return nil, err
	}
	b := &buffer{*str.NewBuffer(text)}
	c.Recode(keyspace.Of(b))
	return b.Bytes(), nil
}

// Shift drops the first n bytes of the string that [Bytes] has returned, adds tail, and sets the
// deadline.
func Shift(c *keyspace.Call, n int, tail []byte, d keyspace.Deadline) (err error) {
	switch old, _ := Bytes(c); {
	case n == 0:
		_, err = Write(c, len(old), string(tail))
	case n == len(old) && n == len(tail):
		_, err = Write(c, 0, string(tail))
	default:
		c.Put(keyspace.Text(string(old[n:])+string(tail)), d)
	}
	if err == nil {
		c.SetDeadline(d)
	}
	return err
}

// restore returns the undoing of a write of n bytes at offset.
func (b *buffer) restore(offset, n int) func() {
	length, old := b.Len(), ""
	if n > 0 {
		old = b.Range(offset, offset+n-1)
	}
	return func() {
		b.Truncate(length)
		_ = b.SetRange(offset, old) // it was there before
	}
}
