package exec

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/libc"
	"reviewbot/internal/refine/exec/memory"
)

// callee is the function that stands in for a declared one. It keeps every promise that its
// declaration or any call in either function makes, so it is a possible callee for all of them.
type callee struct {
	// name is empty for the one that all indirect calls share.
	name   string
	memory ir.MemoryEffects
	// noReturn comes from the source alone, which must not lose it to a target's claim.
	noReturn, willReturn, noUnwind bool
	noAlias, makesNoPoison         bool
	speculatable                   bool
	// inSource says that the source has a call to it.
	inSource bool
	// tail says that some call of the source promises to leave the caller's locals alone.
	tail   bool
	params []parameter
	// returnsTwice is for setjmp and its kin.
	returnsTwice bool
	// mismatched says that some call has another type than the declared one.
	mismatched bool
	// special is an attribute that gives it a meaning which only the library's own functions are modelled with.
	special string
}

type parameter struct {
	forbidden                          ir.Access
	byval                              *ir.Type
	initializes                        []ir.Range
	returned, uncaptured, deadOnUnwind bool
}

// param returns what is known of parameter i.
func (c *callee) param(i int) parameter {
	if i < len(c.params) {
		return c.params[i]
	}
	return parameter{}
}

// isEvent reports whether calls must be kept, in their order. A callee that does not both read and
// write some state of its own can be dropped, repeated or moved, so its stand-in only returns a value.
func (c *callee) isEvent() bool {
	return c.noReturn || c.memory.On(ir.OtherMem) == ir.ReadWrite || c.memory.On(ir.InaccessibleMem) == ir.ReadWrite
}

// keepsPointers reports whether it can use the pointers to locals that have escaped.
func (c *callee) keepsPointers() bool { return c.memory.On(ir.OtherMem) == ir.ReadWrite && !c.tail }

func (c *callee) noteSpecial(attrs ir.Attributes) {
	for _, a := range attrs {
		if attribute.Of(a) == attribute.Allocator || a.Name == "dead_on_return" {
			c.special = a.Name
		}
	}
}

func (c *callee) promise(attrs, result ir.Attributes) {
	c.noteSpecial(attrs)
	c.memory &= attrs.Memory()
	c.returnsTwice = c.returnsTwice || attrs.Has("returns_twice")
	c.willReturn = c.willReturn || attrs.Has("willreturn") || attrs.Has("speculatable")
	c.noUnwind = c.noUnwind || attrs.Has("nounwind") || attrs.Has("speculatable")
	if attrs.Has("vector-function-abi-variant") {
		c.willReturn, c.noUnwind = true, true // lanes are computed side by side
	}
	c.noAlias = c.noAlias || result.Has("noalias")
	c.makesNoPoison = c.makesNoPoison || attrs.Has("nocreateundeforpoison")
	if attrs.Has("speculatable") {
		c.memory, c.speculatable = 0, true
	}
}

func (c *callee) promiseOfParam(i int, attrs ir.Attributes) {
	c.noteSpecial(attrs)
	for len(c.params) <= i {
		c.params = append(c.params, parameter{})
	}
	p := &c.params[i]
	p.forbidden |= ir.ReadWrite &^ memory.AllowedAccess(attrs)
	p.deadOnUnwind = p.deadOnUnwind || attrs.Has("dead_on_unwind")
	p.returned = p.returned || attrs.Has("returned")
	p.uncaptured = p.uncaptured || memory.LimitsCapture(attrs) || attrs.Has("byval")
	if byval, ok := attrs.Get("byval"); ok {
		p.byval = byval.Type
	}
	if initializes, ok := attrs.Get("initializes"); ok {
		p.initializes = slices.CompactFunc(append(p.initializes, initializes.Ranges...), func(a, b ir.Range) bool {
			return a.Lo.Cmp(b.Lo) == 0 && a.Hi.Cmp(b.Hi) == 0
		})
	}
}

func calleeName(in *ir.Instruction) string {
	if f := in.Callee(); f != nil {
		return memory.SymbolName(f)
	}
	return ""
}

// noteCall gathers the promises of one call, and of the declaration that it calls.
func (env *Environment) noteCall(in *ir.Instruction, inSource bool) {
	name := calleeName(in)
	c := env.callees[name]
	if c == nil {
		c = &callee{name: name, memory: env.Shared.Effects}
		env.callees[name] = c
	}
	c.promise(in.Call.Attrs, in.Call.RetAttrs)
	c.inSource = c.inSource || inSource
	c.noReturn = c.noReturn || inSource && in.Call.Attrs.Has("noreturn")
	c.tail = c.tail || inSource && isTailCall(in)
	for i, attrs := range in.Call.ArgAttrs {
		c.promiseOfParam(i, attrs)
	}
	f := in.Callee()
	if f == nil {
		return
	}
	c.promise(f.Attrs, f.RetAttrs)
	c.noReturn = c.noReturn || f.Attrs.Has("noreturn")
	if slices.Contains(terminators, f.Name) {
		c.noReturn, c.noUnwind = true, true
	}
	if isProbablyPure(f) {
		c.memory, c.speculatable = 0, true
	}
	c.mismatched = c.mismatched || !matchesDeclaration(in)
	for i, param := range f.Params {
		c.promiseOfParam(i, param.Attrs)
	}
}

// isProbablyPure is for a function that LLVM knows better than a test declares it. It only makes a guess more likely to fit.
func isProbablyPure(f *ir.Function) bool {
	if f.Sig.Result.IsVoid() || slices.ContainsFunc(f.Sig.Params, func(t *ir.Type) bool { return t.Scalar().IsPointer() }) {
		return false
	}
	return strings.HasPrefix(f.Name, "llvm.") || libc.IsMath(f.Name)
}

func matchesDeclaration(call *ir.Instruction) bool {
	f := call.Callee()
	return f.Sig.Equal(call.Call.Sig) && f.CallConv == call.Call.CallConv
}

func isTailCall(in *ir.Instruction) bool { return in.Call.Tail == "tail" || in.Call.Tail == "musttail" }

// terminators are known to LLVM only for never returning.
var terminators = []string{"llvm.trap", "llvm.ubsantrap", "abort", "exit", "_Exit"}

// ReadsExposed reports whether it can read what other pointers of the input reach.
func (c *callee) ReadsExposed() bool { return c.memory.On(ir.OtherMem)&ir.Read != 0 }
