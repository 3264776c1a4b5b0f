package object

import (
	"slices"
	"strconv"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
	"github.com/quintet/quintet/internal/raw"
	"github.com/quintet/quintet/internal/size"
	"github.com/quintet/quintet/str"
)

// A string key holds text, an integer, a buffer or a cell, whichever suited the command
// that last used it. All read as text.

// A buffer is a string that is being edited in place.
type buffer struct{ str.Buffer }

func (*buffer) Kind() keyspace.Kind     { return keyspace.String }
func (*buffer) String() string          { return "string" }
func (b *buffer) Copy() keyspace.Object { return &buffer{*str.NewBuffer(b.Buffer.String())} }
func (b *buffer) Size() int64           { return raw.Sizeof[buffer](1) + int64(b.Cap()) }
func (b *buffer) Export() any           { return b.Buffer.String() }

func (b *buffer) Dump(add func(journal.Change)) {
	add(journal.Change{Op: journal.Set, A: raw.View(b.Bytes())})
}

// Text returns the string at the call's key, or ErrNotFound.
func Text(c *keyspace.Call) (string, error) {
	if text, ok := c.Value().Text(); ok {
		return text, nil
	}
	return recode(c)
}

// recode turns any other form into text, so that the next read is free.
func recode(c *keyspace.Call) (text string, err error) {
	if n, ok := c.Value().Int(); ok {
		text = strconv.FormatInt(n, 10)
	} else if cell, ok := c.Value().Held().(*Cell); ok {
		text = string(cell[:])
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
	if b, ok := c.Value().Held().(*buffer); ok {
		return b.Len(), nil
	}
	text, err := TextOr(c, "")
	return len(text), err
}

// Range returns part of the string at the call's key, or "" if it is missing.
func Range(c *keyspace.Call, start, end int) (string, error) {
	if b, ok := c.Value().Held().(*buffer); ok {
		return b.Range(start, end), nil
	}
	text, err := TextOr(c, "")
	return str.Range(text, start, end), err
}

// ReserveWrite makes room for writing n bytes at offset in the string at the call's key, or at
// its end if offset is negative.
func ReserveWrite(c *keyspace.Call, offset, n int) error {
	if !c.Guarded() {
		return nil
	}
	return c.Reserve(nil, func() int64 {
		length, err := Len(c)
		grown := n
		if offset >= 0 {
			grown = max(offset+n-length, 0)
		}
		switch {
		case err != nil || str.CheckWrite(length, grown) != nil:
			return 0
		case c.Exists():
			return int64(grown)
		}
		return c.Need(size.Alloc(grown))
	})
}

// edit returns the string at the call's key as a buffer, which is nil if the key is missing.
func edit(c *keyspace.Call) (*buffer, error) {
	if b, ok := c.Value().Held().(*buffer); ok || !c.Exists() {
		return b, nil
	}
	text, err := Text(c)
	if err != nil {
		return nil, err
	}
	b := &buffer{*str.NewBuffer(text)}
	c.Recode(keyspace.Of(b))
	return b, nil
}

// Write writes part at offset in the string at the call's key, which counts as
// empty if it is missing, and returns the new length.
func Write(c *keyspace.Call, offset int, part string) (int, error) {
	if err := str.CheckWrite(offset, len(part)); err != nil {
		return 0, err
	}
	b, err := edit(c)
	if err != nil {
		return 0, err
	}
	if b == nil {
		b = new(buffer)
		c.Create(b)
	}
	if c.Undoable() {
		c.OnUndo(b.restore(offset, len(part)))
	}
	if c.Journaled() {
		c.Journal(journal.Change{Op: journal.Write, N: int64(offset), A: part})
	}
	was := b.Size()
	_ = b.SetRange(offset, part) // checked above
	c.Resized(b.Size() - was)
	c.Changed()
	return b.Len(), nil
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

// StoreAll is [Store] for the strings in values, whose keys are given and locked. Unless it may
// replace, it does nothing if any exists.
func StoreAll(c *keyspace.Call, keys []string, values map[string]string, rule expire.Rule, replace bool) (bool, error) {
	allowed := true
	err := c.Reserve(keys, func() (n int64) {
		allowed = replace || !slices.ContainsFunc(keys, func(key string) bool { return c.Seek(key).Exists() })
		for i := 0; allowed && c.Guarded() && i < len(keys); i++ {
			n += c.Seek(keys[i]).Need(pointee(c, values[keys[i]]))
		}
		return n
	})
	if err != nil || !allowed {
		return false, err
	}
	for key, value := range values {
		c.Seek(key).Put(keyspace.Text(value), c.Resolve(rule))
	}
	return true, nil
}
