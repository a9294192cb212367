package ir

import (
	"math/bits"
	"slices"
	"strings"
)

// This file holds the rewrites of [Options.LikeOpt], which can lose what the text said.

// oldSignature turns the arguments that an intrinsic once had into those that it has now.
type oldSignature struct {
	arity int
	// removed is the argument that went, or -1. If it was an alignment, it moves to the arguments in aligned.
	removed int
	aligned []int
	// addedFlags counts the new trailing arguments, which are false.
	addedFlags int
	// keepsCall says that LLVM keeps the call's attributes, tail marker and metadata.
	keepsCall bool
}

var oldSignatures = map[string][]oldSignature{
	"llvm.lifetime.start": {{arity: 2}},
	"llvm.lifetime.end":   {{arity: 2}},
	"llvm.masked.load":    {{arity: 4, removed: 1, aligned: []int{0}, keepsCall: true}},
	"llvm.masked.gather":  {{arity: 4, removed: 1, aligned: []int{0}, keepsCall: true}},
	"llvm.masked.store":   {{arity: 4, removed: 2, aligned: []int{1}, keepsCall: true}},
	"llvm.masked.scatter": {{arity: 4, removed: 2, aligned: []int{1}, keepsCall: true}},
	"llvm.memcpy":         {{arity: 5, removed: 3, aligned: []int{0, 1}, keepsCall: true}},
	"llvm.memmove":        {{arity: 5, removed: 3, aligned: []int{0, 1}, keepsCall: true}},
	"llvm.memset":         {{arity: 5, removed: 3, aligned: []int{0}, keepsCall: true}},
	"llvm.ctlz":           {{arity: 1, removed: -1, addedFlags: 1}},
	"llvm.cttz":           {{arity: 1, removed: -1, addedFlags: 1}},
	"llvm.objectsize":     {{arity: 2, removed: -1, addedFlags: 2}, {arity: 3, removed: -1, addedFlags: 1}},
}

func withNewArity[T any](old oldSignature, items []T, flag T) []T {
	items = slices.Clone(items)
	if old.removed >= 0 {
		items = slices.Delete(items, old.removed, old.removed+1)
	}
	return append(items, slices.Repeat([]T{flag}, old.addedFlags)...)
}

// upgradeSignatures changes old intrinsics and their calls, and returns the changed declarations.
func upgradeSignatures(m *Module, implied []*Function) map[*Function]oldSignature {
	changed := map[*Function]oldSignature{}
	for _, f := range slices.Concat(m.Functions, implied) {
		for _, old := range oldSignatures[f.Intrinsic()] {
			if len(f.Params) == old.arity && f.IsDeclaration() {
				changed[f] = old
			}
		}
	}
	for f, old := range changed {
		f.Sig = FunctionType(f.Sig.Result, withNewArity(old, f.Sig.Params, I1)...)
		f.Params = withNewArity(old, f.Params, nil)
		for i, t := range f.Sig.Params {
			f.Params[i] = &Param{Typ: t, Func: f}
		}
	}
	for _, f := range m.Functions {
		for _, b := range f.Blocks {
			b.Instrs = slices.DeleteFunc(b.Instrs, func(inst *Instruction) bool {
				old, ok := changed[inst.Callee()]
				return ok && len(inst.Operands) == old.arity && !old.rewrite(inst)
			})
		}
	}
	return changed
}

// rewrite reports whether the call stays.
func (old oldSignature) rewrite(inst *Instruction) bool {
	call, callee := inst.Call, inst.Callee()
	attrs := make([]Attributes, old.arity)
	if old.keepsCall {
		copy(attrs, call.ArgAttrs)
	} else {
		call.Tail, call.Attrs, call.RetAttrs = "", nil, nil
		inst.Metadata = slices.DeleteFunc(inst.Metadata, func(a Attachment) bool { return a.Kind != "dbg" })
	}
	for _, i := range old.aligned {
		if align, ok := inst.Operands[old.removed].(*ConstInt); ok && bits.OnesCount64(align.Uint64()) == 1 && align.Uint64() <= maxAlign {
			attrs[i] = attrs[i].With(Attribute{Name: "align", Int: align.Uint64()})
		}
	}
	call.Sig, call.ArgAttrs = callee.Sig, withNewArity(old, attrs, nil)
	inst.Operands = withNewArity(old, inst.Operands, Value(Zero(I1)))
	if !strings.HasPrefix(callee.Name, "llvm.lifetime.") || !inst.Typ.IsVoid() {
		return true
	}
	alloca := underlyingAlloca(inst.Operands[0])
	inst.Operands[0] = alloca
	return alloca != nil
}

