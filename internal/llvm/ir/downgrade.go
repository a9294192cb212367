package ir

import (
	"regexp"
	"slices"

	"reviewbot/internal/llvm/release"
)

var onceExperimental = regexp.MustCompile(`^llvm\.(vector\.(?:reverse|(?:de)?interleave2)\.)`)

// Downgrade undoes the parser's upgrades, so that a release that read the text of m also reads
// what its [Printer] prints. Afterwards m is only fit for printing. Version 0 is the newest.
func (m *Module) Downgrade(version int) {
	for _, f := range m.Functions {
		if f.isIntrinsic() {
			m.downgradeIntrinsic(f, version)
		}
		f.Attrs = f.Attrs.spelledFor(version)
		for _, p := range f.Params {
			p.Attrs = p.Attrs.spelledFor(version)
		}
		for inst := range f.Instructions {
			if call := inst.Call; call != nil {
				call.Attrs = call.Attrs.spelledFor(version)
				call.ArgAttrs = mapped(call.ArgAttrs, func(as Attributes) Attributes { return as.spelledFor(version) })
			}
		}
	}
}

// downgradeIntrinsic drops the attributes, as each release gives an intrinsic its own.
func (m *Module) downgradeIntrinsic(f *Function, version int) {
	f.Attrs, f.RetAttrs = nil, nil
	for _, p := range f.Params {
		p.Attrs = nil
	}
	switch name := f.Intrinsic(); {
	case !release.VectorReverse.In(version) && onceExperimental.MatchString(f.Name),
		!release.StepVector.In(version) && name == "llvm.stepvector",
		!release.Subvectors.In(version) && (name == "llvm.vector.insert" || name == "llvm.vector.extract"):
		m.Rename(f, "llvm.experimental."+f.Name[len(intrinsicPrefix):])
	}
}

func (as Attributes) spelledFor(version int) Attributes {
	if a, ok := as.Get("captures"); ok && !release.Captures.In(version) && a.Value == "(none)" {
		as = as.Without("captures").With(Attribute{Name: "nocapture"})
	}
	if release.MemoryAttribute.In(version) || !as.Has("memory") {
		return as
	}
	effects := as.Memory()
	as = as.Without("memory")
	// Of each group, the first that holds says the most.
	for _, group := range [][]string{
		{"readnone", "readonly", "writeonly"}, {"readnone", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"},
	} {
		if n := slices.IndexFunc(group, func(name string) bool { return effects&^oldMemoryAttributes[name] == 0 }); n >= 0 {
			as = as.With(Attribute{Name: group[n]})
		}
	}
	return as
}

// StripDebugInfo removes debug records, locations and the calls that older releases have for records.
func (m *Module) StripDebugInfo() {
	stripDebugInfo(m)
	for name := range debugArity {
		intrinsic := m.Function(name)
		if intrinsic == nil {
			continue
		}
		for _, f := range m.Functions {
			for _, b := range f.Blocks {
				b.Instrs = slices.DeleteFunc(b.Instrs, func(inst *Instruction) bool { return inst.Callee() == intrinsic })
			}
		}
		m.Remove(intrinsic)
	}
}
