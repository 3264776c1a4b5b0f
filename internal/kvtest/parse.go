package kvtest

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// slots reads the arguments that each word of a form's syntax stands for.
var slots = map[string]func(*parser){
	"key":          func(p *parser) { p.add(p.key()) },
	"keys":         func(p *parser) { p.add(p.keys(p.spare())) },
	"counted-keys": func(p *parser) { p.add(p.keys(p.int())) },
	"key-values":   func(p *parser) { p.add(p.pairs(p.key)) },
	"field-values": func(p *parser) { p.add(p.pairs(p.word)) },
	"pattern":      func(p *parser) { p.add(p.word()) },
	"value":        func(p *parser) { p.add(p.word()) },
	"member":       func(p *parser) { p.add(p.word()) },
	"members":      func(p *parser) { p.add(repeat(p.spare(), p.word)) },
	"replace":      func(p *parser) { p.add(p.accept("REPLACE")) },
	"end":          func(p *parser) { p.add(keyword(p, ends)) },

	"index":  func(p *parser) { p.add(p.int()) },
	"offset": func(p *parser) { p.add(p.int()) },
	"count":  func(p *parser) { p.add(p.int()) },
	"delta":  func(p *parser) { p.add(p.int64()) },
	"float":  func(p *parser) { p.add(p.float()) },

	"ttl":       func(p *parser) { p.add(p.ttl(time.Second)) },
	"ttl-ms":    func(p *parser) { p.add(p.ttl(time.Millisecond)) },
	"lapsed":    func(p *parser) { p.add(fromNow(p.duration(time.Second))) },
	"lapsed-ms": func(p *parser) { p.add(fromNow(p.duration(time.Millisecond))) },
	"time":      func(p *parser) { p.add(time.Unix(p.int64(), 0)) },
	"time-ms":   func(p *parser) { p.add(time.UnixMilli(p.int64())) },
	"rules":     func(p *parser) { p.add(p.rules()) },
	"rule":      func(p *parser) { p.add(append(p.rules(), expire.Keep)[0]) },
	"conds":     func(p *parser) { p.add(p.conds()) },
	"timeout":   func(p *parser) { p.call.timeout = time.Duration(p.float() * float64(time.Second)) },

	"score":   func(p *parser) { p.add(p.float()) },
	"cond":    func(p *parser) { p.add(p.cond()) },
	"entries": func(p *parser) { p.add(repeat(p.spare()/2, p.entry)) },
	"min":     func(p *parser) { p.add(p.scoreBound(zset.Above)) },
	"max":     func(p *parser) { p.add(p.scoreBound(zset.Below)) },
	"first":   func(p *parser) { p.add(p.memberBound("-")) },
	"last":    func(p *parser) { p.add(p.memberBound("+")) },
	"limit":   func(p *parser) { p.add(p.limit()) },
	"combine": func(p *parser) { p.add(p.combine()) },
}

var (
	ends       = map[string]kv.End{"LEFT": kv.Left, "RIGHT": kv.Right}
	conds      = map[string]kv.Cond{"NX": kv.NX, "XX": kv.XX, "GT": kv.GT, "LT": kv.LT}
	aggregates = map[string]zset.Aggregate{"SUM": zset.Sum, "MIN": zset.Min, "MAX": zset.Max}

	rules = map[string]func(*parser) expire.Rule{
		"EX":      func(p *parser) expire.Rule { return expire.After(p.duration(time.Second)) },
		"PX":      func(p *parser) expire.Rule { return expire.After(p.duration(time.Millisecond)) },
		"EXAT":    func(p *parser) expire.Rule { return expire.At(time.Unix(p.int64(), 0)) },
		"PXAT":    func(p *parser) expire.Rule { return expire.At(time.UnixMilli(p.int64())) },
		"KEEPTTL": func(*parser) expire.Rule { return expire.Keep },
		"PERSIST": func(*parser) expire.Rule { return expire.Never },
	}
)

// fromNow is a time argument, given as its distance from the moment of the call.
type fromNow time.Duration

// A parser fits the words of a line to one form.
type parser struct {
	call     Call
	words    []string // not yet read
	timeouts int      // words at the end that a list must leave unread
	misfit   bool
}