// underlyingAlloca looks through casts and offsets of zero. It returns nil if it finds no alloca.
func underlyingAlloca(v Value) Value {
	for range maxNesting {
		inst, ok := v.(*Instruction)
		switch {
		case !ok:
			return nil
		case inst.Op == OpAlloca:
			return inst
		case inst.Op != OpBitCast && (inst.Op != OpGetElementPtr || !all(inst.Operands[1:], IsZero)):
			return nil
		}
		v = inst.Operands[0]
	}
	return nil
}

func tuple(operands ...Metadata) *MDNode { return &MDNode{Operands: operands} }

func intMetadata(t *Type, n int64) Metadata { return &MDValue{Value: NewInt(t, n)} }

func (p *parser) upgradeMetadata() {
	const debugInfoVersion = 3
	m := p.module
	for _, node := range p.nodes {
		// opt merges types by their identifiers, and marks them for it.
		if _, ok := node.field("identifier"); ok && node.Kind == "DICompositeType" {
			node.Distinct = true
		}
	}
	if flags := p.lists["llvm.module.flags"]; flags != nil {
		for i, flag := range flags.Nodes {
			flags.Nodes[i] = upgradeModuleFlag(flag)
		}
	}
	for _, f := range m.Functions {
		for inst := range f.Instructions {
			upgradeAccessTag(inst)
		}
	}
	if version, _ := tuple(m.Flag("Debug Info Version")).Int(0); version == nil || version.Int64() != debugInfoVersion {
		stripDebugInfo(m)
	}
}

func upgradeModuleFlag(flag *MDNode) *MDNode {
	const mergeError, mergeMax, mergeMin = 1, 7, 8
	behaviour, ok := flag.Int(0)
	if !ok || len(flag.Operands) != 3 {
		return flag
	}
	key, _ := flag.Operands[1].(MDString)
	merge := behaviour.Int64()
	switch {
	case key == "PIC Level" && (merge == mergeError || merge == mergeMax),
		merge == mergeError && (key == "branch-target-enforcement" || strings.HasPrefix(string(key), "sign-return-address")):
		merge = mergeMin
	case key == "PIE Level" && merge == mergeError:
		merge = mergeMax
	case key == "amdgpu_code_object_version":
		key = "amdhsa_code_object_version"
	default:
		return flag
	}
	return tuple(intMetadata(I32, merge), key, flag.Operands[2])
}

// upgradeAccessTag turns a scalar !tbaa type into an access tag.
func upgradeAccessTag(inst *Instruction) {
	for i, a := range inst.Metadata {
		operands := a.Node.Operands
		if a.Kind != "tbaa" || len(operands) == 0 {
			continue
		}
		if _, isTag := operands[0].(*MDNode); isTag && len(operands) >= 3 {
			continue
		}
		tag := tuple(a.Node, a.Node, intMetadata(I64, 0))
		if len(operands) == 3 {
			scalar := tuple(operands[:2]...)
			tag = tuple(scalar, scalar, intMetadata(I64, 0), operands[2])
		}
		inst.Metadata[i].Node = tag
	}
}

// stripDebugInfo is what opt does to debug information without a valid version.
func stripDebugInfo(m *Module) {
	isDebug := func(a Attachment) bool { return a.Kind == "dbg" || a.Kind == "DIAssignID" || a.Kind == "heapallocsite" }
	m.NamedMetadata = slices.DeleteFunc(m.NamedMetadata, func(named *NamedMetadata) bool {
		return strings.HasPrefix(named.Name, "llvm.dbg.") || named.Name == "llvm.gcov"
	})
	for v := range m.allSymbols {
		v.Sym().Metadata = slices.DeleteFunc(v.Sym().Metadata, isDebug)
	}
	emptied := map[*MDNode]bool{}
	for _, f := range m.Functions {
		for inst := range f.Instructions {
			inst.Records = nil
			inst.Metadata = slices.DeleteFunc(inst.Metadata, func(a Attachment) bool {
				return isDebug(a) || a.Kind == "llvm.loop" && stripLocations(a.Node, emptied)
			})
		}
	}
}

// stripLocations reports whether a loop's node held nothing else.
func stripLocations(loop *MDNode, emptied map[*MDNode]bool) bool {
	if _, done := emptied[loop]; !done {
		before := len(loop.Operands)
		loop.Operands = slices.DeleteFunc(loop.Operands, func(md Metadata) bool {
			node, ok := md.(*MDNode)
			return ok && node.Kind == "DILocation"
		})
		emptied[loop] = before > 1 && len(loop.Operands) == 1
	}
	return emptied[loop]
}
