package kv_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// worldKeys are the keys of a history, a letter each.
const worldKeys = "abpqstyz"

// A world models a store. It holds "" for a missing key, a counter in decimal,
// and a collection of digits as a string of them, sorted unless it is a list.
// In a sorted set, each member is its own score.
type world [len(worldKeys)]string

// A workload is command lines on two keys. K stands for either key, and V for
// one digit throughout a line.
type workload struct {
	keys  string
	lines []string
}

var (
	anyKindLines = []string{"DEL K K", "EXISTS K K", "RENAME K K", "DBSIZE"}

	workloads = []workload{
		{"ab", []string{"GET K", "SET K V", "INCR K", "INCR K", "TAKE K 2", "CAS K 2 V", "MSET a V b V", "MGET a b", "MGET b a"}},
		{"pq", []string{"RPUSH K V", "RPUSH K V", "RPUSH K V 0", "LPOP K", "LRANGE K 0 -1", "LMOVE K K LEFT RIGHT",
			"BLPOP K 1", "BLPOP K K 1", "BLMOVE K K LEFT RIGHT 1"}},
		{"st", []string{"SADD K V", "SADD K V", "SADD K V", "SREM K V", "SMOVE K K V", "SUNION s t", "SUNIONSTORE K s t", "FLUSHDB"}},
		{"yz", []string{"ZADD K V V", "ZADD K V V", "ZADD K V V", "ZCARD K", "BZPOPMIN K 1", "BZPOPMIN K K 1"}},
	}
)

const (
	answerNotFound = "error ErrNotFound"
	answerTimeout  = "error DeadlineExceeded"
)

func (w *world) at(key string) *string { return &w[strings.Index(worldKeys, key)] }

// apply runs a command line and returns its answer.
//
// A blocking pop may time out only on empty keys. That holds on a fake clock,
// which moves only when no goroutine can.
func (w *world) apply(line string, inTransaction bool) string {
	words := strings.Fields(line)
	name, args := words[0], words[1:]
	dry := answerTimeout
	if inTransaction {
		dry = answerNotFound
	}
	switch name {
	case "DEL", "EXISTS", "RENAME", "DBSIZE", "FLUSHDB":
		return w.applyToKeys(name, args)
	case "GET", "SET", "INCR", "TAKE", "CAS", "MSET", "MGET":
		return w.applyToCounters(name, args)
	case "BLPOP", "BZPOPMIN":
		return cmp.Or(w.popFirst(args[:len(args)-1], name == "BZPOPMIN"), dry)
	case "BLMOVE":
		return cmp.Or(w.move(args[0], args[1]), dry)
	case "LMOVE":
		return cmp.Or(w.move(args[0], args[1]), answerNotFound)
	}
	return w.applyToCollection(name, w.at(args[0]), args[1:])
}

func (w *world) applyToKeys(name string, keys []string) string {
	switch name {
	case "FLUSHDB":
		*w = world{}
		return "OK"
	case "RENAME":
		value := *w.at(keys[0])
		if value == "" {
			return answerNotFound
		}
		*w.at(keys[0]) = ""
		*w.at(keys[1]) = value
		return "OK"
	case "DBSIZE":
		keys = strings.Split(worldKeys, "")
	}
	found := 0
	for _, key := range keys {
		if *w.at(key) != "" {
			found++
		}
		if name == "DEL" {
			*w.at(key) = ""
		}
	}
	return strconv.Itoa(found)
}

