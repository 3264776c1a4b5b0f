package kvtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"time"

	"github.com/quintet/quintet/expire"
	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/zset"
)

// The element types of generated handles.
type (
	id  int
	job struct {
		ID   int
		Name string
	}
)

// idOf gives ids of one width, so that they are in the same order as their texts.
func idOf(n int) id { return id(100_000 + n) }

func jobOf(n int) job { return job{n, "job " + strconv.Itoa(n)} }

// A handleType is one kind of typed handle, with its element types chosen.
type handleType struct {
	name string
	open func(c kv.Commands, key string) any
	fill func(c kv.Commands, key string, numbers []int) error
	read reader
}

func newHandleType[H any](name string, open func(kv.Commands, string) H, fill func(H, []int) error, read func(H, *Entry) error) handleType {
	return handleType{
		name: name,
		open: func(c kv.Commands, key string) any { return open(c, key) },
		fill: func(c kv.Commands, key string, numbers []int) error { return fill(open(c, key), numbers) },
		read: func(c kv.Commands, key string, e *Entry) error { return read(open(c, key), e) },
	}
}

var handleTypes = []handleType{
	newHandleType("Value", kv.ValueOf[job],
		func(v kv.Value[job], numbers []int) error { return v.Set(jobOf(numbers[0])) },
		func(v kv.Value[job], e *Entry) error { return e.setValue(v.Get()) }),
	newHandleType("Counter", kv.CounterOf,
		func(n kv.Counter, numbers []int) error { return n.Set(int64(numbers[0])) },
		func(n kv.Counter, e *Entry) error { return e.setValue(n.Get()) }),
	newHandleType("Hash", kv.HashOf[id, job],
		func(h kv.Hash[id, job], numbers []int) error { return errOf(h.MSet(mapOf(numbers, idOf, jobOf))) },
		func(h kv.Hash[id, job], e *Entry) error { return setScanned(e, h.Scan()) }),
	newHandleType("Tally", kv.TallyOf[id],
		func(h kv.Tally[id], numbers []int) error {
			return errOf(h.MSet(mapOf(numbers, idOf, func(n int) int64 { return int64(n) })))
		},
		func(h kv.Tally[id], e *Entry) error { return setScanned(e, h.Scan()) }),
	newHandleType("List", kv.ListOf[job],
		func(l kv.List[job], numbers []int) error {
			return errOf(l.RPush(convert(numbers, func(n int) job { return jobOf(n % listVariety) })...))
		},
		func(l kv.List[job], e *Entry) error { return setSequence[job](e)(l.Range(0, -1)) }),
	newHandleType("Set", kv.SetOf[job],
		func(s kv.Set[job], numbers []int) error { return errOf(s.Add(convert(numbers, jobOf)...)) },
		func(s kv.Set[job], e *Entry) error { return setScanned(e, s.Scan()) }),
	newHandleType("ZSet", kv.ZSetOf[id],
		func(z kv.ZSet[id], numbers []int) error { return errOf(z.AddMany(scored(numbers, idOf)...)) },
		func(z kv.ZSet[id], e *Entry) error {
			return cmp.Or(setSequence[zset.Entry[id]](e)(z.Range(0, -1)), setScanned(e, z.Scan()))
		}),
}

// handleTraits holds the traits of the handles' methods, by name. One that is
// not listed just writes.
var handleTraits = map[string]Trait{
	"Get": 0, "MGet": 0, "GetAll": 0, "Has": 0, "Len": 0, "Index": 0, "Score": 0, "Count": 0,
	"Rank": 0, "RevRank": 0, "Range": 0, "RevRange": 0, "RangeByScore": 0, "RevRangeByScore": 0,

	"Members": unordered, "Inter": unordered, "Union": unordered, "Diff": unordered, "Scan": unordered,

	"RandMember": Random, "RandMemberN": Random | unordered,
	"Pop": Writes | Random, "PopN": Writes | Random | unordered,

	"TTL": Timed, "Expire": Writes | Timed,

	"MSet": Writes | fills, "LPush": Writes | fills, "RPush": Writes | fills,
	"Add": Writes | fills, "AddMany": Writes | fills,
}

