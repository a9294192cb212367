package ir

import "slices"

// Loop is a natural loop.
type Loop struct {
	Header *Block
	// Parent is the next enclosing loop, or nil.
	Parent *Loop

	forest *Loops
	// top is some enclosing loop: a short cut to the outermost while the forest is built.
	top *Loop
}

// Loops holds the natural loops of a function as it stood when they were found.
type Loops struct{ innermost map[*Block]*Loop }

// FindLoops finds the natural loops of a function.
func FindLoops(f *Function) *Loops {
	dom := NewDomTree(f)
	loops := &Loops{innermost: map[*Block]*Loop{}}
	for _, header := range dom.postOrder {
		latches := slices.DeleteFunc(slices.Clone(dom.preds[header]), func(pred *Block) bool {
			return !dom.Reachable(pred) || !dom.Dominates(header, pred)
		})
		if len(latches) > 0 {
			loops.collect(dom, &Loop{Header: header, forest: loops}, latches)
		}
	}
	return loops
}

// collect walks back from the latches, claiming free blocks and adopting inner loops.
func (ls *Loops) collect(dom *DomTree, loop *Loop, todo []*Block) {
	ls.innermost[loop.Header] = loop
	for len(todo) > 0 {
		b := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if inner := ls.innermost[b]; inner == nil && dom.Reachable(b) {
			ls.innermost[b] = loop
			todo = append(todo, dom.preds[b]...)
		} else if inner != nil && inner.outermost() != loop {
			inner = inner.outermost()
			inner.Parent, inner.top = loop, loop
			todo = append(todo, dom.preds[inner.Header]...)
		}
	}
}

func (l *Loop) outermost() *Loop {
	if l.top == nil {
		return l
	}
	l.top = l.top.outermost()
	return l.top
}

// Innermost returns the innermost loop that holds b, or nil.
func (ls *Loops) Innermost(b *Block) *Loop { return ls.innermost[b] }

// Contains reports whether b is in the loop or in one nested in it.
func (l *Loop) Contains(b *Block) bool {
	for inner := l.forest.innermost[b]; inner != nil; inner = inner.Parent {
		if inner == l {
			return true
		}
	}
	return false
}

// IsInvariant reports whether v is anything but an instruction inside the loop.
func (l *Loop) IsInvariant(v Value) bool {
	inst, ok := v.(*Instruction)
	return !ok || !l.Contains(inst.Block)
}