func (w *world) applyToCounters(name string, args []string) string {
	value := w.at(args[0])
	n, _ := strconv.Atoi(*value)
	switch name {
	case "GET":
		return cmp.Or(quoteIfAny(*value), answerNotFound)
	case "MGET":
		return fmt.Sprintf("[%s %s]", cmp.Or(quoteIfAny(*value), "nil"), cmp.Or(quoteIfAny(*w.at(args[1])), "nil"))
	case "INCR":
		*value = strconv.Itoa(n + 1)
		return *value
	case "TAKE":
		if n < 2 {
			return fmt.Sprintf("[%d 0]", n)
		}
		*value = strconv.Itoa(n - 2)
		return fmt.Sprintf("[%d 1]", n-2)
	case "CAS":
		if *value != args[1] {
			return "0"
		}
		*value = args[2]
		return "1"
	}
	for pair := range slices.Chunk(args, 2) { // SET and MSET
		*w.at(pair[0]) = pair[1]
	}
	return "OK"
}

func (w *world) applyToCollection(name string, digits *string, args []string) string {
	old := *digits
	switch name {
	case "RPUSH":
		*digits += strings.Join(args, "")
		return strconv.Itoa(len(*digits))
	case "LPOP":
		return cmp.Or(quoteIfAny(popDigit(digits)), answerNotFound)
	case "LRANGE":
		return "[" + quoteDigits(old) + "]"
	case "ZCARD":
		return strconv.Itoa(len(old))
	case "SADD", "ZADD":
		*digits = sortedDigits(old + args[0])
		return strconv.Itoa(len(*digits) - len(old))
	case "SREM", "SMOVE":
		member := args[len(args)-1]
		if !strings.Contains(old, member) {
			return "0"
		}
		*digits = strings.Replace(old, member, "", 1)
		if name == "SMOVE" {
			*w.at(args[0]) = sortedDigits(*w.at(args[0]) + member)
		}
		return "1"
	case "SUNION":
		return "{" + quoteDigits(sortedDigits(old+*w.at(args[0]))) + "}"
	case "SUNIONSTORE":
		*digits = sortedDigits(*w.at(args[0]) + *w.at(args[1]))
		return strconv.Itoa(len(*digits))
	}
	panic("the model lacks " + name)
}

// popFirst answers a pop from the first key that is not empty, or returns "".
func (w *world) popFirst(keys []string, scored bool) string {
	for _, key := range keys {
		switch digit := popDigit(w.at(key)); {
		case digit == "":
		case scored:
			return fmt.Sprintf("[%q %q %s]", key, digit, digit)
		default:
			return fmt.Sprintf("[%q %q]", key, digit)
		}
	}
	return ""
}

// move answers a move between lists, or returns "".
func (w *world) move(from, to string) string {
	digit := popDigit(w.at(from))
	*w.at(to) += digit
	return quoteIfAny(digit)
}

func popDigit(digits *string) (first string) {
	n := min(1, len(*digits))
	first, *digits = (*digits)[:n], (*digits)[n:]
	return first
}

func sortedDigits(digits string) string {
	return string(slices.Compact(slices.Sorted(slices.Values([]byte(digits)))))
}

func quoteIfAny(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Quote(text)
}

func quoteDigits(digits string) string {
	return strings.Trim(fmt.Sprintf("%q", strings.Split(digits, "")), "[]")
}

// An action is one call, or several in a transaction.
type action struct {
	calls     []kvtest.Call
	atomic    bool
	abandoned bool
}

var worldModel = porcupine.Model{
	Init: func() any { return world{} },
	Step: func(state, input, output any) (bool, any) {
		w, a := state.(world), input.(action)
		for i, answer := range output.([]string) {
			if w.apply(a.calls[i].String(), a.atomic) != answer {
				return false, state
			}
		}
		if a.abandoned {
			return true, state
		}
		return true, w
	},
}

// drawAction draws from any of the given workloads.
func drawAction(t *testing.T, r *rand.Rand, from []workload) action {
	a, calls := action{atomic: r.IntN(4) == 0}, 1
	if a.atomic {
		a.abandoned, calls = r.IntN(3) == 0, 2+r.IntN(2)
	}
	for len(a.calls) < calls {
		w := from[r.IntN(len(from))]
		lines := slices.Concat(w.lines, w.lines, anyKindLines)
		line := strings.ReplaceAll(lines[r.IntN(len(lines))], " V", " "+strconv.Itoa(1+r.IntN(5)))
		for strings.Contains(line, " K") {
			line = strings.Replace(line, " K", " "+string(w.keys[r.IntN(2)]), 1)
		}
		if call := mustParse(t, line); !a.atomic || !call.Is(kvtest.WholeStore) {
			a.calls = append(a.calls, call)
		}
	}
	return a
}

