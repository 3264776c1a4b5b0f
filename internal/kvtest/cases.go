package kvtest

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
)

//go:embed testdata/cases/*.txt
var caseFiles embed.FS

// recordedAnswers is how many answers the case files hold.
const recordedAnswers = 1901

// A recordedCase is a script to run on an empty store.
type recordedCase struct {
	name  string
	steps []step
}

// A step is a pause, or a call with the answer that Redis gave.
type step struct {
	where    string // file and line
	pause    time.Duration
	call     Call
	recorded string
}

// RunCases checks every answer recorded from Redis, and the wording of every error.
func RunCases(t *testing.T, b Backend) {
	files, err := fs.Glob(caseFiles, "testdata/cases/*.txt")
	require.NoError(t, err)
	answers := 0
	for _, file := range files {
		for _, rc := range readCases(t, file) {
			for _, s := range rc.steps {
				if s.pause == 0 {
					answers++
				}
			}
			b.Run(t, rc.name, func(t *testing.T, c kv.Commands) { b.replay(t, c, rc.steps) })
		}
	}
	assert.Equal(t, recordedAnswers, answers)
}

func readCases(t *testing.T, file string) []recordedCase {
	text, err := caseFiles.ReadFile(file)
	require.NoError(t, err)
	file = path.Base(file)

	var cases []recordedCase
	lines := strings.Split(string(text), "\n")
	for i := 0; i < len(lines); i++ {
		s := step{where: file + ":" + strconv.Itoa(i+1)}
		switch verb, rest, _ := strings.Cut(lines[i], " "); verb {
		case "":
			continue
		case "==":
			cases = append(cases, recordedCase{name: strings.TrimSuffix(file, ".txt") + "/" + rest})
			continue
		case "sleep":
			s.pause, err = time.ParseDuration(rest)
		case ">":
			s.call, err = Parse(rest)
			i++
			s.recorded = lines[i]
		default:
			err = errors.New("not a name, a pause or a command")
		}
		require.NoError(t, err, s.where)
		last := &cases[len(cases)-1]
		last.steps = append(last.steps, s)
	}
	return cases
}

func (b Backend) replay(t *testing.T, c kv.Commands, steps []step) {
	for _, s := range steps {
		if s.pause > 0 {
			time.Sleep(s.pause)
			continue
		}
		if b.Reopen != nil {
			c = b.Reopen(t, c)
		}
		got, err := b.do(t, c, s.call)
		if want := s.want(); !agree(s.call, got, want) {
			t.Errorf("%s: %s\n got: %s (error: %v)\nwant: %s", s.where, s.call, got, err, want)
		}
		if !wellWorded(s.call, err) {
			t.Errorf("%s: %s: error %q must be a bare ErrNotFound, or name the key", s.where, s.call, err)
		}
	}
}

// do makes a recorded call. Its transaction, if it has one, commits even after
// an error, which must have changed nothing.
func (b Backend) do(t *testing.T, c kv.Commands, call Call) (answer string, err error) {
	if call.Is(Blocks | WholeStore) {
		return call.Do(c)
	}
	b.within(t, c, append([]string{"bystander"}, call.Keys...), func(c kv.Commands) { answer, err = call.Do(c) })
	return answer, err
}

const notFound = "error ErrNotFound"

// translations holds, by method, the answers that Redis and package kv give differently.
var translations = map[string]map[string]string{
	"Type":          {`"none"`: notFound},
	"TTL":           {"-2": notFound},
	"ExpireTime":    {"-2": notFound},
	"SetNX":         {"OK": "1", "nil": "0"},
	"SetXX":         {"OK": "1", "nil": "0"},
	"GetSet":        {"nil": "nil"},
	"LPopN":         {"nil": "[]"},
	"RPopN":         {"nil": "[]"},
	"LInsertBefore": {"0": notFound, "-1": notFound},
	"LInsertAfter":  {"0": notFound, "-1": notFound},
}

// want returns the recorded answer as package kv gives it.
func (s step) want() string {
	switch translated, ok := translations[s.call.Method][s.recorded]; {
	case ok:
		return translated
	case s.recorded != "nil":
		return s.recorded
	case s.call.Is(Blocks):
		return "error DeadlineExceeded"
	default:
		return notFound
	}
}

// agree reports whether an answer matches a recorded one, in which floats are
// quoted and ranges by member have no scores.
func agree(call Call, got, want string) bool {
	gotBracket, gotWords := elements(got)
	wantBracket, wantWords := elements(want)
	if call.Is(ByMember) && gotBracket == "[" {
		gotWords = slices.DeleteFunc(gotWords, func(word string) bool { return word[0] != '"' })
	}
	return gotBracket == wantBracket && slices.EqualFunc(gotWords, wantWords, sameWord)
}

// elements returns the opening bracket of an answer, if it has one, and its words.
func elements(answer string) (bracket string, words []string) {
	if answer[0] == '[' || answer[0] == '{' {
		return answer[:1], split(answer[1 : len(answer)-1])
	}
	return "", split(answer)
}

func sameWord(got, want string) bool {
	if got == want || want[0] != '"' {
		return got == want
	}
	x, errGot := strconv.ParseFloat(got, 64)
	y, errWant := strconv.ParseFloat(unquote(want), 64)
	return errGot == nil && errWant == nil && x == y
}

// wellWorded reports whether err is a bare ErrNotFound or names one of the
// call's keys, where it has any. A time-out is the context's to word.
func wellWorded(call Call, err error) bool {
	switch {
	case errors.Is(err, kv.ErrNotFound):
		return err == kv.ErrNotFound //nolint:errorlint // it must not be wrapped
	case err == nil, errors.Is(err, context.DeadlineExceeded), len(call.Keys) == 0:
		return true
	}
	return slices.ContainsFunc(call.Keys, func(key string) bool {
		return strings.Contains(err.Error(), strconv.Quote(key))
	})
}
