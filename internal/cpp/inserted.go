package cpp

import "slices"

// Inserted returns the first instruction put at the position: the site's
// receiver or result, or the builder's next call. It is nil if the builder is
// moved first or builds nothing in this function, and the call that is handed
// the builder if one comes first.
func (p Position) Inserted() *Node {
	if p.Builder == nil {
		if p.Site.Receiver() != nil && !p.Site.IsCall("getAsInstruction") {
			return p.Site.Receiver()
		}
		return p.Site
	}
	if p.Builder == p.Site {
		return p.Site.MethodCall()
	}
	for statement := range p.Site.Following(nil) {
		var first *Node
		for call := range statement.All(Call) {
			// Arguments are built before the call that takes them.
			if p.usesBuilder(call) && (first == nil || call.Within(first)) {
				first = call
			}
		}
		if first.movesBuilder() {
			return nil
		}
		if first != nil {
			return first
		}
	}
	return nil
}

func (p Position) usesBuilder(call *Node) bool {
	builder := p.Builder.Object()
	if call.Receiver().Object().Same(builder) {
		return call.isEmitting() || call.movesBuilder() || call.IsCall("Insert")
	}
	return slices.ContainsFunc(call.Args(), func(arg *Node) bool { return arg.Object().Same(builder) })
}

// InsertsPHI reports whether the first instruction put at the position is a PHI.
func (p Position) InsertsPHI() bool {
	inserted := p.Inserted()
	if inserted.IsCall("Insert") {
		inserted = inserted.Arg(0)
	}
	origin := inserted.Origin()
	return inserted.IsPHI() || origin.IsCall("CreatePHI") || origin.CreatedClass() == "PHINode" ||
		origin.IsCall("clone") && origin.Receiver().IsPHI()
}

// InsertsNonPHI reports whether the first instruction put at the position is surely no PHI.
func (p Position) InsertsNonPHI() bool {
	inserted := p.Inserted()
	if inserted == nil || p.InsertsPHI() {
		return false
	}
	if p.Builder != nil && !inserted.IsCall("Insert") {
		hasUnknownOpcode := inserted.IsCall("buildInstr") && !inserted.Arg(0).Is(Qualified)
		return inserted.isEmitting() && inserted.Receiver() != nil && !hasUnknownOpcode
	}
	if p.Builder != nil {
		inserted = inserted.Arg(0)
	}
	class := inserted.Origin().CreatedClass()
	if class == "" || class == "Instruction" {
		class = inserted.Class()
	}
	return class == "Value" || class != "Instruction" && IsInstructionClass(class) || p.Site.IsCall("getAsInstruction")
}

// Builds reports whether the value is an instruction that is put at the position.
func (p Position) Builds(value *Node) bool {
	origin := value.Origin()
	if p.Builder != nil {
		return origin.Is(Call) && origin.Start > p.Site.Start && p.usesBuilder(origin)
	}
	return origin == p.Site || value.Aliases(p.Site.Receiver()) && !p.Site.IsCall("getAsInstruction")
}