func mustParse(t *testing.T, line string) kvtest.Call {
	call, err := kvtest.Parse(line)
	require.NoError(t, err)
	return call
}

// perform returns the answer to each of the action's calls.
func (a action) perform(t *testing.T, s *kv.Store) (answers []string) {
	if !a.atomic {
		answer, _ := a.calls[0].Do(s)
		return []string{answer}
	}
	var keys []string
	for _, call := range a.calls {
		keys = append(keys, call.Keys...)
	}
	var outcome error
	if a.abandoned {
		outcome = errAbandon
	}
	assert.ErrorIs(t, s.Atomic(keys, func(tx kv.Commands) error {
		for _, call := range a.calls {
			answer, _ := call.Do(tx)
			answers = append(answers, answer)
			runtime.Gosched() // so that others meet the held keys
		}
		return outcome
	}), outcome)
	return answers
}

// recordHistory runs a script for each client, all at once.
func recordHistory(t *testing.T, s *kv.Store, scripts [][]action) []porcupine.Operation {
	var (
		wg        sync.WaitGroup
		ticks     atomic.Int64
		histories = make([][]porcupine.Operation, len(scripts))
	)
	for client, script := range scripts {
		wg.Go(func() {
			for _, a := range script {
				op := porcupine.Operation{ClientId: client, Input: a, Call: ticks.Add(1)}
				op.Output = a.perform(t, s)
				op.Return = ticks.Add(1)
				histories[client] = append(histories[client], op)
				runtime.Gosched()
			}
		})
	}
	wg.Wait()
	return slices.Concat(histories...)
}

func describeHistory(history []porcupine.Operation) string {
	slices.SortFunc(history, func(a, b porcupine.Operation) int { return cmp.Compare(a.Call, b.Call) })
	var text strings.Builder
	for _, op := range history {
		a := op.Input.(action)
		fmt.Fprintf(&text, "%d-%d client %d: %q atomic=%t abandoned=%t -> %s\n",
			op.Call, op.Return, op.ClientId, a.calls, a.atomic, a.abandoned, op.Output)
	}
	return text.String()
}

func TestHistoriesAreLinearizable(t *testing.T) {
	const histories, clients, actions = 200, 5, 30
	for seed := range uint64(histories) {
		r := rand.New(rand.NewPCG(seed, 0))
		from := []workload{workloads[r.IntN(len(workloads))], workloads[r.IntN(len(workloads))]}
		scripts := make([][]action, clients)
		for i := range clients * actions {
			scripts[i%clients] = append(scripts[i%clients], drawAction(t, r, from))
		}
		synctest.Test(t, func(t *testing.T) {
			if history := recordHistory(t, storeFor(t), scripts); !porcupine.CheckOperations(worldModel, history) {
				t.Fatalf("seed %d is not linearizable:\n%s", seed, describeHistory(history))
			}
		})
	}
}

func TestModelRefusesATornRead(t *testing.T) {
	linearizable := func(read string) bool {
		return porcupine.CheckOperations(worldModel, []porcupine.Operation{
			{Input: action{calls: []kvtest.Call{mustParse(t, "MSET a 1 b 1")}}, Output: []string{"OK"}, Call: 1, Return: 4},
			{Input: action{calls: []kvtest.Call{mustParse(t, "MGET a b")}}, Output: []string{read}, Call: 2, Return: 3},
		})
	}
	assert.True(t, linearizable(`[nil nil]`))
	assert.True(t, linearizable(`["1" "1"]`))
	assert.False(t, linearizable(`["1" nil]`))
}
