package object

import (
	"iter"

	"github.com/quintet/quintet/internal/keyspace"
)

// Positioned is satisfied by a pointer to a collection whose elements have positions.
type Positioned[O, E any] interface {
	Pointer[O]
	Len() int
	At(pos int) E
}

// Scan yields the elements of the collection at key, with no lock held.
//
// It goes from the last position to the first, a batch at a time. Elements only
// move towards the first, so none is missed. If the collection is replaced or
// reordered meanwhile, the next batch is all of it.
func Scan[O, E any, P Positioned[O, E]](s *keyspace.Space, command, key string) iter.Seq2[E, error] {
	return func(yield func(E, error) bool) {
		var scanned keyspace.Value
		pos := 0
		keyspace.Batches(yield, func(batch []E) (_ []E, more bool, err error) {
			c := s.Read(command, key)
			defer c.End(&err)
			o, err := Open[O, P](c)
			if o == nil {
				return nil, false, err
			}
			room := keyspace.ScanBatch
			if c.Value() != scanned {
				if pos = o.Len(); scanned.Held() != nil {
					room = pos
				}
				scanned = c.Value()
			}
			for pos = min(pos, o.Len()); pos > 0 && len(batch) < room; pos-- {
				batch = append(batch, o.At(pos-1))
			}
			return batch, pos > 0, nil
		})
	}
}
