package machine

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// callSites holds how the source calls each function, by name. Indirect calls have the empty one.
type callSites struct {
	sites map[string]*callSite
	exits []exit
}

type callSite struct {
	assignment
	name string
	// invoke writes the call, and returns its result. Only an indirect call has an address.
	invoke func(b *Builder, address Value, args []Value) Value
	// form tells apart the calls that the assembly does not.
	form string
}

// unmodelledFunctionAttributes change which registers are free, or add code that the IR does not show.
var unmodelledFunctionAttributes = []string{
	"interrupt", "naked", "no_callee_saved_registers", "no_caller_saved_registers", "shadowcallstack", "safestack",
	"split-stack", "sanitize_*", "speculative_load_hardening", "fentry-call", "instrument-function-*", "function-instrument",
	"denormal*", // the code may rely on a mode that the machine is not in
}

// requireModelled refuses a function whose code cannot be compared with it by value.
func requireModelled(f *ir.Function) {
	requireC(f.CallConv, f.Attrs)
	if f.Prefix != nil || f.Prologue != nil || f.GC != "" {
		Refuse("prefix data and garbage collectors are not modelled")
	}
	requireSmallFrame(f)
	for in := range f.Instructions {
		if in.Op == ir.OpInvoke {
			Refuse("exception tables are not modelled")
		}
		for use := range in.Uses {
			_, isAsm := (*use).(*ir.InlineAsm)
			switch t := (*use).Type(); {
			case isAsm:
				Refuse("inline assembly is not modelled")
			case *use == f:
				Refuse("a function that refers to itself is not modelled")
			case t.Scalable || in.Typ.Scalable:
				Refuse("scalable vectors are not modelled in machine code")
			case t.Scalar().AddrSpace != 0:
				Refuse("other address spaces are not modelled in machine code")
			}
		}
	}
}

// requireSmallFrame leaves half of the modelled stack for spills and padding.
func requireSmallFrame(f *ir.Function) {
	var bytes float64
	for in := range f.Instructions {
		if in.Op != ir.OpAlloca || in.ElemType.Scalable {
			continue
		}
		count := uint64(1)
		if len(in.Operands) > 0 {
			if n, isConstant := ir.IntValue(in.Operands[0]); isConstant {
				count = n.Uint64()
			}
		}
		bytes += float64(count)*float64(f.Module.Layout.AllocSize(in.ElemType)) + float64(in.Align)
	}
	if bytes > frameBytes/2 {
		Refuse("locals of over %d KiB are not modelled", frameBytes/2>>10)
	}
}

func requireC(convention string, attrs ir.Attributes) {
	if convention != "" {
		Refuse("the calling convention %s is not modelled", convention)
	}
	for _, a := range attrs {
		if matchesAny(a.Name, unmodelledFunctionAttributes) {
			Refuse("the attribute %s is not modelled in machine code", a.Name)
		}
	}
}

// isolate copies a function to a module of its own, where it knows of its callees only what their declarations say.
func isolate(f *ir.Function) *ir.Function {
	f = f.Extract()
	for _, other := range f.Module.Functions {
		if other != f {
			other.Blocks, other.Err = nil, nil
		}
	}
	return f
}

func signatureOf(f *ir.Function) signature {
	sig := signature{Call: Call{Variadic: f.Sig.Variadic}, result: item{f.Sig.Result, f.RetAttrs}, named: len(f.Params)}
	for _, p := range f.Params {
		sig.params = append(sig.params, item{p.Typ, p.Attrs})
	}
	return sig
}

