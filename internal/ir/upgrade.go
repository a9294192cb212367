package ir

import (
	"maps"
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
func (p *parser) upgrade() {
	m := p.module
	declared := m.Functions
	m.Functions = nil
	var renamed []*Function
	names := map[*Function]string{}
	for _, f := range declared {
		if names[f] = p.properName(f); names[f] != f.Name {
			delete(m.symbols, f.Name)
			renamed = append(renamed, f)
		} else {
			m.Functions = append(m.Functions, f)
		}
	}
	var implied []*Function
	for _, key := range slices.Sorted(maps.Keys(p.implied)) {
		f := p.implied[key]
		names[f], implied = p.properName(f), append(implied, f)
	}
	merged := map[Value]*Function{}
	for _, f := range slices.Concat(implied, renamed) {
		if same, ok := p.lookup(identifier{name: names[f]}).(*Function); ok && same.Sig.Equal(f.Sig) {
			merged[f] = same
		} else {
			f.Name = names[f]
			m.Add(f)
		}
	}
	p.redirectCalls(merged)
}

func (p *parser) properName(f *Function) string {
	if !f.isIntrinsic() || !f.IsDeclaration() || p.module.TypedPointers {
		return f.Name
	}
	return completeIntrinsic(f)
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
			used[inst.Call.Callee] = true
		}
	}
	for name := range debugArity {
		if f := m.Function(name); f != nil && !used[f] && !m.TypedPointers {
			m.Remove(f)
		}
	}
}
