package zset

import (
	"cmp"
	"slices"
)

// The order is kept in a B+tree with these invariants:
//
//   - Entries lie in the leaves, sorted by score and then member, and all leaves
//     are at one depth.
//   - An inner node with n children holds n-1 separators. Separator i is above
//     everything under child i, and at or below everything under child i+1.
//   - Each child is stored with the number of entries beneath it, which is what
//     makes rank and paging O(log n).
//   - A node has at most maxWidth entries or children. Unless it is the root it
//     has at least minWidth, and an inner root has at least two.
const (
	maxWidth = 64
	minWidth = maxWidth / 4
)

// A node is a leaf if it has no children. Scores have an array of their own, so
// that a search reads members only to break ties.
type node[M cmp.Ordered] struct {
	scores   []sortable
	members  []M
	children []child[M]
}

type child[M cmp.Ordered] struct {
	*node[M]
	count int
}

// newNode returns a node that never has to grow. Only a root leaf starts
// smaller.
func newNode[M cmp.Ordered](inner bool) *node[M] {
	all := new(struct { // side by side, so that a search misses the cache less
		node    node[M]
		scores  [maxWidth]sortable
		members [maxWidth]M
	})
	n := &all.node
	n.scores, n.members = all.scores[:0], all.members[:0]
	if inner {
		n.children = make([]child[M], 0, maxWidth)
	}
	return n
}

func (n *node[M]) leaf() bool { return len(n.children) == 0 }

func (n *node[M]) width() int { return max(len(n.scores), len(n.children)) }

// count returns the number of entries beneath n.
func (n *node[M]) count() int {
	if n.leaf() {
		return len(n.scores)
	}
	return n.countBefore(len(n.children))
}

func (n *node[M]) countBefore(i int) int {
	sum := 0
	for _, c := range n.children[:i] {
		sum += c.count
	}
	return sum
}

