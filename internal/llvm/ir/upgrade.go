package ir

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// impliedFunction declares a callee from the type of a call.
func (p *parser) impliedFunction(name token, sig *Type) *Function {
	key := name.text + " " + sig.String()
	if p.implied[key] == nil {
		f := NewFunction(name.text, sig)
		f.Implied, f.Pos, f.AddrSpace = true, name.pos, p.module.Layout.ProgramAddrSpace
		f.Typ = p.module.PointerTo(sig, f.AddrSpace)
		p.implied[key] = f
	}
	return p.implied[key]
}

// debugArity gives the arguments of the intrinsics that debug records replaced.
var debugArity = map[string]int{"llvm.dbg.value": 3, "llvm.dbg.declare": 3, "llvm.dbg.assign": 6, "llvm.dbg.label": 1}

// asDebugRecord returns the record that stands for a call to a debug intrinsic, or nil.
func (p *parser) asDebugRecord(inst *Instruction) *DebugRecord {
	callee := inst.Callee()
	if callee == nil || p.module.TypedPointers || inst.Op != OpCall || !inst.Typ.IsVoid() {
		return nil
	}
	args := inst.Operands
	if callee.Name == "llvm.dbg.value" && len(args) == 4 && IsZero(args[1]) {
		args = slices.Delete(slices.Clone(args), 1, 2)
	}
	if arity, ok := debugArity[callee.Name]; !ok || arity != len(args) {
		return nil
	}
	record := &DebugRecord{Kind: "dbg_" + strings.TrimPrefix(callee.Name, "llvm.dbg.")}
	for _, arg := range args {
		wrapper, ok := arg.(*MetadataValue)
		if !ok {
			return nil
		}
		record.Args = append(record.Args, wrapper.MD)
	}
	location := inst.Metadata.Get("dbg")
	if location == nil {
		location = &MDNode{}
	}
	record.Args = append(record.Args, location)
	return record
}

// upgrade does what LLVM's reader does once it has the whole module.
func (p *parser) upgrade(likeOpt bool) {
	m := p.module
	var implied []*Function
	for _, key := range slices.Sorted(maps.Keys(p.implied)) {
		implied = append(implied, p.implied[key])
	}
	var changed map[*Function]oldSignature
	if likeOpt {
		changed = upgradeSignatures(m, implied)
		p.upgradeMetadata()
	}
	// LLVM replaces a declaration whose name or type must change with a new one, at the end.
	last, declared := implied, m.Functions
	m.Functions = nil
	for _, f := range declared {
		if _, isChanged := changed[f]; isChanged || p.properName(f) != f.Name {
			delete(m.symbols, f.Name)
			last = append(last, f)
		} else {
			m.Functions = append(m.Functions, f)
		}
	}
	merged := map[Value]*Function{}
	for _, f := range last {
		name := p.properName(f)
		if same, ok := p.lookup(identifier{name: name}).(*Function); ok && same.Sig.Equal(f.Sig) {
			merged[f], f.Module = same, nil
		} else {
			f.Name = name
			m.Add(f)
		}
	}
	p.redirectCalls(merged)
}

// promotedIntrinsic matches the intrinsics that have lost "experimental" and are otherwise unchanged.
var promotedIntrinsic = regexp.MustCompile(`^llvm\.experimental\.(vector\.(?:reverse|insert|extract|(?:de)?interleave2|` +
	`reduce\.(?:add|mul|and|or|xor|[suf]m(?:ax|in)))|stepvector)(\.|$)`)

// properName also gives an intrinsic its attributes.
func (p *parser) properName(f *Function) string {
	if !f.isIntrinsic() || !f.IsDeclaration() || p.module.TypedPointers {
		return f.Name
	}
	if strings.HasPrefix(f.Name, "llvm.experimental.") {
		return completeIntrinsic(f, promotedIntrinsic.ReplaceAllString(f.Name, "llvm.$1$2"))
	}
	return completeIntrinsic(f, f.Name)
}

// redirectCalls points calls at the declarations that stay, and drops unused debug intrinsics.
func (p *parser) redirectCalls(merged map[Value]*Function) {
	m := p.module
	used := map[Value]bool{}
	for _, f := range m.Functions {
		for inst := range f.Instructions {
			if inst.Call == nil {
				continue
			}
			if same := merged[inst.Call.Callee]; same != nil {
				inst.Call.Callee = same
			}
			if callee := inst.Callee(); callee != nil && strings.HasPrefix(callee.Name, "llvm.dbg.") {
				used[callee] = true
			}
		}
	}
	for name := range debugArity {
		if f := m.Function(name); f != nil && !used[f] && !m.TypedPointers {
			m.Remove(f)
		}
	}
}
