package kv_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/kvtest"
	"github.com/quintet/quintet/kv"
)

// version1Script is what wrote testdata/v1, which must never change: a line each for the snapshot,
// the sealed log and the log in use. It makes every kind of change but a flush, which is in
// testdata/v1-flush.
var version1Script = []string{
	`SET string "caf\u00e9\x00\xff"; SET "" empty; INCRBY counter -7; HSET hash f 1 g 2; RPUSH list a b a c d; ` +
		`SADD set x y; ZADD zset 1.5 m -inf n 3 o; PEXPIREAT hash 7258118400123; PEXPIREAT set 253402300799000`,
	`SETRANGE string 9 end; HSET hash h 3; HDEL hash f; SADD set z; SREM set x; ZINCRBY zset 1 m; ZREM zset o`,
	`LPUSH list e; RPOP list; LSET list -1 f; LINSERT list BEFORE b g; LREM list 0 a; SET gone 1; DEL gone; ` +
		`PEXPIREAT list 7258118400000; PERSIST list; RENAME counter renamed`,
}

const flushScript = `SET before 1; FLUSHDB; SET after 2`

func runLines(t *testing.T, s *kv.Store, script string) {
	for line := range strings.SplitSeq(script, "; ") {
		require.NoError(t, failure(mustParse(t, line).Do(s)), line)
	}
}

func TestFormatVersion1Opens(t *testing.T) {
	for name, script := range map[string]string{"v1": strings.Join(version1Script, "; "), "v1-flush": flushScript} {
		want, dir := storeFor(t), t.TempDir()
		runLines(t, want, script)
		require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/"+name)))
		assert.Equal(t, kvtest.Dump(t, want), kvtest.Dump(t, openReal(t, dir)), name)
	}
}