// handleSlots names the slot of the grammar that gives an argument of each type.
var handleSlots = map[reflect.Type]string{
	reflect.TypeFor[int]():           "index",
	reflect.TypeFor[int64]():         "delta",
	reflect.TypeFor[float64]():       "score",
	reflect.TypeFor[time.Duration](): "ttl",
	reflect.TypeFor[expire.Rule]():   "rule",
	reflect.TypeFor[[]expire.Rule](): "rules",
	reflect.TypeFor[kv.Cond]():       "cond",
	reflect.TypeFor[[]kv.Cond]():     "conds",
	reflect.TypeFor[kv.End]():        "end",
}

// addHandles finds the methods by reflection, so that none is left out.
func (g *Generator) addHandles() {
	for _, ht := range handleTypes {
		g.groups = append(g.groups, group{g.keysFor(ht.name), ht.fill, ht.read})
		for m, bound := range reflect.ValueOf(ht.open(nil, "")).Methods() {
			if m.Name == "In" || m.Name == "Key" {
				continue // they do not reach the store
			}
			traits, listed := handleTraits[m.Name]
			if !listed {
				traits = Writes
			}
			if t := bound.Type(); t.NumIn() > 0 && t.In(0) == reflect.TypeFor[context.Context]() {
				traits |= Blocks
			}
			blank := Call{Method: ht.name + "." + m.Name, traits: traits, handle: ht.open}
			g.addSource(source{blank.Method, traits, func() Call {
				return g.handleCall(blank, bound.Type(), g.keysFor(ht.name))
			}})
		}
	}
}

// handleCall gives a call a key, and arguments to fit its signature.
func (g *Generator) handleCall(call Call, signature reflect.Type, keys []string) Call {
	call.Keys = []string{pick(g, keys)}
	for t := range signature.Ins() {
		if t == reflect.TypeFor[context.Context]() {
			g.slot(&call, "timeout")
		} else {
			call.args = append(call.args, g.argument(&call, t, keys).Interface())
		}
	}
	call.line = fmt.Sprintf("%s %s %v", call.Method, call.Keys[0], call.args)
	return call
}

// slot draws the arguments of a slot, and gives call whatever else it implies.
func (g *Generator) slot(call *Call, name string) []any {
	p := parser{words: g.expand(name, nil)}
	slots[name](&p)
	call.traits |= p.call.traits
	call.timeout += p.call.timeout
	return p.call.args
}

func (g *Generator) argument(call *Call, t reflect.Type, keys []string) reflect.Value {
	if name, ok := handleSlots[t]; ok {
		return reflect.ValueOf(g.slot(call, name)[0])
	}
	v, n := reflect.New(t).Elem(), g.rand.IntN(12)
	switch p := v.Addr().Interface().(type) {
	case *string:
		*p = pick(g, keys)
		call.Keys = append(call.Keys, *p)
	case *id:
		*p = idOf(n)
	case *job:
		*p = jobOf(n)
	case *zset.Entry[id]:
		*p = entry(idOf(n), g.slot(call, "score")[0].(float64))
	case *func(job) (job, error):
		*p = func(old job) (job, error) { return jobUnlessOdd(old.ID + n) }
	case *func(context.Context) (job, error):
		*p = func(context.Context) (job, error) { return jobUnlessOdd(n) }
	default:
		g.fillCollection(call, v, keys)
	}
	return v
}

// fillCollection gives a slice or a map a few elements, or now and then none.
func (g *Generator) fillCollection(call *Call, v reflect.Value, keys []string) {
	t := v.Type()
	if t.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(t))
	}
	for range pick(g, []int{0, 1, 1, 1, 2, 2, 3, 5}) {
		element := g.argument(call, t.Elem(), keys)
		if t.Kind() == reflect.Map {
			v.SetMapIndex(g.argument(call, t.Key(), keys), element)
		} else {
			v.Set(reflect.Append(v, element))
		}
	}
}

var errCallback = errors.New("the callback failed")

func jobUnlessOdd(n int) (job, error) {
	if n%2 == 1 {
		return job{}, errCallback
	}
	return jobOf(n), nil
}
