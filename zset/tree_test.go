package zset

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/quintet/quintet/internal/modeltest"
)

// checkTree returns the first broken invariant of the tree of z.
func checkTree(z *ZSet[member]) error {
	c := treeChecker{z: z}
	count, err := c.check(&z.root, height(&z.root))
	if err == nil && count != z.Len() {
		return fmt.Errorf("%d entries for %d members", count, z.Len())
	}
	return err
}

// A treeChecker visits entries and separators from left to right.
type treeChecker struct {
	z                   *ZSet[member]
	last                entry
	started, lastInLeaf bool
}

// check returns the number of entries beneath n, which should have the given
// height.
func (c *treeChecker) check(n *node[member], height int) (count int, err error) {
	narrow := n != &c.z.root && n.width() < minWidth || len(n.children) == 1
	switch {
	case n.leaf() != (height == 1):
		return 0, errors.New("the leaves are not at one depth")
	case narrow || n.width() > maxWidth:
		return 0, fmt.Errorf("a node is %d wide", n.width())
	case len(n.members) != len(n.scores) || !n.leaf() && len(n.scores) != len(n.children)-1:
		return 0, fmt.Errorf("a node has %d scores, %d members and %d children", len(n.scores), len(n.members), len(n.children))
	case !tidy(n.members) || !tidy(n.children) || cap(n.scores) > 2*maxWidth:
		return 0, errors.New("a node has too much room, or a vacated place that was not cleared")
	}
	for i := range n.width() {
		if n.leaf() {
			count++
		} else {
			beneath, err := c.check(n.children[i].node, height-1)
			if err != nil {
				return 0, err
			}
			if beneath != n.children[i].count {
				return 0, fmt.Errorf("a child with %d entries counts %d", beneath, n.children[i].count)
			}
			count += beneath
		}
		if i < len(n.scores) {
			if err := c.visit(n.entry(i), n.leaf()); err != nil {
				return 0, err
			}
		}
	}
	return count, nil
}

func (c *treeChecker) visit(e entry, inLeaf bool) error {
	if c.started {
		// Only a separator may equal what follows it.
		if order := compare(c.last, e); order > 0 || order == 0 && c.lastInLeaf {
			return fmt.Errorf("%v comes before %v", c.last, e)
		}
	}
	if inLeaf {
		if score, ok := c.z.Score(e.Member); !ok || score != e.Score {
			return fmt.Errorf("%v is in the tree but not in the table", e)
		}
	}
	c.last, c.lastInLeaf, c.started = e, inLeaf, true
	return nil
}

// tidy reports whether the spare capacity of s is bounded and zero.
func tidy[T comparable](s []T) bool {
	var zero T
	return cap(s) <= 2*maxWidth && !slices.ContainsFunc(s[len(s):cap(s)], func(v T) bool { return v != zero })
}

func height(n *node[member]) int {
	if n.leaf() {
		return 1
	}
	return 1 + height(n.children[0].node)
}

// A rootShape is enough of a tree to tell what a change did just below its root.
type rootShape struct {
	len, height int
	separators  []member
}

func shapeOf(z *ZSet[member]) rootShape {
	s := rootShape{len: z.Len(), height: height(&z.root)}
	if s.height > 1 {
		s.separators = slices.Clone(z.root.members)
	}
	return s
}

// event names what happened between two shapes, or returns "".
func event(from, to rootShape) string {
	children := "leaves"
	if from.height > 2 {
		children = "inner nodes"
	}
	switch {
	case from.height != to.height:
		return fmt.Sprintf("height %d to %d", from.height, to.height)
	case len(to.separators) > len(from.separators):
		return children + " split"
	case len(to.separators) < len(from.separators):
		return children + " merged"
	case to.len < from.len && !slices.Equal(from.separators, to.separators):
		return children + " evened out"
	}
	return ""
}

func TestTreeThresholds(t *testing.T) {
	modeltest.SkipUnderRace(t)
	counter := func(step float64) func(*rand.Rand) float64 {
		score := 0.0
		return func(*rand.Rand) float64 {
			score += step
			return score
		}
	}
	lowest := func(z *ZSet[member]) []entry { return z.Range(0, 0) }
	highest := func(z *ZSet[member]) []entry { return z.RevRange(0, 0) }

	for name, c := range map[string]struct {
		score func(*rand.Rand) float64
		drain func(*ZSet[member]) []entry // half of the deletions take this entry
	}{
		"random":   {(*rand.Rand).NormFloat64, lowest},
		"all tied": {func(*rand.Rand) float64 { return 7 }, highest},
		"edges":    {func(r *rand.Rand) float64 { return modeltest.Pick(r, edgeScores) }, lowest},
		"rising":   {counter(+1), highest},
		"falling":  {counter(-1), lowest},
	} {
		t.Run(name, func(t *testing.T) {
			m, r := suite(c.score).Mirror(t), modeltest.Rand()
			z := m.Table.(subject).ZSet
			events := map[string]bool{}
			before := shapeOf(z)
			for grow := range modeltest.Walk(r, m.Len, 2*maxWidth*maxWidth, 0) {
				if !grow && m.Len() > 0 && r.IntN(2) == 0 {
					m.Delete(c.drain(z)[0].Member)
				} else {
					m.Step(grow)
				}
				after := shapeOf(z)
				if e := event(before, after); e != "" {
					events[e] = true
					modeltest.Equal(t, nil, checkTree(z), e)
				}
				before = after
			}
			assert.ElementsMatch(t, []string{
				"height 1 to 2", "height 2 to 3", "height 3 to 2", "height 2 to 1",
				"leaves split", "leaves merged", "leaves evened out",
				"inner nodes split", "inner nodes merged", "inner nodes evened out",
			}, slices.Collect(maps.Keys(events)))
		})
	}
}
