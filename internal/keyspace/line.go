package keyspace

import "github.com/quintet/quintet/internal/table"

// A line is a queue of Ts in order of arrival, which any of them can leave in O(1).
type line[T any] struct {
	first, last *place[T]
	crowded     bool // someone besides the first needs to hear of changes
}

// A place is one T's place in the line for one key.
type place[T any] struct {
	owner      *T
	name       string
	shard      *shard
	prev, next *place[T]
	gone       chan struct{} // closed on leaving, if anyone has made it
}

func (l *line[T]) push(p *place[T]) {
	if p.prev = l.last; p.prev == nil {
		l.first = p
	} else {
		p.prev.next = p
	}
	l.last = p
}

func (l *line[T]) remove(p *place[T]) {
	if p.prev == nil {
		l.first = p.next
	} else {
		p.prev.next = p.next
	}
	if p.next == nil {
		l.last = p.prev
	} else {
		p.next.prev = p.prev
	}
	if p.gone != nil {
		close(p.gone)
	}
}

// lines holds a line for each key of a shard that has one. None is empty.
type lines[T any] struct{ byName table.Map[string, line[T]] }

func (ls *lines[T]) empty() bool { return ls.byName.Len() == 0 }

// of returns the line for a key, or nil.
func (ls *lines[T]) of(name string) *line[T] {
	if p, _ := ls.byName.Find(name); p != nil {
		return &p.Value
	}
	return nil
}

func (ls *lines[T]) leave(p *place[T]) {
	if p.prev != nil || p.next != nil {
		ls.of(p.name).remove(p)
		return
	}
	l, _ := ls.byName.Delete(p.name)
	l.remove(p)
}

// join puts owner at the end of a line for each distinct key, among the lines
// that pick gives for its shard, and adds one to the count that pick gives. The
// call has locked the shards. It returns the places, in buf if they fit.
func join[T any](c *Call, owner *T, keys []string, buf []place[T], pick func(*shard) (*lines[T], *int32)) []place[T] {
	places := buf[:0]
	if cap(places) < len(keys) {
		places = make([]place[T], 0, len(keys))
	}
	for _, name := range keys {
		sh := c.shardOf(name)
		ls, count := pick(sh)
		if l, added := ls.byName.Put(name); added || l.Value.last.owner != owner {
			places = append(places, place[T]{owner: owner, name: name, shard: sh})
			l.Value.push(&places[len(places)-1])
			*count++
		}
	}
	return places
}

// leave undoes join.
func leave[T any](places []place[T], pick func(*shard) (*lines[T], *int32)) {
	for i := range places {
		ls, count := pick(places[i].shard)
		ls.leave(&places[i])
		*count--
	}
}

// isClosed reports whether ch, on which nothing is sent, has been closed.
func isClosed(ch <-chan struct{}) bool {
	if ch == nil {
		return false
	}
	select {
	case <-ch:
		return true
	default:
		return false
	}
}

// signal leaves a token in a channel that has room for one.
func signal(ch chan struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}
