package encode

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

// step is what one index of a getelementptr adds: itself times a stride, or a field's offset.
type step struct {
	bytes   uint64
	isField bool
}

func (env *environment) steps(in *ir.Instruction) (steps []step) {
	t := in.ElemType
	requireFixedSize(t)
	for n, index := range in.Operands[1:] {
		switch {
		case n == 0:
			steps = append(steps, step{bytes: env.layout.AllocSize(t)})
		case t.Kind == ir.StructKind:
			field, ok := ir.IntValue(index)
			require(ok, "the index of a field")
			steps, t = append(steps, step{env.layout.Struct(t).Offsets[field.Int64()], true}), t.Fields[field.Int64()]
		default:
			require(!t.IsVector() || env.layout.SizeInBits(t.Elem) == 8*env.layout.AllocSize(t.Elem), "an index into a packed vector")
			steps, t = append(steps, step{bytes: env.layout.AllocSize(t.Elem)}), t.Elem
		}
	}
	return steps
}

func requireFixedSize(t *ir.Type) {
	require(!t.Scalable && !t.Opaque && t.Kind != ir.TargetKind, t)
	if t.Kind == ir.ArrayKind {
		requireFixedSize(t.Elem)
	}
	for _, field := range t.Fields {
		requireFixedSize(field)
	}
}

func (r *run) elementPointer(in *ir.Instruction) operation {
	steps, width := r.steps(in), r.width(in.Typ)
	return func(x ...lane) lane {
		base := x[0]
		address, sum := base.bits, r.Int(width, 0)
		poison, moves, inBounds := r.anyPoison(x), r.False, r.True
		stayInBounds := func() {
			if in.Flags.Has(ir.InBounds) {
				inBounds = inBounds.And(r.isInBounds(address, base.object, in.Typ))
			}
		}
		stayInBounds()
		for n, s := range steps {
			index, stride := x[1+n].bits, r.Const(num.New(width, s.bytes))
			require(s.bytes>>(width-1) == 0, "a type of half of memory")
			moves = moves.Or(index.IsZero().Not())
			if s.isField {
				index = r.Int(width, 1)
			}
			offset := index.Resize(width, true).Mul(stride)
			wraps := func(signed bool) *term.Term {
				return r.Any(index.Fits(width, signed).Not(), overflows(ir.OpMul, index.Resize(width, true), stride, signed),
					overflows(ir.OpAdd, sum, offset, signed), overflows(ir.OpAdd, address, offset, false).Ne(offset.Negative().And(r.Bool(signed))))
			}
			poison = r.Any(poison, r.flagged(in, ir.NUSW, func() *term.Term { return wraps(true) }), r.flagged(in, ir.NUW, func() *term.Term { return wraps(false) }))
			address, sum = address.Add(offset), sum.Add(offset)
			stayInBounds()
		}
		p := r.lane(address, poison.Or(moves.And(inBounds.Not())))
		p.object = base.object
		return p
	}
}

func (r *run) pointerCast(in *ir.Instruction) operation {
	width := r.width(in.Typ)
	if in.Op != ir.OpIntToPtr {
		r.observeAddress()
	}
	return func(x ...lane) lane {
		l := r.lane(x[0].bits.Resize(width, false), x[0].poison)
		if in.Op == ir.OpIntToPtr {
			l.object = r.objectAt(l.bits)
		}
		return l
	}
}

// objectAt is the provenance of a pointer that is made of an integer.
func (env *environment) objectAt(address *term.Term) *term.Term {
	return address.IsZero().Pick(env.Int(objectWidth, nullObject), env.Unknown("object at", objectWidth, address))
}

// observeAddress is for an instruction that may capture a pointer, which a target's attributes may forbid.
func (r *run) observeAddress() {
	require(r.isSource() || !hasAttribute(r.f, "captures"), "captures")
}

// maskPointer is llvm.ptrmask.
func (r *run) maskPointer(in *ir.Instruction) operation {
	require(r.width(in.Operands[1].Type()) == r.width(in.Typ), in.Callee().Name)
	return func(x ...lane) lane {
		p := r.lane(x[0].bits.And(x[1].bits), r.anyPoison(x))
		p.object = x[0].object
		return p
	}
}
