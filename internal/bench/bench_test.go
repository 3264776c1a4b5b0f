package main

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tiny(rows, contenders string) config {
	return config{
		rows:       *regexp.MustCompile(rows),
		contenders: *regexp.MustCompile(contenders),
		rounds:     2,
		sampleTime: time.Millisecond,
		maxSize:    51,
	}
}

func TestEveryRowGetsRightAnswers(t *testing.T) {
	for _, s := range suites {
		t.Run(s.name, func(t *testing.T) {
			b := &bench{config: tiny("", ""), suite: s.name}
			s.run(b)
			if errors.Is(b.err, exec.ErrNotFound) {
				t.Skip(b.err)
			}
			require.NoError(t, b.err)
			require.NotEmpty(t, b.results)
			for _, r := range b.results {
				assert.NotEmpty(t, r.contenders, r.name)
				assert.True(t, s.solo || slices.Contains(r.contenders, quintet) && slices.ContainsFunc(r.contenders, isPeer), "%s lacks Quintet or a peer", r.name)
			}
		})
	}
}

func TestFaultyContenderEndsTheRun(t *testing.T) {
	right, wrong := each(func(string, int) bool { return true }), each(func(string, int) bool { return false })
	for want, faulty := range map[string]store{
		"fill: wrong answer":   {fill: wrong},
		"fill: 4 of 5 entries": {fill: right, count: func() int { return 4 }},
		"get: wrong answer":    {fill: right, loops: map[string]loop{"get": spread(2, wrong)}},
	} {
		closed := 0
		faulty.close = func() { closed++ }
		_, err := measure(suite{run: func(b *bench) {
			b.compare(workload{
				entries:    keyspace{5, keyWidth},
				rows:       shuffledRows("get"),
				contenders: []contender{{"faulty", func() store { return faulty }}},
			})
		}}, tiny("", ""))
		assert.ErrorContains(t, err, want)
		assert.Equal(t, 1, closed, want)
	}
}

func TestFiltersSelectRowsAndContenders(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out, tiny("^zset/page", "btree")))
	assert.Regexp(t, `\| row +\| map\+btree \| ratio \| verdict \|\n.*\n\| page/51 .*\n$`, out.String())

	assert.ErrorContains(t, run(&out, tiny("^zset/page", "otter")), "nothing matches")
}

func TestReportJudgesRoundByRoundAgainstTheBestPeer(t *testing.T) {
	rowOf := func(name string, ours ...float64) *result {
		return &result{
			name:       name,
			contenders: []string{quintet, "a", "b", floor},
			samples:    map[string][]float64{quintet: ours, "a": {90, 90, 90}, "b": {80, 40, 32}, floor: {1}},
		}
	}
	weighed := rowOf("size", 100, 100, 100)
	weighed.budget = &budget{must: 120, goal: 78}

	var out strings.Builder
	s := suite{name: "demo", about: "About.", must: target{mean: 1.4, row: 0.8}, goal: target{mean: 2, row: 1}}
	printSuite(&out, s, []*result{rowOf("get", 900, 5, 4), rowOf("set", 160, 80, 100), weighed})
	assert.Equal(t, `
## demo

About.

| row  | quintet |    a |    b | xsync (floor) | ratio |                        verdict |
| ---- | ------: | ---: | ---: | ------------: | ----: | -----------------------------: |
| get  |     5.0 | 90.0 | 40.0 |           1.0 |  8.00 |                     meets goal |
| set  |   100.0 | 90.0 | 40.0 |           1.0 |  0.50 |                **misses must** |
| size |   100.0 | 90.0 | 40.0 |           1.0 |  0.40 | meets must (must 120, goal 78) |

Geometric mean 2.00; worst row 0.50 (set). Must: mean 1.4, no row under 0.8. Goal: mean 2, no row under 1. Verdict: **misses must**.
`, out.String())
}
