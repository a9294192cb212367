package mir

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// convention is the [boundary] of a translated function.
type convention struct {
	target *machine.Target
	// params and result have a passing for each scalar or vector in them.
	params [][]machine.Passing
	result []machine.Passing
	// arguments holds what each register of the machine has on entry.
	arguments map[machine.Register]ir.Value
}

// extendResult makes the bits that the convention promises above a narrow result part of it.
func (c *convention) extendResult(source *ir.Function) {
	t, extended := source.Sig.Result, source.RetAttrs.Has("signext") || source.RetAttrs.Has("zeroext")
	source.RetAttrs = withoutExtension(source.RetAttrs)
	if !extended || !t.IsInt() || c.result[0].LaneBits <= t.Bits || extensions[c.result[0].Fill] == anyExtension {
		return
	}
	// On x86, GlobalISel extends an odd width less far than SelectionDAG.
	if len(source.RetAttrs.Without("noundef")) > 0 || !slices.Contains([]int{1, 8, 16, 32}, t.Bits) {
		refuse("an extended result of an odd width, or with other attributes, is not modelled")
	}
	source.Sig = ir.FunctionType(ir.IntType(c.result[0].LaneBits), source.Sig.Params...)
	for _, b := range source.Blocks {
		if ret := b.Terminator(); ret.Op == ir.OpRet {
			ret.Operands[0] = ir.NewInstruction(extensions[c.result[0].Fill], source.Sig.Result, ret.Operands[0]).InsertBefore(ret)
		}
	}
}

var extensions = map[machine.Fill]ir.Opcode{machine.Zeros: ir.OpZExt, machine.SignBits: ir.OpSExt}

var riscvArgument = regexp.MustCompile(`^(?:x|(f))1([0-7])(?:_[hfd])?$`)

// isNamed tells whether a physical register of Machine IR is the low part of one of the machine.
func (c *convention) isNamed(r machine.Register, name string) bool {
	name = strings.TrimPrefix(name, "$")
	if c.target.PartName == nil {
		return r.Name == riscvArgument.ReplaceAllString(name, "${1}a$2")
	}
	return slices.ContainsFunc([]int{8, 16, 32, 64, 128, 256, 512}, func(bits int) bool {
		return strings.Replace(c.target.PartName(r, bits), "v", "q", 1) == name
	})
}

// requireRegisters refuses the passings on which GlobalISel and SelectionDAG need not agree, and those that CHECK lines hide.
func requireRegisters(t *ir.Type, p machine.Passing) {
	switch {
	case p.Indirect || slices.ContainsFunc(p.Slots, func(s machine.Slot) bool { return s.Register.Bits == 0 }):
		refuse("arguments in memory are not modelled in Machine IR")
	case t.IsVector() && (p.LaneBits > t.Elem.Bits && !t.Elem.IsPointer() || t.Len&(t.Len-1) != 0):
		refuse("passing %s is not modelled in Machine IR", t)
	}
}

func (e *emitter) leaves(v ir.Value) []ir.Value {
	if !v.Type().IsAggregate() {
		return []ir.Value{v}
	}
	var leaves []ir.Value
	for n := range v.Type().NumElements() {
		leaves = append(leaves, e.leaves(e.field(v, n))...)
	}
	return leaves
}

// enter deals the arguments to their registers.
func (c *convention) enter(l *lifter) {
	c.arguments = map[machine.Register]ir.Value{}
	for n, param := range l.function.Params {
		for i, v := range l.leaves(param) {
			p := c.params[n][i]
			requireRegisters(v.Type(), p)
			if p.LaneBits > l.laneBits(v.Type()) {
				v = l.extend(extensions[p.Fill], v, p.LaneBits)
			}
			offset := 0
			for _, slot := range p.Slots {
				if bits := min(slot.Bits, l.bits(v.Type())-offset); bits > 0 {
					c.arguments[slot.Register] = l.extract(v, offset, shapeOf(v.Type(), bits, l.laneBits(v.Type())))
				}
				offset += slot.Bits
			}
		}
	}
}

// shapeOf returns the type of some bits of a value: whole lanes if it is a vector.
func shapeOf(t *ir.Type, bits, laneBits int) *ir.Type {
	if t.IsVector() && bits%laneBits == 0 {
		return ofLanes(bits/laneBits, t.Elem)
	}
	return ir.IntType(bits)
}

func (c *convention) input(l *lifter, name string, t *ir.Type) ir.Value {
	for r, v := range c.arguments {
		if t != nil && c.isNamed(r, name) {
			return l.lowBits(v, t)
		}
	}
	refuse("no argument is known to be in %s", name)
	return nil
}

func (*convention) address(l *lifter, name string, _ *ir.Type) ir.Value {
	global := l.module.Lookup(strings.Trim(strings.TrimPrefix(name, "@"), `"`))
	if global == nil {
		refuse("the address %s is not modelled", name)
	}
	return global
}

// output ignores a write. Those that matter come just before a return.
func (*convention) output(*lifter, write) {}

func (c *convention) leave(l *lifter, explicit bool) {
	switch t := l.function.Sig.Result; {
	case !explicit:
		l.cast(ir.OpUnreachable, ir.Void)
	case t.IsVoid():
		l.cast(ir.OpRet, ir.Void)
	default:
		passings := c.result
		l.cast(ir.OpRet, ir.Void, c.gather(l, t, &passings))
	}
}

// gather reads a result from its registers, and uses up its passings.
func (c *convention) gather(l *lifter, t *ir.Type, passings *[]machine.Passing) ir.Value {
	if t.IsAggregate() {
		v := ir.Value(ir.Zero(t))
		for n := range t.NumElements() {
			v = l.withField(v, n, c.gather(l, t.Element(n), passings))
		}
		return v
	}
	p := (*passings)[0]
	*passings = (*passings)[1:]
	requireRegisters(t, p)
	v, offset := ir.Value(ir.Zero(t)), 0
	for _, slot := range p.Slots {
		if bits := min(slot.Bits, l.bits(t)-offset); bits > 0 {
			v = l.insert(v, offset, c.written(l, slot.Register, shapeOf(t, bits, l.laneBits(t))))
		}
		offset += slot.Bits
	}
	return l.as(v, t)
}

// written returns the low bits of what the block last put in a register.
func (c *convention) written(l *lifter, r machine.Register, t *ir.Type) ir.Value {
	for _, w := range slices.Backward(l.writes) {
		if c.isNamed(r, w.register) {
			l.line = w.line
			return l.lowBits(w.value, t)
		}
	}
	refuse("the result is not in %s", r.Name)
	return nil
}

// lowBits reads a register in the shape of t. Bits that its value lacks are unspecified.
func (l *lifter) lowBits(v ir.Value, t *ir.Type) ir.Value {
	if l.bits(t) <= l.bits(v.Type()) {
		return l.extract(v, 0, t)
	}
	return l.anyExtend(l.flatten(v), l.bits(t))
}
