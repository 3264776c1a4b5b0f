package kvtest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/quintet/quintet/kv"
)

const (
	fillWeight = 5  // how much likelier than others a form that fills is
	strayOdds  = 25 // one key in so many is drawn with no regard to its kind
)

// Options say which calls a [Generator] draws. The zero value allows every command.
type Options struct {
	// Without leaves out the calls that have any of these traits. Without
	// [Timed], every deadline is a fixed time, long past or in 2100 or later,
	// so that a real clock changes no answer.
	Without Trait

	// Prefix starts every key. A {hash tag} keeps them in one slot of a cluster.
	// It must hold no space or quote.
	Prefix string

	// Handles draws the methods of typed handles in place of commands. Their
	// answers are the same in memory and over text.
	Handles bool
}

// A Generator draws random calls over a small pool of keys and members. Each key
// is named for a kind, and is mostly used as one, so that state builds up.
// The same seed and options give the same calls.
type Generator struct {
	options Options
	rand    *rand.Rand
	groups  []group
	sources []source
}

// A group is the keys of the pool that are meant to hold one type.
type group struct {
	keys []string
	fill func(c kv.Commands, key string, numbers []int) error
	read reader
}

// A source draws calls of one method.
type source struct {
	method string
	traits Trait
	draw   func() Call
}

// NewGenerator returns a generator with the given seed.
func NewGenerator(seed uint64, o Options) *Generator {
	g := &Generator{options: o, rand: rand.New(rand.NewPCG(seed, 0))}
	if o.Handles {
		g.addHandles()
	} else {
		g.addCommands()
	}
	return g
}

// Keys returns the pool of keys.
func (g *Generator) Keys() []string {
	var keys []string
	for _, gr := range g.groups {
		keys = append(keys, gr.keys...)
	}
	return keys
}

// Methods returns, in a fixed order, the methods that g draws and that have all
// the given traits.
func (g *Generator) Methods(traits Trait) []string {
	var methods []string
	for _, s := range g.sources {
		if s.traits&traits == traits && !slices.Contains(methods, s.method) {
			methods = append(methods, s.method)
		}
	}
	return methods
}

// Next returns a call of any method.
func (g *Generator) Next() Call {
	for {
		call := pick(g, g.sources).draw()
		// At its full share, FlushDB would keep the store nearly empty.
		if !call.Is(g.options.Without) && (call.Method != "FlushDB" || g.oneIn(8)) {
			return call
		}
	}
}

// NextOf returns a call of the given method, which must be among g.Methods(0).
func (g *Generator) NextOf(method string) Call {
	sources := slices.DeleteFunc(slices.Clone(g.sources), func(s source) bool { return s.method != method })
	for {
		if call := pick(g, sources).draw(); call.Method == method && !call.Is(g.options.Without) {
			return call
		}
	}
}

func (g *Generator) addSource(s source) {
	switch {
	case s.traits&g.options.Without != 0:
	case s.traits&fills != 0:
		g.sources = append(g.sources, slices.Repeat([]source{s}, fillWeight)...)
	default:
		g.sources = append(g.sources, s)
	}
}

// keysFor returns the keys of the group with the given name.
func (g *Generator) keysFor(name string) []string {
	stem := g.options.Prefix + name
	return []string{stem + ":a", stem + ":b", stem + ":c"}
}

func (g *Generator) addCommands() {
	for _, kind := range allKinds {
		g.groups = append(g.groups, group{g.keysFor(kind.String()), textFillers[kind], readText})
	}
	for _, fam := range families {
		for _, f := range fam.forms {
			g.addSource(source{f.method, f.traits, func() Call { return g.command(f, pick(g, fam.kinds)) }})
		}
	}
}

func (g *Generator) command(f form, kind kv.Kind) Call {
	call, err := Parse(strings.Join(g.expand(f.syntax, g.keysFor(kind.String())), " "))
	if err != nil {
		panic(err) // the grammar and the parser disagree
	}
	return call
}

// expand replaces each slot in syntax by words, with keys mostly among those given.
func (g *Generator) expand(syntax string, keys []string) []string {
	var words []string
	for _, word := range split(syntax) {
		switch alternatives, isSlot := arguments[word]; {
		case isSlot:
			words = append(words, g.expand(pick(g, alternatives), keys)...)
		case word != "key":
			words = append(words, word)
		case g.oneIn(strayOdds):
			words = append(words, pick(g, g.Keys()))
		default:
			words = append(words, pick(g, keys))
		}
	}
	return words
}

func (g *Generator) oneIn(n int) bool { return g.rand.IntN(n) == 0 }

func pick[T any](g *Generator, from []T) T { return from[g.rand.IntN(len(from))] }
