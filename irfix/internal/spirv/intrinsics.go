package spirv

import (
	"fmt"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// intrinsic is one of the llvm.spv family.
type intrinsic struct {
	name string
	// overloadsResult and overloads say which types are spelt in the name: the result's, and those of some arguments.
	overloadsResult bool
	overloads       []int
	// A variadic intrinsic declares only its first fixed arguments.
	variadic bool
	fixed    int
}

var (
	assignType        = intrinsic{name: "assign.type", overloads: []int{0}}
	assignPointerType = intrinsic{name: "assign.ptr.type", overloads: []int{0}}
	assignName        = intrinsic{name: "assign.name", overloads: []int{0}}
	assignDecoration  = intrinsic{name: "assign.decoration", overloads: []int{0}}
	constComposite    = intrinsic{name: "const.composite", overloadsResult: true, variadic: true}
	trackConstant     = intrinsic{name: "track.constant", overloadsResult: true, overloads: []int{0}}
	undef             = intrinsic{name: "undef"}
	gep               = intrinsic{name: "gep", overloadsResult: true, overloads: []int{1}, variadic: true, fixed: 2}
	insertElement     = intrinsic{name: "insertelt", overloadsResult: true, overloads: []int{0, 1, 2}}
	extractElement    = intrinsic{name: "extractelt", overloadsResult: true, overloads: []int{0, 1}}
)

// call returns a call of an intrinsic, in no block, and declares the intrinsic if need be.
func (e emitter) call(callee intrinsic, result *ir.Type, args ...ir.Value) *ir.Instruction {
	parts := []string{"llvm.spv", callee.name}
	if callee.overloadsResult {
		parts = append(parts, mangle(result))
	}
	for _, i := range callee.overloads {
		parts = append(parts, mangle(args[i].Type()))
	}
	name := strings.Join(parts, ".")
	sig := ir.FunctionType(result)
	sig.Variadic = callee.variadic
	for i, arg := range args {
		if !callee.variadic || i < callee.fixed {
			sig.Params = append(sig.Params, arg.Type())
		}
	}
	declared := e.f.Module.Function(name)
	if declared == nil {
		declared = ir.NewFunction(name, sig)
		e.f.Module.Add(declared)
	}
	return ir.NewCall(sig, declared, args...)
}

// mangle spells a type for an overloaded intrinsic's name.
func mangle(t *ir.Type) string {
	switch t.Kind {
	case ir.IntKind:
		return fmt.Sprintf("i%d", t.Bits)
	case ir.BFloatKind:
		return "bf16"
	case ir.PointerKind:
		return fmt.Sprintf("p%d", t.AddrSpace)
	case ir.VectorKind:
		return fmt.Sprintf("v%d%s", t.Len, mangle(t.Elem))
	case ir.ArrayKind:
		return fmt.Sprintf("a%d%s", t.Len, mangle(t.Elem))
	case ir.StructKind:
		if t.Name != "" {
			return "s_" + t.Name + "s"
		}
		var fields strings.Builder
		for _, field := range t.Fields {
			fields.WriteString(mangle(field))
		}
		return "sl_" + fields.String() + "s"
	}
	return fmt.Sprintf("f%d", t.Bits)
}

func metadataOperand(c ir.Constant) ir.Value { return &ir.MetadataValue{MD: &ir.MDValue{Value: c}} }

// typeOperand names a type by a poison value of it.
func typeOperand(t *ir.Type) ir.Value { return metadataOperand(&ir.Poison{Typ: t}) }
