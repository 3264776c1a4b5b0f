package remote

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/backend"
)

// A script is Lua that stands in for a command that Redis lacks. Lua never rolls back, so each
// does whatever can fail before its first change, and it returns integers as text, since its
// numbers have only 53 bits.
type script struct{ source, hash string }

func newScript(source string) *script { return &script{source, redis.NewScript(source).Hash()} }

// run starts a script that may change something.
func (c *Client) run(name string, s *script, keys ...string) *request {
	r := c.write("EVALSHA").as(name).arg(s.hash).counted(keys)
	r.script = s
	return r
}

// Where a script takes a rule, that is the last of its arguments, as SET spells it.
var (
	// ARGV is NX or not, a value for each key, and a rule.
	msetScript = newScript(`
for _, key in ipairs(KEYS) do
  if ARGV[1] == '1' and redis.call('EXISTS', key) == 1 then return 0 end
end
for i, key in ipairs(KEYS) do redis.call('SET', key, ARGV[i + 1], unpack(ARGV, #KEYS + 2)) end
return 1`)

	// ARGV is a command, its increment, and a rule that sets a deadline.
	incrScript = newScript(`
redis.call(ARGV[1], KEYS[1], ARGV[2])
local sum = redis.call('GET', KEYS[1])
redis.call(ARGV[3] == 'PX' and 'PEXPIRE' or 'PEXPIREAT', KEYS[1], ARGV[4], 'NX')
return sum`)

	// ARGV is the amount. Adding 0 has the server refuse what is not an integer.
	takeScript = newScript(`
local left, n = redis.call('GET', KEYS[1]), ARGV[1]
if left then redis.call('INCRBY', KEYS[1], 0) else left = '0' end
if left:sub(1, 1) == '-' or #left < #n or #left == #n and left < n then return {left, 0} end
redis.call('DECRBY', KEYS[1], n)
return {redis.call('GET', KEYS[1]), 1}`)

	// ARGV is the old value, the new one, and a rule.
	swapScript = newScript(`
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], unpack(ARGV, 2))
return 1`)

	// ARGV is the old value.
	deleteScript = newScript(`
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])`)

	// ARGV is a command that gives a range of members but no scores, and its arguments.
	scoredScript = newScript(`
local entries = {}
for i, member in ipairs(redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))) do
  entries[2 * i - 1], entries[2 * i] = member, redis.call('ZSCORE', KEYS[1], member)
end
return entries`)
)

func init() {
	backend.EvalOf = func(on any, name, source string) backend.Eval {
		c, ok := on.(*Client)
		if !ok {
			return nil
		}
		s := newScript(source)
		return func(ctx context.Context, key string, args ...string) ([]int64, error) {
			return (&Client{c.link, ctx}).run(name, s, key).each(args).integers()
		}
	}
}

func (r *request) integers() ([]int64, error) { return send(r, redis.NewIntSliceCmd) }

// number spells a float with the fewest digits that read back the same.
func number(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) }
