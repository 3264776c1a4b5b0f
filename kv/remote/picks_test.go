package remote_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
)

// pick matches an element of an answer: a quoted text, and its score if it has one.
var pick = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?: [^"\]} ]+)?`)

func picksIn(answer string) []string { return pick.FindAllString(answer, -1) }

// pool returns all that a random call may pick.
func (p pair) pool(call kvtest.Call) []string {
	line := "KEYS *"
	if len(call.Keys) > 0 {
		key := call.Keys[0]
		line = map[byte]string{'H': "HKEYS " + key, 'S': "SMEMBERS " + key, 'Z': "ZSCAN " + key + " 0"}[call.Method[0]]
	}
	answer, _ := must(kvtest.Parse(line))(p.T).Do(p.store)
	return picksIn(answer)
}

// checkPicks requires the server to have picked as many as the store, from the same pool.
// After a pop, it leaves the store without the server's picks in place of its own.
func (p pair) checkPicks(call kvtest.Call, pool []string, storeAnswer, serverAnswer string) {
	want, got := picksIn(storeAnswer), picksIn(serverAnswer)
	require.Len(p, got, len(want), call)
	slices.Sort(pool)
	for _, element := range got {
		if _, ok := slices.BinarySearch(pool, element); !ok {
			p.Fatalf("%s: the server picked %s, which the store lacks", call, element)
		}
	}
	if !strings.Contains(call.String(), " -") {
		require.Len(p, slices.Compact(slices.Clone(got)), len(got), "%s repeats an element", call)
	}
	if !call.Is(kvtest.Writes) || len(got) == 0 || len(got) == len(pool) {
		return
	}
	must(p.store.SAdd(call.Keys[0], p.unquoted(want)...))(p.T)
	must(p.store.SRem(call.Keys[0], p.unquoted(got)...))(p.T)
}

func (p pair) unquoted(picks []string) (texts []string) {
	for _, quoted := range picks {
		texts = append(texts, must(strconv.Unquote(quoted))(p.T))
	}
	return texts
}
