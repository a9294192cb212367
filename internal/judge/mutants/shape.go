package mutants

import (
	"math/bits"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// shape sums a function up, whatever its values are called. It takes a fraction of the time of printing it.
type shape struct {
	// digest is equal for equal functions.
	digest hash
	// operations has an entry for each instruction's opcode or intrinsic, and forms one
	// that adds its predicate, flags and the names of its attributes. Both are sorted.
	operations, forms []hash
	// promises counts the flags, attributes and metadata of its instructions.
	promises int
	traits   traits
}

// traits are the kinds of type that passes often handle in code of their own, or forget.
type traits uint8

const (
	hasVectors traits = 1 << iota
	hasFewBits
	hasManyBits
)

func traitsOf(inst *ir.Instruction) traits {
	var found traits
	if inst.Typ.IsVector() {
		found = hasVectors
	}
	isCondition := inst.Op == ir.OpICmp || inst.Op == ir.OpFCmp || inst.Op == ir.OpSelect || inst.Op == ir.OpAnd || inst.Op == ir.OpOr || inst.Op == ir.OpXor
	switch t := inst.Typ.Scalar(); {
	case !t.IsInt(), t.Bits == 1 && isCondition:
	case t.Bits < ir.I8.Bits:
		found |= hasFewBits
	case t.Bits > ir.I64.Bits:
		found |= hasManyBits
	}
	return found
}

func shapeOf(f *ir.Function) shape {
	slots := map[ir.Value]int{f: 0}
	var s shape
	s.digest = s.digest.attributes(f.Attrs).attributes(f.RetAttrs)
	for _, p := range f.Params {
		slots[p] = len(slots)
		s.digest = s.digest.typ(p.Typ).attributes(p.Attrs)
	}
	for _, b := range f.Blocks {
		slots[b] = len(slots)
		for _, inst := range b.Instrs {
			slots[inst] = len(slots)
		}
	}
	s.operations, s.forms = make([]hash, 0, len(slots)), make([]hash, 0, len(slots))
	for inst := range f.Instructions {
		operation := operationOf(inst)
		form := operation.form(inst)
		s.operations, s.forms = append(s.operations, operation), append(s.forms, form)
		s.digest = s.digest.with(uint64(form)).details(inst, slots)
		s.promises, s.traits = s.promises+promisesOf(inst), s.traits|traitsOf(inst)
	}
	slices.Sort(s.operations)
	slices.Sort(s.forms)
	return s
}

func (s shape) size() int { return len(s.operations) }

func promisesOf(inst *ir.Instruction) int {
	count := bits.OnesCount32(uint32(inst.Flags)) + len(inst.Metadata)
	if inst.Call != nil {
		count += len(inst.Call.RetAttrs)
		for _, attributes := range inst.Call.ArgAttrs {
			count += len(attributes)
		}
	}
	return count
}

// distance counts the forms that only one of two functions has.
func distance(a, b shape) int { return len(surplus(a.forms, b.forms)) + len(surplus(b.forms, a.forms)) }

// isTimid tells whether one output of a source rewrites no more and promises no more than another, and less in one way.
func isTimid(source, output, than shape) bool {
	rewrites, promises := distance(source, output)-distance(source, than), output.promises-than.promises
	return rewrites <= 0 && promises <= 0 && rewrites+promises < 0
}

func operationOf(inst *ir.Instruction) hash {
	h := hash(0).with(uint64(inst.Op))
	if callee := inst.Callee(); callee != nil {
		return h.text(callee.Intrinsic())
	}
	return h
}

// effectOf is equal where a pass rewrites the same operations into the same forms, and so probably takes the same path.
func effectOf(source, target shape) hash {
	return hash(0).all(surplus(source.operations, target.operations)).all(surplus(target.forms, source.forms))
}

// surplus lists, once each, what one sorted list has more often than another.
func surplus(of, over []hash) []hash {
	var more []hash
	for _, h := range of {
		for len(over) > 0 && over[0] < h {
			over = over[1:]
		}
		if len(over) > 0 && over[0] == h {
			over = over[1:]
		} else {
			more = append(more, h)
		}
	}
	return slices.Compact(more)
}

// hash is the same on every run, unlike those of hash/maphash.
type hash uint64

func (h hash) with(n uint64) hash {
	h = (h ^ hash(n) + 1) * 0x9E3779B97F4A7C15
	return h ^ h>>29
}

func (h hash) all(parts []hash) hash {
	for _, part := range parts {
		h = h.with(uint64(part))
	}
	return h.with(uint64(len(parts)))
}

func (h hash) text(s string) hash {
	for i := range len(s) {
		h = h.with(uint64(s[i]))
	}
	return h
}

func (h hash) form(inst *ir.Instruction) hash {
	h = h.with(uint64(inst.Pred)).with(uint64(inst.Flags))
	// A sum does not depend on the order.
	for _, attachment := range inst.Metadata {
		h += hash(0).text(attachment.Kind)
	}
	if inst.Call != nil {
		for _, a := range inst.Call.RetAttrs {
			h += hash(0).text(a.Name)
		}
	}
	return h
}

func (h hash) details(inst *ir.Instruction, slots map[ir.Value]int) hash {
	h = h.typ(inst.Typ).typ(inst.ElemType).with(inst.Align)
	for use := range inst.Uses {
		h = h.value(*use, slots)
	}
	for _, from := range inst.Incoming {
		h = h.value(from, slots)
	}
	for _, index := range inst.Indices {
		h = h.with(uint64(index))
	}
	if a := inst.Atomic; a != nil {
		h = h.text(a.Ordering).text(a.FailureOrdering).text(a.Scope).text(a.Operation)
	}
	if call := inst.Call; call != nil {
		h = h.text(call.Tail).attributes(call.Attrs).attributes(call.RetAttrs)
		for i := range inst.Operands {
			h = h.attributes(call.ArgAttr(i))
		}
	}
	for _, attachment := range inst.Metadata {
		for i := range attachment.Node.Operands {
			if n, ok := attachment.Node.Int(i); ok {
				h += hash(i).value(n, nil)
			}
		}
	}
	return h
}

func (h hash) typ(t *ir.Type) hash {
	if t == nil {
		return h
	}
	h = h.with(uint64(t.Kind)).with(uint64(t.Bits)).with(uint64(t.Len)).with(uint64(t.AddrSpace))
	switch {
	case t.Name != "":
		return h.text(t.Name)
	case t.Scalable:
		h = h.with(1)
	}
	for _, field := range t.Fields {
		h = h.typ(field)
	}
	return h.typ(t.Elem)
}

func (h hash) attributes(attributes ir.Attributes) hash {
	for _, a := range attributes {
		one := hash(0).text(a.Name).text(a.Value).with(a.Int)
		for _, r := range a.Ranges {
			one = one.with(uint64(r.Lo.Int64())).with(uint64(r.Hi.Int64()))
		}
		h += one
	}
	return h.with(0)
}

func (h hash) value(v ir.Value, slots map[ir.Value]int) hash {
	if slot, ok := slots[v]; ok {
		return h.with(uint64(slot))
	}
	h = h.typ(v.Type())
	switch v := v.(type) {
	case *ir.ConstInt:
		for _, word := range v.Signed.Bits() {
			h = h.with(uint64(word))
		}
		return h.with(uint64(v.Signed.Sign()))
	case *ir.ConstFloat:
		return h.with(v.Bits).with(v.High)
	case *ir.Undef:
		return h.text("undef")
	case *ir.Poison:
		return h.text("poison")
	case ir.GlobalValue:
		return h.text(v.Sym().Name)
	case ir.Constant:
		for _, part := range ir.Parts(v) {
			h = h.value(part, slots)
		}
	}
	return h
}