// parse returns the call that words make, if they have this form.
func (f form) parse(words []string) (Call, bool) {
	if len(words) == 0 || !strings.HasPrefix(f.syntax, words[0]) {
		return Call{}, false
	}
	p := parser{call: Call{Method: f.method, traits: f.traits}, words: words}
	if p.call.Is(Blocks) {
		p.timeouts = 1
	}
	for word := range strings.FieldsSeq(f.syntax) {
		if read, ok := slots[word]; ok {
			read(&p)
		} else {
			p.require(p.accept(word))
		}
	}
	return p.call, !p.misfit && len(p.words) == 0
}

func (p *parser) add(args ...any) { p.call.args = append(p.call.args, args...) }

func (p *parser) require(ok bool) { p.misfit = p.misfit || !ok }

// spare returns how many words a list of arguments may take.
func (p *parser) spare() int { return len(p.words) - p.timeouts }

func (p *parser) peek() string {
	if len(p.words) == 0 {
		return ""
	}
	return p.words[0]
}

func (p *parser) word() string {
	p.require(len(p.words) > 0)
	word := p.peek()
	p.words = p.words[min(1, len(p.words)):]
	return word
}

// accept reads the next word if it is the given one.
func (p *parser) accept(word string) bool {
	return p.peek() == word && p.word() == word
}

func keyword[T any](p *parser, meanings map[string]T) T {
	meaning, ok := meanings[p.word()]
	p.require(ok)
	return meaning
}

func repeat[T any](n int, read func() T) []T {
	var all []T
	for range n {
		all = append(all, read())
	}
	return all
}

func (p *parser) key() string {
	key := p.word()
	p.call.Keys = append(p.call.Keys, key)
	return key
}

func (p *parser) keys(n int) []string { return repeat(n, p.key) }

// pairs reads names and values, up to a rule or the end of the line.
func (p *parser) pairs(name func() string) map[string]string {
	pairs := map[string]string{}
	for len(p.words) > 0 && rules[p.peek()] == nil {
		n := name()
		pairs[n] = p.word()
	}
	return pairs
}

func (p *parser) int() int { return int(p.int64()) }

func (p *parser) int64() int64 {
	n, err := strconv.ParseInt(p.word(), 10, 64)
	p.require(err == nil)
	return n
}

func (p *parser) float() float64 { return p.parseFloat(p.word()) }

func (p *parser) parseFloat(word string) float64 {
	f, err := strconv.ParseFloat(word, 64)
	p.require(err == nil)
	return f
}

func (p *parser) duration(unit time.Duration) time.Duration {
	return time.Duration(p.int64()) * unit
}

func (p *parser) ttl(unit time.Duration) time.Duration {
	d := p.duration(unit)
	p.require(d > 0)
	return d
}

// rules reads at most one rule.
func (p *parser) rules() []expire.Rule {
	if rules[p.peek()] == nil {
		return nil
	}
	rule := keyword(p, rules)(p)
	if d, _ := rule.Duration(); d > 0 {
		p.call.traits |= Timed
	}
	return []expire.Rule{rule}
}

func (p *parser) conds() []kv.Cond {
	var all []kv.Cond
	for conds[p.peek()] != 0 {
		all = append(all, keyword(p, conds))
	}
	return all
}

func (p *parser) cond() kv.Cond {
	var all kv.Cond
	for _, cond := range p.conds() {
		all |= cond
	}
	return all
}

func (p *parser) entry() kv.Z {
	return kv.Z{Score: p.float(), Member: p.word()}
}

func (p *parser) scoreBound(exclude func(float64) float64) float64 {
	word, open := strings.CutPrefix(p.word(), "(")
	if open {
		return exclude(p.parseFloat(word))
	}
	return p.parseFloat(word)
}

func (p *parser) memberBound(unbounded string) zset.Bound[string] {
	word := p.word()
	if member, ok := strings.CutPrefix(word, "["); ok {
		return zset.Incl(member)
	}
	if member, ok := strings.CutPrefix(word, "("); ok {
		return zset.Excl(member)
	}
	p.require(word == unbounded)
	return zset.Bound[string]{}
}

func (p *parser) limit() (offset, count int) {
	if p.accept("LIMIT") {
		return p.int(), p.int()
	}
	return 0, -1
}

func (p *parser) combine() kv.Combine {
	c := kv.Combine{Keys: p.keys(p.int())}
	if p.accept("WEIGHTS") {
		n := slices.Index(p.words, "AGGREGATE")
		if n < 0 {
			n = len(p.words)
		}
		c.Weights = repeat(n, p.float)
	}
	if p.accept("AGGREGATE") {
		c.Aggregate = keyword(p, aggregates)
	}
	return c
}
