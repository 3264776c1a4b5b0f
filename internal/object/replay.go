package object

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/internal/journal"
	"github.com/quintet/quintet/internal/keyspace"
)

var errMisfit = errors.New("the change does not fit the key")

// Replay makes a change from the journal, by the very means that made it at first.
func Replay(s *keyspace.Space, key string, ch journal.Change) (err error) {
	c := s.Replay(key)
	defer c.End(&err)
	if ch.Op == journal.Rename {
		err = c.Lock(key, ch.A)
	} else if (ch.Op == journal.Write || ch.Op == journal.ListPut) && int64(int(ch.N)) != ch.N {
		err = errMisfit
	}
	if err := c.Open(err); err != nil {
		return err
	}
	switch ch.Op {
	case journal.Flush:
		c.Clear()
	case journal.Drop:
		c.Drop()
	case journal.Set:
		c.Put(keyspace.Text(ch.A), keyspace.None)
	case journal.Write:
		_, err = Write(c, int(ch.N), ch.A)
	case journal.Rename, journal.Deadline, journal.FarDeadline, journal.Persist:
		return replayOnKey(c, ch)
	case journal.HashPut, journal.HashRemove:
		return replayOn(c, ch, ch.Op == journal.HashPut, replayOnHash)
	case journal.SetPut, journal.SetRemove:
		return replayOn(c, ch, ch.Op == journal.SetPut, replayOnSet)
	case journal.ZSetPut, journal.ZSetRemove:
		return replayOn(c, ch, ch.Op == journal.ZSetPut, replayOnZSet)
	default:
		return replayOn(c, ch, ch.Op == journal.ListPush, replayOnList)
	}
	return err
}

func replayOnKey(c *keyspace.Call, ch journal.Change) error {
	if !c.Exists() {
		return errMisfit
	}
	switch ch.Op {
	case journal.Rename:
		c.MoveTo(ch.A)
	case journal.Deadline:
		c.SetDeadline(c.Resolve(expire.At(time.Unix(0, ch.N))))
	case journal.FarDeadline:
		c.SetDeadline(c.Resolve(expire.At(time.UnixMicro(ch.N))))
	default:
		c.SetDeadline(keyspace.None)
	}
	return nil
}

// replayOn makes a change to a collection with apply, which reports whether it fits.
func replayOn[O any, P Pointer[O]](c *keyspace.Call, ch journal.Change, creates bool, apply func(*keyspace.Call, P, journal.Change) bool) error {
	o, err := Here[O, P](c)
	if err == nil && (o == nil && !creates || !apply(c, Ensure(c, o), ch)) {
		return errMisfit
	}
	return err
}

func replayOnHash(c *keyspace.Call, h *Hash[string, string], ch journal.Change) bool {
	if ch.Op == journal.HashRemove {
		return h.Remove(c, ch.A)
	}
	h.Put(c, ch.A, ch.B)
	return true
}

func replayOnSet(c *keyspace.Call, s *Set[string], ch journal.Change) bool {
	if ch.Op == journal.SetRemove {
		return s.Remove(c, ch.A)
	}
	return s.Put(c, ch.A)
}

func replayOnZSet(c *keyspace.Call, z *ZSet[string], ch journal.Change) bool {
	if ch.Op == journal.ZSetRemove {
		return z.Remove(c, ch.A)
	}
	score := math.Float64frombits(uint64(ch.N))
	if math.IsNaN(score) {
		return false
	}
	z.Put(c, score, ch.A)
	return true
}

func replayOnList(c *keyspace.Call, l *List[string], ch journal.Change) bool {
	switch isEnd := ch.N == 0 || ch.N == 1; {
	case ch.Op == journal.ListPush && isEnd:
		l.Push(c, End(ch.N), ch.A)
	case ch.Op == journal.ListPop && isEnd:
		l.Pop(c, End(ch.N))
	case ch.Op == journal.ListPut:
		return l.Put(c, int(ch.N), ch.A)
	case ch.Op == journal.ListInsert && 0 <= ch.N && ch.N <= int64(l.Len()):
		l.PutBefore(c, int(ch.N), ch.A)
	case ch.Op == journal.ListRemove:
		indexes, ok := unpackIndexes([]byte(ch.A), l.Len())
		l.Remove(c, indexes)
		return ok
	default:
		return false
	}
	return true
}

func packIndexes(indexes []int) string {
	var b []byte
	for _, i := range indexes {
		b = binary.AppendUvarint(b, uint64(i))
	}
	return string(b)
}

// unpackIndexes returns none unless they rise and are below n.
func unpackIndexes(b []byte, n int) (indexes []int, ok bool) {
	for least := uint64(0); len(b) > 0; {
		i, size := binary.Uvarint(b)
		if size <= 0 || i < least || i >= uint64(n) {
			return nil, false
		}
		indexes, least, b = append(indexes, int(i)), i+1, b[size:]
	}
	return indexes, true
}
