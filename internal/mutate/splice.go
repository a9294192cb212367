package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// isStraight reports whether a function is one block of instructions that may be copied, and returns a value.
func isStraight(f *ir.Function) bool {
	if len(f.Blocks) != 1 || !isNumeric(f.Sig.Result) {
		return false
	}
	instrs := f.Blocks[0].Instrs
	last := len(instrs) - 1
	return last > 0 && instrs[last].Op == ir.OpRet && isEditable(f) && !slices.ContainsFunc(instrs[:last], func(inst *ir.Instruction) bool {
		return !isMovable(inst) || inst.Call != nil && (inst.Callee() == nil || !inst.Callee().IsDeclaration())
	})
}

func isSpliceable(f *ir.Function) bool {
	const longest = 12
	return isStraight(f) && len(f.Blocks[0].Instrs) <= longest
}

// inline copies the body of a straight function to a builder's point, and returns its result.
func (b builder) inline(f *ir.Function, args []ir.Value) ir.Value {
	copies := map[ir.Value]ir.Value{}
	for n, arg := range args {
		copies[f.Params[n]] = arg
	}
	for _, inst := range slices.Clone(f.Blocks[0].Instrs) {
		copied := inst.Clone()
		for operand := range copied.Uses {
			if v := copies[*operand]; v != nil {
				*operand = v
			}
		}
		if inst.Op == ir.OpRet {
			return copied.Operands[0]
		}
		copies[inst] = b.add(copied)
	}
	return nil
}

// graft inlines a donor, with one of its widths changed to suit t. A parameter gets the first
// unused one of the values that has its type, or else becomes a new one.
func (b builder) graft(donor *ir.Function, own, t *ir.Type, values []ir.Value) ir.Value {
	m := b.module()
	copied := m.Import(donor, "")
	defer m.Remove(copied)
	if !own.Equal(t) {
		retyping{change: exchange(own, t), from: own, to: t}.apply(copied)
	}
	values = slices.Clone(values)
	var args []ir.Value
	for _, p := range copied.Params {
		if n := slices.IndexFunc(values, func(v ir.Value) bool { return v.Type().Equal(p.Typ) }); n >= 0 {
			args, values = append(args, values[n]), slices.Delete(values, n, n+1)
		} else {
			args = append(args, b.param(p.Typ))
		}
	}
	return b.inline(copied, args)
}

// canStandFor reports whether graft can give a donor's value of one type another.
func canStandFor(own, t *ir.Type) bool {
	return own.Equal(t) || isWiderThanBit(own) && isWiderThanBit(t)
}

// splice joins another test to this one: as the source of a value, as its consumer, or beside it on the same parameters.
func splice(s *subject, v ir.Value) {
	t, uses := v.Type(), s.usesOf(v)
	if len(uses) == 0 || !isNumeric(t) {
		return
	}
	donors := s.someDonors()
	params := s.places[1 : 1+len(s.f.Params)]
	_, isParam := v.(*ir.Param)
	for _, donor := range donors {
		name, result := code("@"+donor.Name), donor.Sig.Result
		if isParam && canStandFor(result, t) {
			s.offer(usual, say("with the body of %s computing %s", name, v), func() {
				s.replace(v, func(b builder) ir.Value { return b.graft(donor, result, t, append([]ir.Value{v}, params...)) })
			})
		}
		if uses[0].user.Op != ir.OpRet || len(uses) > 1 {
			continue
		}
		if len(donor.Params) > 0 && canStandFor(donor.Params[0].Typ, t) && len(s.returns()) == 1 {
			s.offer(usual, say("with the body of %s applied to the result", name), func() {
				s.setResult(func(b builder, _ ir.Value) ir.Value {
					return b.graft(donor, donor.Params[0].Typ, t, append([]ir.Value{v}, params...))
				})
			})
		}
		if canStandFor(result, t) {
			s.offerBeside(uses[0], donor, params)
		}
	}
}

func (s *subject) offerBeside(ret use, donor *ir.Function, params []ir.Value) {
	v, name := ret.value(), code("@"+donor.Name)
	ops := []operation{"and", "or", "xor", "add", "sub"}
	if v.Type().Scalar().IsFloat() {
		ops = []operation{"fadd", "fmul"}
	} else if isBoolean(v.Type()) {
		ops = ops[:3]
	}
	for _, op := range ops {
		s.offer(rare, say("with the %s of the result and that of %s", op, name), func() {
			b := before(ret.user)
			ret.set(b.apply(op, v, b.graft(donor, donor.Sig.Result, v.Type(), params)))
		})
	}
	s.offer(rare, say("with a %s between the result and that of %s", ir.OpSelect, name), func() {
		b := before(ret.user)
		ret.set(b.choose(b.param(ir.I1), v, b.graft(donor, donor.Sig.Result, v.Type(), params)))
	})
}

// someDonors returns a few, which differ from mutant to mutant.
func (s *subject) someDonors() []*ir.Function {
	const most = 6
	if len(s.donors) <= most {
		return s.donors
	}
	first := s.arbitrary().IntN(len(s.donors))
	donors := make([]*ir.Function, most)
	for n := range donors {
		donors[n] = s.donors[(first+n*len(s.donors)/most)%len(s.donors)]
	}
	return donors
}

// replicate computes a straight function for neighbouring elements of arrays, which is what the SLP vectoriser looks for.
func replicate(s *subject) {
	if !isSpliceable(s.f) || len(s.vectorTypes()) > 0 {
		return
	}
	for _, count := range []int{2, 4} {
		s.offer(usual, say("computed for %s neighbouring elements of arrays", count), func() {
			body, b := s.f.Clone(), before(s.f.Blocks[0].Terminator())
			for _, inst := range slices.Clone(b.block.Instrs[:b.next.Index()]) {
				inst.Erase()
			}
			s.f.Params, b.next.Operands = nil, nil
			setSignature(s.f, ir.Void)
			array := func(elem *ir.Type) func(n int) ir.Value {
				p := b.param(b.module().PointerTo(elem, 0))
				p.Attrs = ir.Attributes{{Name: "noalias"}}
				return func(n int) ir.Value { return b.offset(p, elem, number(ir.I64, int64(n))) }
			}
			args := make([][]ir.Value, count)
			for _, p := range body.Params {
				element := array(p.Typ)
				for n := range args {
					args[n] = append(args[n], b.load(p.Typ, element(n)))
				}
			}
			element := array(body.Sig.Result)
			for n := range args {
				b.store(b.inline(body, args[n]), element(n))
			}
		})
	}
}
