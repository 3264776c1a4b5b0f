package kvtest

import (
	"math"
	"testing"

	"github.com/quintet/quintet/kv"
)

func testNaNIsRefused(t *testing.T, c kv.Commands) {
	nan, refused := math.NaN(), fails(t, kv.ErrInvalid)

	h := kv.HashOf[float64, float64](c, mainKey)
	refused(h.Set(nan, 1))
	refused(h.SetNX(nan, 1))
	refused(h.MSet(map[float64]float64{1: 1, nan: 1}))
	refused(kv.TallyOf[float64](c, mainKey).IncrBy(nan, 1))
	refused(kv.SetOf[float64](c, mainKey).Add(1, nan))

	z := kv.ZSetOf[float64](c, mainKey)
	for _, pair := range [][2]float64{{1, nan}, {nan, 1}} {
		score, member := pair[0], pair[1]
		refused(z.Add(score, member))
		refused(z.AddIf(kv.NX, score, member))
		refused(z.AddMany(entry(2.0, 2), entry(member, score)))
		refused(z.IncrBy(score, member))
		refused(z.Count(pair[0], pair[1]))
	}
	gives(t, 0)(c.Exists(mainKey))
}

func testNothingGivenIsRefused(t *testing.T, c kv.Commands) {
	refused := fails(t, kv.ErrInvalid)
	refused(kv.MGetOf[job](c))
	refused(kv.HashOf[id, job](c, mainKey).MGet())
	refused(kv.HashOf[id, job](c, mainKey).MSet(nil))
	refused(kv.HashOf[id, job](c, mainKey).Rem())
	refused(kv.ListOf[job](c, mainKey).LPush())
	refused(kv.ListOf[job](c, mainKey).RPush())
	refused(kv.SetOf[job](c, mainKey).Add())
	refused(kv.SetOf[job](c, mainKey).Rem())
	refused(kv.ZSetOf[id](c, mainKey).AddMany())
	refused(kv.ZSetOf[id](c, mainKey).Rem())
	gives(t, 0)(c.Exists(mainKey))
}
