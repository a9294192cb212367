package ir

import "slices"

// Predecessors returns each block's predecessors, once for each edge, in the order of the text.
func (f *Function) Predecessors() map[*Block][]*Block {
	preds := make(map[*Block][]*Block, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, next := range b.Successors() {
			preds[next] = append(preds[next], b)
		}
	}
	return preds
}

// ReversePostOrder returns the reachable blocks in the order of LLVM's ReversePostOrderTraversal.
func (f *Function) ReversePostOrder() []*Block {
	if len(f.Blocks) == 0 {
		return nil
	}
	var order []*Block
	depthFirst(f.Blocks[0], (*Block).Successors, func(_, _ *Block) {}, func(b *Block) { order = append(order, b) })
	slices.Reverse(order)
	return order
}

// depthFirst visits each block once. It keeps its own stack, as a path can be very long.
func depthFirst(root *Block, next func(*Block) []*Block, enter func(b, parent *Block), leave func(*Block)) {
	type frame struct {
		block *Block
		todo  []*Block
	}
	seen := map[*Block]bool{root: true}
	enter(root, nil)
	for stack := []frame{{root, next(root)}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.todo) == 0 {
			leave(top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		b := top.todo[0]
		top.todo = top.todo[1:]
		if !seen[b] {
			seen[b] = true
			enter(b, top.block)
			stack = append(stack, frame{b, next(b)})
		}
	}
}

// DomTree is the dominator tree of a function as it stood when the tree was built.
type DomTree struct {
	preds map[*Block][]*Block
	nodes map[*Block]*domNode
	// postOrder lists the reachable blocks, each after those that it dominates.
	postOrder []*Block
}

type domNode struct {
	block    *Block
	children []*Block
	// enter and leave bracket the times of the node's subtree.
	enter, leave int

	// The rest is the working state of Lengauer and Tarjan's algorithm.
	semi                         int
	parent, ancestor, best, idom *domNode
	bucket                       []*domNode
}

// NewDomTree builds the dominator tree of a function.
func NewDomTree(f *Function) *DomTree {
	t := &DomTree{preds: f.Predecessors(), nodes: make(map[*Block]*domNode, len(f.Blocks))}
	if len(f.Blocks) == 0 {
		return t
	}
	var order []*domNode
	depthFirst(f.Blocks[0], (*Block).Successors, func(b, parent *Block) {
		n := &domNode{block: b, semi: len(order), parent: t.nodes[parent]}
		n.best = n
		t.nodes[b] = n
		order = append(order, n)
	}, func(*Block) {})
	t.findImmediateDominators(order)

	clock := 0
	depthFirst(f.Blocks[0], func(b *Block) []*Block { return t.nodes[b].children }, func(b, _ *Block) {
		clock++
		t.nodes[b].enter = clock
	}, func(b *Block) {
		t.nodes[b].leave = clock
		t.postOrder = append(t.postOrder, b)
	})
	return t
}

func (t *DomTree) findImmediateDominators(order []*domNode) {
	for _, n := range slices.Backward(order[1:]) {
		for _, pred := range t.preds[n.block] {
			if p := t.nodes[pred]; p != nil {
				n.semi = min(n.semi, p.lowestAncestor().semi)
			}
		}
		order[n.semi].bucket = append(order[n.semi].bucket, n)
		n.ancestor = n.parent
		for _, waiting := range n.parent.bucket {
			waiting.idom = n.parent
			if lowest := waiting.lowestAncestor(); lowest.semi < waiting.semi {
				waiting.idom = lowest
			}
		}
		n.parent.bucket = nil
	}
	for _, n := range order[1:] {
		if n.idom != order[n.semi] {
			n.idom = n.idom.idom
		}
		n.idom.children = append(n.idom.children, n.block)
	}
}

// lowestAncestor returns the linked ancestor with the least semidominator, compressing the path.
func (n *domNode) lowestAncestor() *domNode {
	if a := n.ancestor; a != nil && a.ancestor != nil {
		if best := a.lowestAncestor(); best.semi < n.best.semi {
			n.best = best
		}
		n.ancestor = a.ancestor
	}
	return n.best
}

// Reachable reports whether a path leads from the entry to b.
func (t *DomTree) Reachable(b *Block) bool { return t.nodes[b] != nil }

// Dominates reports whether every path from the entry to b passes a.
// A block dominates itself, and every block dominates an unreachable one.
func (t *DomTree) Dominates(a, b *Block) bool {
	x, y := t.nodes[a], t.nodes[b]
	return y == nil || x != nil && x.enter <= y.enter && y.enter <= x.leave
}
