package kv_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/kv"
	"github.com/quintet/quintet/kv/seq"
)

var (
	killCount = flag.Int("kills", 20, "how many times to kill a process that writes to a durable store")
	victimDir = flag.String("victim", "", "be that process, with this directory")
)

const victimWriters = 3

// writeUntilKilled prints a line for each write that has returned. If its parent dies, the broken
// pipe ends it.
func writeUntilKilled(dir string) {
	fmt.Println("opening 0")
	s, ctx := sure(kv.Open(dir)), context.Background()
	for w := range victimWriters {
		go func() {
			ids, name := sure(seq.New(s, "ids", seq.Block(1+w*w))), strconv.Itoa(w)
			for {
				id := sure(ids.Next(ctx))
				fmt.Println("id", id)
				var n int64
				sure(0, s.Atomic([]string{"count" + name, "twin" + name, "jobs"}, func(tx kv.Commands) error {
					n = sure(tx.Incr("count" + name))
					sure(tx.RPush("jobs", strconv.FormatInt(id, 10)))
					return failure(tx.Incr("twin" + name))
				}))
				fmt.Println("count"+name, n)
				_, job, err := s.BLPop(ctx, "jobs")
				fmt.Println("job", sure(job, err))
			}
		}()
	}
	for { // keeps compaction busy
		sure(0, s.Set("ballast", ballast[:100<<10]))
	}
}

// A ledger is what killed processes have acknowledged.
type ledger struct {
	seen   map[string]bool // whole lines
	counts map[string]int64
}

func (l *ledger) enter(t *testing.T, line string) {
	word, number, _ := strings.Cut(line, " ")
	n, err := strconv.ParseInt(number, 10, 64)
	require.NoError(t, err, line)
	if word != "opening" {
		require.False(t, l.seen[line], "%s was acknowledged twice", line)
		l.seen[line], l.counts[word] = true, max(l.counts[word], n)
	}
}

// killAfter starts a writer, and kills it once it has printed so many lines.
func (l *ledger) killAfter(t *testing.T, dir string, lines int) {
	cmd := exec.CommandContext(t.Context(), sure(os.Executable()), "-test.run=^"+t.Name()+"$", "-victim="+dir)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out := bufio.NewScanner(sure(cmd.StdoutPipe()))
	require.NoError(t, cmd.Start())
	for out.Scan() {
		l.enter(t, out.Text())
		if lines--; lines != 0 {
			continue
		}
		if out.Text() != "opening 0" {
			assert.ErrorIs(t, failure(kv.Open(dir)), kv.ErrLocked)
		}
		require.NoError(t, cmd.Process.Kill())
	}
	require.Error(t, cmd.Wait())
	require.Empty(t, stderr.String())
	require.LessOrEqual(t, lines, 0, "the writer ended by itself")
}

func (l *ledger) audit(t *testing.T, dir string) {
	s, err := kv.Open(dir)
	require.NoError(t, err)
	state := dumpAndClose(t, s)
	require.GreaterOrEqual(t, countIn(state, "ids"), l.counts["id"])
	for w := range victimWriters {
		name := strconv.Itoa(w)
		require.GreaterOrEqual(t, countIn(state, "count"+name), l.counts["count"+name])
		require.Equal(t, state["count"+name], state["twin"+name])
	}
	for _, job := range state["jobs"].Sequence {
		require.False(t, l.seen["job "+job], "job %s is back in the queue", job)
	}
}

func TestAKilledWriterLosesNothing(t *testing.T) {
	if *victimDir != "" {
		writeUntilKilled(*victimDir)
	}
	dir, l := t.TempDir(), &ledger{map[string]bool{}, map[string]int64{}}
	for left := *killCount - 1; left >= 0; left-- {
		l.killAfter(t, dir, 1+rand.IntN(1<<rand.IntN(9)))
		if left%2 == 0 { // otherwise the next writer is the one to recover
			l.audit(t, dir)
		}
	}
	t.Logf("%d acknowledged writes, leaving %v", len(l.seen), sure(os.ReadDir(dir)))
}