// search returns how many of n's entries or separators are at or below the
// given entry. In an inner node that is the child under which it belongs.
func (n *node[M]) search(score sortable, member M) int {
	lo := countBelow(n.scores, score)
	if lo == len(n.scores) || n.scores[lo] != score {
		return lo
	}
	hi := lo + 1
	if hi < len(n.scores) && n.scores[hi] == score {
		hi = countBelow(n.scores, score+1)
	}
	for lo < hi {
		if mid := (lo + hi) / 2; n.members[mid] <= member {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// locate returns the index in leaf n of an entry that is known to be there.
// Unlike search it compares no member unless scores tie.
func (n *node[M]) locate(score sortable, member M) int {
	if i := countBelow(n.scores, score); i+1 == len(n.scores) || n.scores[i+1] != score {
		return i
	}
	return n.search(score, member) - 1
}

// insert adds an entry that is not yet beneath n, which must not be full.
func (n *node[M]) insert(score sortable, member M) {
	i := n.search(score, member)
	for !n.leaf() {
		if n.children[i].width() == maxWidth {
			n.split(i, score, member)
			i = n.search(score, member)
		}
		n.children[i].count++
		n = n.children[i].node
		i = n.search(score, member)
	}
	n.insertKey(i, score, member)
}

// remove takes out an entry that is beneath n. It may leave n too narrow.
func (n *node[M]) remove(score sortable, member M) {
	if n.leaf() {
		n.deleteKey(n.locate(score, member))
		return
	}
	i := n.search(score, member)
	c := &n.children[i]
	c.count--
	c.remove(score, member)
	if c.width() < minWidth {
		n.rebalance(max(i-1, 0))
	}
}

// slide changes the score of an entry beneath n if it then stays in its leaf, and
// reports whether it did. That takes one descent and moves only the entries passed.
func (n *node[M]) slide(was, now sortable, member M) bool {
	for !n.leaf() {
		i := n.search(was, member)
		if i > 0 && now <= n.scores[i-1] || i < len(n.scores) && now >= n.scores[i] {
			return false
		}
		n = n.children[i].node
	}
	from, to := n.locate(was, member), n.search(now, member)
	if to > from {
		to--
		copy(n.scores[from:to], n.scores[from+1:])
		copy(n.members[from:to], n.members[from+1:])
	} else {
		copy(n.scores[to+1:], n.scores[to:from])
		copy(n.members[to+1:], n.members[to:from])
	}
	n.scores[to], n.members[to] = now, member
	return true
}

func (n *node[M]) insertKey(i int, score sortable, member M) {
	n.scores, n.members = append(n.scores, 0), append(n.members, member)
	copy(n.scores[i+1:], n.scores[i:])
	copy(n.members[i+1:], n.members[i:])
	n.scores[i], n.members[i] = score, member
}

func (n *node[M]) deleteKey(i int) {
	n.scores, n.members = slices.Delete(n.scores, i, i+1), slices.Delete(n.members, i, i+1)
}

// split cuts the full child i in two, ahead of the given entry's arrival. An
// entry that goes to one end suggests rising or falling scores, so the side that
// will see no more of them is left the fuller.
func (n *node[M]) split(i int, score sortable, member M) {
	left := n.children[i].node
	keep := maxWidth / 2
	switch left.search(score, member) {
	case 0:
		keep = minWidth
	case len(left.scores):
		keep = maxWidth - minWidth
	}
	n.children = slices.Insert(n.children, i+1, child[M]{node: newNode[M](!left.leaf())})
	n.insertKey(i, score, member) // divide sets the real separator
	n.divide(i, keep)
}

// rebalance mends children i and i+1, one of which is too narrow.
func (n *node[M]) rebalance(i int) {
	total := n.children[i].width() + n.children[i+1].width()
	if total > maxWidth-minWidth {
		n.divide(i, total/2)
		return
	}
	n.divide(i, total)
	n.children = slices.Delete(n.children, i+1, i+2)
	n.deleteKey(i)
}

// divide shifts entries or children between children i and i+1 until the left
// one has keep of them, and mends the separator and counts.
func (n *node[M]) divide(i, keep int) {
	left, right := &n.children[i], &n.children[i+1]
	inner := !left.leaf()
	if inner && !right.leaf() {
		right.insertKey(0, n.scores[i], n.members[i]) // lend it a key for its first child
	}
	keys := keep
	if inner {
		keys--
		shift(&left.children, &right.children, keep)
	}
	shift(&left.scores, &right.scores, keys)
	shift(&left.members, &right.members, keys)
	if len(right.scores) > 0 {
		n.scores[i], n.members[i] = right.scores[0], right.members[0]
		if inner {
			right.deleteKey(0)
		}
	}
	left.count, right.count = left.node.count(), right.node.count()
}

// shift moves elements across the boundary of two slices until left has keep.
func shift[T any](left, right *[]T, keep int) {
	if more := keep - len(*left); more > 0 {
		*left = append(*left, (*right)[:more]...)
		*right = slices.Delete(*right, 0, more)
		return
	}
	*right = slices.Insert(*right, 0, (*left)[keep:]...)
	*left = slices.Delete(*left, keep, len(*left))
}

// rank returns the number of entries before one that is beneath n.
func (n *node[M]) rank(score sortable, member M) int {
	rank := 0
	for !n.leaf() {
		i := n.search(score, member)
		rank += n.countBefore(i)
		n = n.children[i].node
	}
	return rank + n.locate(score, member)
}

// cut returns the number of entries before some point in the order. before
// tells how many of a node's own entries or separators are.
func (n *node[M]) cut(before func(*node[M]) int) int {
	rank := 0
	for !n.leaf() {
		i := before(n)
		rank += n.countBefore(i)
		n = n.children[i].node
	}
	return rank + before(n)
}

// seek returns the leaf that holds the entry of the given rank, and its index.
func (n *node[M]) seek(rank int) (*node[M], int) {
	for !n.leaf() {
		i := 0
		for ; rank >= n.children[i].count; i++ {
			rank -= n.children[i].count
		}
		n = n.children[i].node
	}
	return n, rank
}

func (n *node[M]) entry(i int) Entry[M] { return Entry[M]{n.members[i], n.scores[i].float()} }

// copyFrom makes the empty node n a deep copy of src.
func (n *node[M]) copyFrom(src *node[M]) {
	n.scores, n.members = append(n.scores, src.scores...), append(n.members, src.members...)
	for _, c := range src.children {
		twin := newNode[M](!c.leaf())
		twin.copyFrom(c.node)
		n.children = append(n.children, child[M]{twin, c.count})
	}
}
