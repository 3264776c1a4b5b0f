package kv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/internal/modeltest"
	"github.com/quintet/quintet/kv"
)

// pickers each pick names from a container, and leave it holding the same ones.
var pickers = map[string]struct {
	container
	counts []int
	pick   func(s *kv.Store, count int) []string
}{
	"RandomKey":    {keyContainer, []int{1}, func(s *kv.Store, _ int) []string { return []string{sure(s.RandomKey())} }},
	"SRandMember":  {setContainer, []int{1}, func(s *kv.Store, _ int) []string { return []string{sure(s.SRandMember("k"))} }},
	"SRandMemberN": {setContainer, []int{1, 3, 9, -3}, func(s *kv.Store, n int) []string { return sure(s.SRandMemberN("k", n)) }},
	"HRandField":   {hashContainer, []int{3, -3}, func(s *kv.Store, n int) []string { return sure(s.HRandField("k", n)) }},
	"ZRandMember": {zsetContainer, []int{3, -3}, func(s *kv.Store, n int) (names []string) {
		for _, z := range sure(s.ZRandMember("k", n)) {
			names = append(names, z.Member)
		}
		return names
	}},
	"SPop":  {setContainer, []int{1}, func(s *kv.Store, _ int) []string { return putBack(s, sure(s.SPop("k"))) }},
	"SPopN": {setContainer, []int{2}, func(s *kv.Store, n int) []string { return putBack(s, sure(s.SPopN("k", n))...) }},
}

func putBack(s *kv.Store, members ...string) []string {
	sure(s.SAdd("k", members...))
	return members
}

// tenOfAThousand returns a store in which c has held a thousand names and has ten left.
func tenOfAThousand(t *testing.T, c container) *kv.Store {
	s, names := storeFor(t), numbered(0, 1000)
	c.fill(s, names)
	c.drain(s, shuffledNames(names)[10:])
	return s
}

// Each outcome is the last name of one call and the first of the next, so that picks
// which only take turns fail too.
func TestPicksAreUniformAfterDeletions(t *testing.T) {
	modeltest.SkipUnderRace(t)
	for name, p := range pickers {
		t.Run(name, func(t *testing.T) {
			s := tenOfAThousand(t, p.container)
			for _, count := range p.counts {
				modeltest.Uniform(t, 10*10, func() [2]string {
					first := p.pick(s, count)
					return [2]string{first[len(first)-1], p.pick(s, count)[0]}
				})
			}
		})
	}
}

func TestStoresWithOneHistoryPickDifferently(t *testing.T) {
	for name, p := range pickers {
		var picks [2][]string
		for i := range picks {
			s := tenOfAThousand(t, p.container)
			for range 20 {
				picks[i] = append(picks[i], p.pick(s, p.counts[0])...)
			}
		}
		assert.NotEqual(t, picks[0], picks[1], name)
	}
}