func signatureOfCall(in *ir.Instruction) signature {
	call, callee := in.Call, in.Callee()
	sig := signature{Call: Call{Variadic: call.Sig.Variadic}, result: item{in.Typ, call.RetAttrs}, named: len(call.Sig.Params)}
	for i, arg := range in.Operands {
		sig.params = append(sig.params, item{arg.Type(), call.ArgAttr(i)})
	}
	if callee == nil {
		return sig
	}
	requireC(callee.CallConv, callee.Attrs)
	if !callee.Sig.Equal(call.Sig) {
		Refuse("a call does not match the declaration of %s", "@"+callee.Name)
	}
	sig.result.attrs = slices.Concat(call.RetAttrs, callee.RetAttrs)
	for i, p := range callee.Params {
		sig.params[i].attrs = slices.Concat(sig.params[i].attrs, p.Attrs)
	}
	return sig
}

// surveySource notes how the source calls each function. It makes the extensions that the convention
// promises part of the source, so that the bits above a narrow argument or result are compared too.
func (b *Builder) surveySource(own assignment) {
	source := b.lifted.Source
	var calls []*ir.Instruction
	for _, in := range slices.Collect(source.Instructions) {
		b.volatile = b.volatile || in.Flags.Has(ir.Volatile)
		if in.Atomic != nil {
			b.lifted.Caveat = "other threads are not modelled, so orderings and fences were not checked"
		}
		loosen(in)
		switch {
		case in.Op == ir.OpRet && len(in.Operands) > 0:
			extend(in, 0, own.result)
		case in.Call != nil && matchesAny(calleeName(in), targetIntrinsics):
			b.expandIntrinsic(in)
		case in.Call != nil && !strings.HasPrefix(calleeName(in), "llvm."):
			calls = append(calls, in)
			b.noteCall(in)
		}
	}
	for _, in := range calls {
		extendArguments(in, b.calls.sites[calleeName(in)].params)
	}
	source.Sig = ir.FunctionType(own.result.extended(), source.Sig.Params...)
	source.RetAttrs = withoutExtension(source.RetAttrs)
	for _, p := range source.Params {
		p.Attrs = withoutExtension(p.Attrs)
	}
}

func withoutExtension(attrs ir.Attributes) ir.Attributes {
	return attrs.Without("signext").Without("zeroext")
}

func calleeName(in *ir.Instruction) string {
	if f := in.Callee(); f != nil {
		return f.Name
	}
	return ""
}

func (b *Builder) noteCall(in *ir.Instruction) {
	requireC(in.Call.CallConv, in.Call.Attrs)
	site := &callSite{assignment: b.target.assign(signatureOfCall(in)), name: calleeName(in)}
	for _, t := range append([]transfer{site.result}, site.params...) {
		site.form += fmt.Sprint(t.typ, t.extended(), t.passings)
	}
	if other := b.calls.sites[calleeName(in)]; other != nil && other.form != site.form {
		Refuse("calls to one function with different types of arguments are not modelled")
	}
	b.calls.sites[calleeName(in)] = site
	site.invoke = func(b *Builder, address Value, args []Value) Value {
		call := ir.NewCall(in.Call.Sig, in.Call.Callee)
		if in.Callee() == nil {
			call.Call.Callee = address.As(ir.Ptr).IR
		}
		for _, arg := range args {
			call.Operands = append(call.Operands, arg.IR)
		}
		if result := b.Emit(call); !result.Type().IsVoid() {
			return result.Freeze()
		}
		return b.Of(call)
	}
}

func extendArguments(call *ir.Instruction, params []transfer) {
	sig := new(*call.Call.Sig)
	sig.Params = slices.Clone(sig.Params)
	for i, param := range params {
		extend(call, i, param)
		if i < len(sig.Params) {
			sig.Params[i] = param.extended()
		}
	}
	call.Call.Sig = sig
	if callee := call.Callee(); callee != nil {
		callee.Sig = sig
		for i, p := range callee.Params {
			p.Typ = sig.Params[i]
		}
	}
}

func extend(user *ir.Instruction, operand int, t transfer) {
	if t.extended() == t.typ {
		return
	}
	op := ir.OpZExt
	if t.fill() == SignBits {
		op = ir.OpSExt
	}
	user.Operands[operand] = ir.NewInstruction(op, t.extended(), user.Operands[operand]).InsertBefore(user)
}
