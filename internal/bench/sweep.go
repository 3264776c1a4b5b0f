package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/quintet/quintet/kv"
)

func init() {
	register(suite{
		name: "sweep",
		about: "Every command through a Store, a typed handle, the same handle under WithTextValues, and the data " +
			"package, in samples a 25th of the usual length. The size is that of the keyspace, of one string in bytes, " +
			"or of one collection; a second operand or a batch has 10 elements. A row with a plus times calls that undo " +
			"each other. Prefix has 100-byte names that differ at the end, and tied scores. A row is marked if from one " +
			"size to the next it grows 20 times more than Redis documents, and by 5 µs. Text, which encodes and then " +
			"calls Store, runs the plain shape only.",
		solo: true,
		run: func(b *bench) {
			b.sampleTime /= 25
			for _, f := range families {
				for _, sh := range f.shapes {
					b.sweep(f, sh)
				}
			}
		},
	})
}

// A family is commands that run, in order, on one fixture. The first fills it, with a call for each element. The last
// empties it, and is called once. Those in between leave its size alone.
type family struct {
	name     string
	commands func(fixture) []command
	shapes   []shape
}

var families = []family{
	{"key", keyCommands, []shape{plain, prefixed}},
	{"string", stringCommands, []shape{plain}},
	{"hash", hashCommands, []shape{plain, prefixed}},
	{"list", listCommands, []shape{plain}},
	{"set", setCommands, []shape{plain, prefixed}},
	{"zset", zsetCommands, []shape{plain, prefixed, tied, rising}},
}

// A shape is a kind of input.
type shape struct {
	name         string
	width        int
	tied, rising bool // of scores
}

var (
	plain    = shape{width: keyWidth}
	prefixed = shape{name: "prefix", width: urlWidth, tied: true}
	tied     = shape{name: "tied", width: keyWidth, tied: true}
	rising   = shape{name: "rising", width: keyWidth, rising: true}
)

// A command is one row: the cost that Redis documents, and the call in each way that there is to make it.
type command struct {
	name                string
	cost                cost
	store, handle, data op
}

// An op makes a call about one of the fixture's elements, and reports whether it got the right answer.
type op func(item) bool

func (o op) loop() loop { return each(func(name string, id int) bool { return o(item{name, id}) }) }

type item struct {
	name string
	id   int // from 0 to the size
}

// A word is the element of the handles. It is not a plain string, so they cannot pass it on to Store as it is.
type word string

func (e item) word() word { return word(e.name) }

// A way is a way to make a call.
type way struct {
	name    string
	of      func(command) op
	options []kv.Option
}

var ways = []way{
	{"store", func(c command) op { return c.store }, nil},
	{"handle", func(c command) op { return c.handle }, nil},
	{"text", func(c command) op { return c.handle }, []kv.Option{kv.WithTextValues()}},
	{"data", func(c command) op { return c.data }, nil},
}

func (w way) column(size int) string { return w.name + " " + sizeLabel(size) }

// sweep adds a row for each selected command of f, with a column for each way and size.
func (b *bench) sweep(f family, sh shape) {
	commands := f.commands(fixture{shape: sh})
	results := make([]*result, len(commands))
	for i, c := range commands {
		results[i] = b.newResult(path.Join(f.name, c.name), sh.name)
	}
	sizes := b.sizes(10, thousand, million)
	inputs := map[int]input{}
	for _, w := range ways {
		if !w.reachesAny(commands, results) || w.options != nil && sh != plain {
			continue
		}
		for _, size := range sizes {
			if b.err != nil || !b.contenders.MatchString(w.column(size)) {
				continue
			}
			if _, made := inputs[size]; !made {
				inputs[size] = newInput(sh, size)
			}
			b.sweepColumn(f, w, inputs[size], results)
		}
	}
	for i, r := range results {
		if r != nil {
			r.remark = commands[i].cost.judge(r, sizes)
		}
	}
}

// reachesAny reports whether any command that has a result can be called this way.
func (w way) reachesAny(commands []command, results []*result) bool {
	for i, c := range commands {
		if results[i] != nil && w.of(c) != nil {
			return true
		}
	}
	return false
}

func (b *bench) sweepColumn(f family, w way, in input, results []*result) {
	s := kv.New(w.options...)
	defer s.Close()
	column, commands := w.column(in.size), f.commands(in.fixture(s))
	b.collect()
	for i, c := range commands {
		var err error
		r, run := results[i], w.of(c).loop()
		switch {
		case w.of(c) == nil:
		case i == 0:
			err = timeOnce(column, r, run, in.fill, in.size)
		case r == nil:
		case i == len(commands)-1:
			err = timeOnce(column, r, run, in.visits, 1)
		default:
			err = b.sampleRounds(column, r, run, in.visits)
		}
		if b.fail(path.Join(f.name, c.name, in.name), column, err); err != nil {
			return
		}
	}
}

// timeOnce runs n operations, and makes a sample of them unless r is nil.
func timeOnce(column string, r *result, run loop, keys ring, n int) (err error) {
	if r == nil {
		return run(keys, n)
	}
	r.add(column, float64(timed(column, r, func() { err = run(keys, n) }))/float64(n))
	return err
}

// sampleRounds starts each sample at other keys, which are so not in the processor's cache. Of a call that outlasts
// ten samples it takes only one.
func (b *bench) sampleRounds(column string, r *result, run loop, keys ring) error {
	for range b.rounds {
		h := heat{keys: keys.skip(rand.IntN(len(keys.ids))), result: r}
		if err := b.sample(contender{name: column}, run, h); err != nil || r.median(column) > float64(10*b.sampleTime) {
			return err
		}
	}
	return nil
}

// A cost is how the time of a call depends on the size.
type cost struct {
	name string
	at   func(n float64) float64
}

var (
	constant    = cost{"O(1)", func(float64) float64 { return 1 }}
	logarithmic = cost{"O(log n)", math.Log}
	linear      = cost{"O(n)", func(n float64) float64 { return n }}
	sorting     = cost{"O(n log n)", func(n float64) float64 { return n * math.Log(n) }}
)

// judge names the cost, and the ways in which r grows faster.
func (c cost) judge(r *result, sizes []int) string {
	const slackFactor, slackTime = 20, 5 * thousand
	var faster []string
	for _, w := range ways {
		for i, size := range sizes[1:] {
			expected := r.median(w.column(sizes[i])) * c.at(float64(size)) / c.at(float64(sizes[i]))
			if r.median(w.column(size)) > slackFactor*expected+slackTime {
				faster = append(faster, w.name)
			}
		}
	}
	if faster == nil {
		return c.name
	}
	return fmt.Sprintf("**outgrows %s**: %s", c.name, strings.Join(slices.Compact(faster), ", "))
}
