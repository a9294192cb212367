package cpprules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/cpp"
)

// headersOf lists where a class's markers are looked for. Each header costs a request.
var headersOf = map[string]string{
	"APFloat": "ADT/APFloat.h", "APInt": "ADT/APInt.h", "ArrayRef": "ADT/ArrayRef.h", "StringRef": "ADT/StringRef.h",
	"Attribute": "IR/Attributes.h", "AttributeList": "IR/Attributes.h", "BasicBlock": "IR/BasicBlock.h",
	"Constant": "IR/Constant.h", "ConstantExpr": "IR/Constants.h", "ConstantInt": "IR/Constants.h", "ConstantFP": "IR/Constants.h",
	"DataLayout": "IR/DataLayout.h", "DIBuilder": "IR/DIBuilder.h", "Function": "IR/Function.h", "Module": "IR/Module.h",
	"GlobalVariable": "IR/GlobalVariable.h", "Intrinsic": "IR/Intrinsics.h", "IRBuilderBase": "IR/IRBuilder.h",
	"Instruction": "IR/Instruction.h", "CallBase": "IR/InstrTypes.h", "CmpInst": "IR/InstrTypes.h",
	"BinaryOperator": "IR/InstrTypes.h", "CastInst": "IR/InstrTypes.h", "Value": "IR/Value.h", "Type": "IR/Type.h",
	"PointerType": "IR/DerivedTypes.h", "VectorType": "IR/DerivedTypes.h", "StructType": "IR/DerivedTypes.h",
}

// reportMarked reads the headers that could decide the most calls, as far as the file's share of requests goes.
func (s deprecationSearch) reportMarked() {
	headers := slices.SortedFunc(maps.Keys(s.unlisted), func(a, b string) int {
		return cmp.Or(len(s.unlisted[b])-len(s.unlisted[a]), strings.Compare(a, b))
	})
	const spareRequests = 2
	share := 1 + spareRequests/len(s.Change.Files)
	for _, name := range headers {
		isFree := s.AtBase || s.consulted[name] || s.Change.File(includeDir+name) != nil
		if !isFree && len(s.consulted) >= share {
			continue
		}
		s.consulted[name] = true
		header := s.header(name)
		for _, call := range s.unlisted[name] {
			if api, marker := markerOf(header, call); marker.Deprecated && !s.isExcused(call) {
				s.report(call, "%s %s, which breaks `-Werror` builds. Use its replacement.", api, deprecatedBy(marker))
			}
		}
	}
}

// markerOf returns the marker of the class that a call names, or of its
// function if every overload that could be meant has one.
func markerOf(header *cpp.Header, call *cpp.Node) (api string, marker cpp.Marker) {
	for _, owner := range ownersOf(call) {
		if marker := header.Class(owner); marker.Deprecated && call.Receiver() == nil {
			return owner, marker
		}
		overloads := slices.DeleteFunc(header.Overloads(owner, call.Name()), func(m cpp.Method) bool { return !m.Accepts(len(call.Args())) })
		if len(overloads) > 0 && !slices.ContainsFunc(overloads, func(m cpp.Method) bool { return !m.Deprecated }) {
			return owner + "::" + call.Name(), overloads[0].Marker
		}
	}
	return "", cpp.Marker{}
}

// ownersOf returns the classes in which a call's function may be declared.
func ownersOf(call *cpp.Node) []string {
	receiver := call.Receiver()
	switch t := receiver.Type(); {
	case call.IsCast(), call.IsIsa():
		return []string{call.TypeArg()}
	case receiver == nil:
		return []string{call.Qualifier()}
	case t.IsIRBuilder(), !t.Known() && call.IsBuilderCall():
		return []string{"IRBuilderBase"}
	case t.Is("CallInst", "InvokeInst", "IntrinsicInst"):
		return []string{t.Name, "CallBase", "Instruction"}
	case t.IsInstruction():
		return []string{t.Name, "Instruction"}
	case t.Qualifier == "":
		return []string{t.Name}
	}
	return nil
}

func headerOf(owner string) string {
	if headersOf[owner] == "" && cpp.IsInstructionClass(owner) {
		return "IR/Instructions.h"
	}
	return headersOf[owner]
}
