package attribute

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// AddsUnchecked reports whether a target says something that its source does not, and that no run holds it to,
// or the source does something that no run shows. Such a target may be wrong though it agrees on every input.
func AddsUnchecked(source, target *ir.Function) bool {
	if !keepsSignature(source, target) || target.UndefinedGroup && len(source.Attrs) == 0 {
		return true
	}
	for in := range source.Instructions {
		if hasUnseenEffect(in) {
			return true
		}
	}
	for in := range target.Instructions {
		isUnchecked := func(md ir.Attachment) bool {
			treatment := treatmentOn(in, md.Kind)
			return treatment != Enforced && treatment != Inert
		}
		if slices.ContainsFunc(in.Metadata, isUnchecked) || in.Call != nil && !keepsCalls(source, in) {
			return true
		}
	}
	return false
}

// hasUnseenEffect is true of an instruction that matters to a device, a debugger or other threads, in ways that no run shows.
func hasUnseenEffect(in *ir.Instruction) bool {
	if in.Call == nil {
		return in.Flags.Has(ir.Volatile)
	}
	attrs := in.Call.Attrs
	if f := in.Callee(); f != nil {
		attrs = slices.Concat(attrs, f.Attrs)
	}
	return attrs.Has("convergent") || attrs.Has("noduplicate") || in.Call.Tail == "notail" || calleeName(in) == "llvm.fake.use"
}

func keepsSignature(source, target *ir.Function) bool {
	return source.CallConv == target.CallConv && source.GC == target.GC && source.Prologue == nil && source.Prefix == nil && target.Prologue == nil &&
		keeps(source.Attrs, target.Attrs) && keeps(source.RetAttrs, target.RetAttrs) &&
		slices.EqualFunc(source.Params, target.Params, func(a, b *ir.Param) bool { return keeps(a.Attrs, b.Attrs) })
}

// keepsCalls holds a call of the target against each of the source's to the same callee, as any may be its origin.
func keepsCalls(source *ir.Function, call *ir.Instruction) bool {
	if call.Call.UndefinedGroup || len(call.Call.Bundles) > 0 && !isAssume(call) {
		return false
	}
	found := false
	for in := range source.Instructions {
		if in.Call == nil || calleeName(in) != calleeName(call) {
			continue
		}
		found = true
		if !keepsCall(in, call) {
			return false
		}
	}
	return found || keepsCall(&ir.Instruction{Call: &ir.Call{Callee: call.Call.Callee, CallConv: call.Call.CallConv}}, call)
}

func keepsCall(source, target *ir.Instruction) bool {
	from, to := source.Call, target.Call
	declared := new(ir.Function)
	if f := source.Callee(); f != nil {
		declared = f
	}
	if declared.Name != "" && !keepsSignature(declared, target.Callee()) ||
		from.CallConv != to.CallConv || (from.Tail == "musttail") != (to.Tail == "musttail") || len(from.Bundles) > 0 && !isAssume(source) {
		return false
	}
	// What the declaration says holds at every call.
	keepsAt := func(declared, from, to ir.Attributes) bool {
		return keeps(from, slices.DeleteFunc(slices.Clone(to), func(a ir.Attribute) bool { return Of(a) == Assumed && has(declared, a) }))
	}
	for i := range target.Operands {
		var ofParam ir.Attributes
		if i < len(declared.Params) {
			ofParam = declared.Params[i].Attrs
		}
		if !keepsAt(ofParam, from.ArgAttr(i), to.ArgAttr(i)) {
			return false
		}
	}
	return keepsAt(declared.Attrs, from.Attrs, to.Attrs) && keepsAt(declared.RetAttrs, from.RetAttrs, to.RetAttrs)
}

// keeps reports whether the target's attributes make no new promise, and change no convention.
func keeps(source, target ir.Attributes) bool {
	adds := func(a ir.Attribute) bool { return Of(a) != Enforced && Of(a) != Inert && !has(source, a) }
	drops := func(a ir.Attribute) bool { return Of(a) == Convention && !has(target, a) }
	return !slices.ContainsFunc(target, adds) && !slices.ContainsFunc(source, drops)
}

func has(attrs ir.Attributes, a ir.Attribute) bool {
	other, ok := attrs.Get(a.Name)
	return ok && other.String() == a.String()
}

func calleeName(call *ir.Instruction) string {
	if f := call.Callee(); f != nil {
		return f.Name
	}
	return ""
}
