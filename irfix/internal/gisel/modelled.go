package gisel

import (
	"regexp"
	"slices"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
)

// argumentRegisters is how many scalars, and how many vectors, AArch64 passes in registers.
const argumentRegisters = 8

// plainName matches the names that MIR prints without quotes, and that of an unnamed value.
var plainName = regexp.MustCompile(`^([A-Za-z_.][\w.]*)?$`)

// checkModelled refuses a function unless all of it is modelled.
func checkModelled(f *ir.Function) error {
	if len(f.Blocks) > 1 {
		return reference.Unsupported("only functions of one block are modelled")
	}
	if err := checkSignature(f); err != nil {
		return err
	}
	for inst := range f.Instructions {
		if err := checkInstruction(inst); err != nil {
			return err
		}
	}
	return nil
}

func checkSignature(f *ir.Function) error {
	if f.CallConv != "" || f.Sig.Variadic || f.GC != "" || f.Name == "" || !plainName.MatchString(f.Name) || len(f.Metadata) > 0 {
		return reference.Unsupported("only plainly named functions of the C calling convention, without metadata, are modelled")
	}
	attributes := slices.Concat(f.Attrs, f.RetAttrs)
	taken := map[bool]int{}
	for _, param := range f.Params {
		if !fitsRegister(param.Typ) {
			return reference.Unsupportedf("an argument of type %s is not modelled", param.Typ)
		}
		if taken[param.Typ.IsVector()]++; taken[param.Typ.IsVector()] > argumentRegisters {
			return reference.Unsupported("arguments on the stack are not modelled")
		}
		attributes = append(attributes, param.Attrs...)
	}
	for _, attribute := range attributes {
		if !slices.Contains([]string{"nounwind", "noundef", "noinline"}, attribute.Name) {
			return reference.Unsupportedf("the attribute %s is not modelled", attribute.Name)
		}
	}
	if result := f.Sig.Result; !result.IsVoid() && !fitsRegister(result) {
		return reference.Unsupportedf("a result of type %s is not modelled", result)
	}
	return nil
}

func checkInstruction(inst *ir.Instruction) error {
	switch {
	case opcodes[inst.Op] == "" && inst.Op != ir.OpRet:
		return reference.Unsupportedf("the instruction %s is not modelled", inst.Op)
	case inst.Atomic != nil || len(inst.Metadata) > 0 || len(inst.Records) > 0:
		return reference.Unsupported("atomic accesses and metadata are not modelled")
	case !inst.Typ.IsVoid() && !isModelledType(inst.Typ):
		return reference.Unsupportedf("the type %s is not modelled", inst.Typ)
	case inst.Op == ir.OpLoad || inst.Op == ir.OpStore:
		if err := checkAddress(inst.Operands[len(inst.Operands)-1]); err != nil {
			return err
		}
	case inst.Op == ir.OpGetElementPtr:
		if !hasFixedStrides(inst) {
			return reference.Unsupportedf("a GEP over %s is not modelled", inst.ElemType)
		}
	case inst.Op != ir.OpRet && inst.AsConstant() != nil:
		return reference.Unsupported("the folding of constant operands is not modelled")
	}
	for _, operand := range inst.Operands {
		if err := checkOperand(operand); err != nil {
			return err
		}
	}
	return nil
}

// checkAddress refuses a pointer into a global, of which LLVM knows more than is modelled.
func checkAddress(pointer ir.Value) error {
	if !plainName.MatchString(ir.NameOf(pointer)) {
		return reference.Unsupported("an access through a pointer with a quoted name is not modelled")
	}
	for {
		gep, ok := pointer.(*ir.Instruction)
		if !ok || gep.Op != ir.OpGetElementPtr {
			break
		}
		pointer = gep.Operands[0]
	}
	if _, constant := pointer.(ir.Constant); constant {
		return reference.Unsupported("an access to a global is not modelled")
	}
	return nil
}

func checkOperand(v ir.Value) error {
	if !isModelledType(v.Type()) {
		return reference.Unsupportedf("the type %s is not modelled", v.Type())
	}
	switch v := v.(type) {
	case *ir.Param, *ir.Instruction, *ir.ConstInt:
		return nil
	case *ir.Global:
		if v.ThreadLocal == "" && v.Kind == ir.Variable {
			return nil
		}
	case *ir.ConstExpr:
		if v.Op == ir.OpGetElementPtr && !v.Typ.IsVector() {
			return checkInstruction(v.Instruction())
		}
	}
	return reference.Unsupported("of constants, only integers, global variables and their GEPs are modelled")
}

// hasFixedStrides tells whether each index of a GEP steps by a fixed number of whole bytes.
func hasFixedStrides(gep *ir.Instruction) bool {
	for n := 2; n <= len(gep.Operands); n++ {
		t := ir.IndexedType(gep.ElemType, gep.Operands[1:n])
		for t.Kind == ir.ArrayKind {
			t = t.Elem
		}
		if t.Kind == ir.TargetKind || t.IsVector() && (t.Scalable || !slices.Contains(registerWidths, bitsOf(t.Elem))) {
			return false
		}
	}
	return true
}

var registerWidths = []int{8, 16, 32, 64}

func isModelledType(t *ir.Type) bool {
	const maxLanes = 16
	if t.IsVector() {
		return !t.Scalable && t.Len > 1 && t.Len <= maxLanes && t.Len&(t.Len-1) == 0 && isModelledType(t.Elem)
	}
	return t.Equal(ir.Ptr) || t.IsInt() && slices.Contains(registerWidths, t.Bits)
}

func fitsRegister(t *ir.Type) bool {
	return isModelledType(t) && (!t.IsVector() || bitsOf(t) == 64 || bitsOf(t) == 128)
}

func bitsOf(t *ir.Type) int {
	switch {
	case t.IsVector():
		return t.Len * bitsOf(t.Elem)
	case t.IsPointer():
		return 64
	}
	return t.Bits
}

// isKnownOnMain tells whether a function keeps to what main's tests show: scalars that fill a
// register, and GEP instructions that add something to their base.
func isKnownOnMain(f *ir.Function) bool {
	isUnknown := func(v ir.Value) bool {
		_, isExpr := v.(*ir.ConstExpr)
		return isExpr || v.Type().IsVector() || isNarrow(v.Type())
	}
	isOffset := func(index ir.Value) bool { return !ir.IsZero(index) }
	for inst := range f.Instructions {
		if isUnknown(inst) || slices.ContainsFunc(inst.Operands, isUnknown) ||
			inst.Op == ir.OpGetElementPtr && !slices.ContainsFunc(inst.Operands[1:], isOffset) {
			return false
		}
	}
	return !slices.ContainsFunc(f.Params, func(param *ir.Param) bool { return isUnknown(param) })
}
