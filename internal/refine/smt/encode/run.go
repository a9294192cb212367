package encode

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

// callsWidth is that of a count of calls, which is less than the number of terms.
const callsWidth = 20

// state is what a run has come to at one point of a function.
type state struct {
	reached *term.Term
	memory  *memory
	// calls counts those made so far, and epoch those up to the last that may have written or freed memory.
	calls, epoch *term.Term
}

// edge is a way into a block.
type edge struct {
	from *ir.Block
	state
}

// run is all paths through one function at once.
type run struct {
	*environment
	f *ir.Function
	// chooser is nil for the target.
	chooser chooser
	values  map[ir.Value]value
	entries map[*ir.Block][]edge
	// now is the state at the current instruction, and position the lane that is being computed.
	now      state
	position int

	// undefined holds if the run has undefined behaviour. Nothing else means anything then.
	undefined *term.Term
	// exit is the state on return.
	exit     state
	result   value
	calls    []call
	accesses []access
	choices  []choice
	// shown lists what is stored or passed to a callee.
	shown []value
}

func (r *run) isSource() bool { return r.chooser != nil }

func (env *environment) run(f *ir.Function, choose chooser) *run {
	none := env.Int(callsWidth, 0)
	r := &run{
		environment: env, f: f, chooser: choose, values: map[ir.Value]value{}, entries: map[*ir.Block][]edge{},
		now: state{reached: env.True, memory: env.givenMemory(none), calls: none, epoch: none}, undefined: env.False,
	}
	r.exit = r.now
	r.exit.reached = env.False
	for i, p := range f.Params {
		r.values[p] = r.constrain(env.arguments[i], p.Typ, p.Attrs)
	}
	blocks := f.ReversePostOrder()
	r.entries[blocks[0]] = []edge{{state: r.now}}
	done := map[*ir.Block]bool{}
	for _, b := range blocks {
		done[b] = true
		require(!slices.ContainsFunc(b.Successors(), func(next *ir.Block) bool { return done[next] }), "a loop")
	}
	for _, b := range blocks {
		r.block(b)
	}
	return r
}

// demand makes the run undefined if it gets here and a condition fails.
func (r *run) demand(condition *term.Term) {
	if condition != r.True {
		r.undefined = r.undefined.Or(r.now.reached.And(condition.Not()))
	}
}

// join is the state after either of two, of which at most one is reached.
func (env *environment) join(a, b state) state {
	if a.reached == env.False {
		return b
	}
	return state{
		reached: a.reached.Or(b.reached), memory: pickMemory(b.reached, b.memory, a.memory),
		calls: b.reached.Pick(b.calls, a.calls), epoch: b.reached.Pick(b.epoch, a.epoch),
	}
}

func (r *run) block(b *ir.Block) {
	entries := r.entries[b]
	if len(entries) == 0 {
		return
	}
	r.now = entries[0].state
	for _, e := range entries[1:] {
		r.now = r.join(r.now, e.state)
	}
	for _, in := range b.Instrs {
		r.admit(in)
		switch {
		case in.Op == ir.OpPhi:
			r.values[in] = r.phi(in, entries)
		case in.Op.IsTerminator():
			r.terminator(in)
		default:
			r.values[in] = r.instruction(in)
		}
	}
}

func (r *run) phi(in *ir.Instruction, entries []edge) value {
	v := r.value(in.IncomingFrom(entries[0].from))
	for _, e := range entries[1:] {
		v = pickValue(e.reached, r.value(in.IncomingFrom(e.from)), v)
	}
	return r.relaxAll(in, v)
}

func (r *run) terminator(in *ir.Instruction) {
	switch targets := in.Successors(); {
	case in.Op == ir.OpUnreachable:
		r.demand(r.False)
	case in.Op == ir.OpRet:
		r.ret(in)
	case in.Op == ir.OpSwitch:
		selector, otherwise := r.condition(in), r.True
		for i, target := range targets[1:] {
			matches := selector.Eq(r.value(in.Operands[2+2*i])[0].bits)
			r.jump(in.Block, target, matches)
			otherwise = otherwise.And(matches.Not())
		}
		r.jump(in.Block, targets[0], otherwise)
	case len(targets) == 1:
		r.jump(in.Block, targets[0], r.True)
	default:
		taken := r.condition(in).IsSet()
		r.jump(in.Block, targets[0], taken)
		r.jump(in.Block, targets[1], taken.Not())
	}
}

func (r *run) condition(in *ir.Instruction) *term.Term {
	l := r.value(in.Operands[0])[0]
	r.demand(l.isDefined())
	return l.bits
}

func (r *run) jump(from, to *ir.Block, condition *term.Term) {
	e := edge{from, r.now}
	if e.reached = e.reached.And(condition); e.reached != r.False {
		r.entries[to] = append(r.entries[to], e)
	}
}

func (r *run) ret(in *ir.Instruction) {
	r.demand(r.Bool(!r.f.Attrs.Has("noreturn")))
	if len(in.Operands) > 0 {
		v := r.constrain(r.value(in.Operands[0]), r.f.Sig.Result, r.f.RetAttrs)
		if r.result != nil {
			v = pickValue(r.now.reached, v, r.result)
		}
		r.result = v
	}
	r.exit = r.join(r.exit, r.now)
}
