package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var assertOnlyVariable = &rule{
	ID:       "assert-only-variable",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Variable that only asserts and debug output read",
		Why: "Without assertions the variable is unused, which breaks the `-Werror` builds that pre-merge CI does " +
			"not run. Mark it `[[maybe_unused]]`, which the coding standards prefer to a cast to `void`.",
		Silent: "Variables that are marked, cast to `void`, under `#ifndef NDEBUG` or declared in a condition; " +
			"structured bindings; and objects with destructors, about which compilers do not warn.",
		Bad:  "bool Erased = Pending.erase(I);\nassert(Erased && \"not pending\");",
		Good: "[[maybe_unused]] bool Erased = Pending.erase(I);\nassert(Erased && \"not pending\");",
	},
	Run: func(p *pass) {
		for _, v := range p.code.Vars {
			if !v.Is(syntax.LoopVariable) && (!v.Is(syntax.Local) || v.Init == nil) || !drawsUnusedWarning(v) ||
				!slices.ContainsFunc(v.Uses, (*syntax.Node).IsDebugOnly) || slices.ContainsFunc(v.Uses, isReadInRelease) {
				continue
			}
			isMarked := strings.Contains(strings.ToLower(strings.Join(v.Decl.Attributes(), " ")), "unused")
			if !isMarked && !v.Decl.IsDebugOnly() && !v.Name.ConditionalOn(checkingMacro) && !v.HasHiddenUses() && p.seesEndOf(v.Decl.Parent) {
				remark := p.reportFlaw(v.Name, "%s is read only by `assert` or `LLVM_DEBUG`, so it is unused without assertions and breaks `-Werror` builds. Mark it `[[maybe_unused]]`.", v.Name.Text())
				remark.edit(insertion(declarationStart(v), "[[maybe_unused]] "))
				// An object of a class that is not known may have a destructor.
				remark.inlineIf(v.Name.Type().Known() || v.Spelled.Pointer || v.Spelled.Reference || !v.Init.Is(syntax.Call) || v.Init.Receiver() != nil)
			}
		}
	},
}

func declarationStart(v *syntax.Var) int {
	if v.Is(syntax.LoopVariable) {
		return v.Decl.Child(0).Start
	}
	return v.Decl.Start
}

// isReadInRelease leaves out the statements that only set a number or a pointer, as compilers do.
func isReadInRelease(use *syntax.Node) bool {
	t, parent := use.Var().Spelled, use.Parent
	onlySets := (parent.Is(syntax.Increment) || parent.Is(syntax.Assignment) && use.Fills("left")) && parent.Parent.Is(syntax.Statement)
	return !use.IsDebugOnly() && (!onlySets || use.Enclosing(syntax.Lambda) != use.Var().Name.Enclosing(syntax.Lambda) || t.Reference || !t.Builtin && !t.Pointer)
}

// ownerFactory matches the functions that usually return an object with a destructor.
var ownerFactory = regexp.MustCompile(`^([A-Z]|make_|to_|scope_exit|str$|lock|clone|take|create|toString)|Guard|Scope|AsString`)

// plainValues are LLVM's everyday classes without a destructor.
var plainValues = strings.Fields("Register MCRegister EVT MVT LLT SDValue StringRef ArrayRef TypeSize ElementCount Align QualType")

var capturesNoCopy = regexp.MustCompile(`^\[((&\w*|this)(, *)?)*\]`)

func drawsUnusedWarning(v *syntax.Var) bool {
	t := v.Spelled
	if t.Pointer || t.Reference || t.Builtin || t.Is(plainValues...) && v.Init.Is(syntax.Call) {
		return true
	}
	// A lambda's copy of an object may have a destructor.
	if v.Is(syntax.LoopVariable) || v.Init.Is(syntax.Lambda) && !capturesNoCopy.MatchString(v.Init.Text()) {
		return false
	}
	resolved := v.Name.Type()
	mayOwn := resolved.Known() || v.Init.Is(syntax.Call) && ownerFactory.MatchString(v.Init.Name())
	return t.Is("auto") && (resolved.Pointer || resolved.Builtin || resolved.Is(plainValues...) || !mayOwn)
}
