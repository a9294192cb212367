package cpprules

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var deprecatedAPI = &rule{
	ID:       "deprecated-api",
	Group:    engine.API,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Call of a deprecated or removed LLVM API",
		Why: "A call can slip in between CI and the merge, and then breaks `-Werror` builds. reviewbot knows what the IR " +
			"and ADT headers of each release declare and deprecate, down to one overload such as " +
			"`insertBefore(Instruction *)`. The headers that the change edits come first, and then the target branch's; " +
			"each of those costs a request, so a review reads about one for each changed source.",
		Silent: "Namesakes in machine IR, MLIR, VPlan and SandboxIR; calls that another overload may take; code that " +
			"suppresses the warning or is conditional on an LLVM version macro; and the API's own header and source.",
		Bad:  "cast<Instruction>(V)->moveBefore(Phi);",
		Good: "cast<Instruction>(V)->moveBefore(Phi->getIterator());",
	},
	Run: func(p *pass) {
		if p.isUnder("llvm/lib/IR/", "llvm/IR/", "llvm/ADT/") {
			return
		}
		var calls []*syntax.Node
		for call := range p.nodes(syntax.Call, syntax.New) {
			if p.matters(call.Span) && !p.usesOtherIR(call) && !isConstantExprCall(call) {
				calls = append(calls, call)
			}
		}
		info := p.code.Info
		for _, name := range p.headersToRead(calls) {
			if header := p.header(name); header != nil {
				info = info.Under(header)
			}
		}
		suppressed := sync.OnceValue(func() [][]int { return suppressedRegion.FindAllStringIndex(p.code.Source, mostRegions) })
		for _, call := range calls {
			d, isDeprecated := info.Call(call).Deprecation()
			isSuppressed := func(region []int) bool { return region[0] < call.Start && call.Start < region[1] }
			if isDeprecated && !slices.ContainsFunc(suppressed(), isSuppressed) && !call.ConditionalOn(versionMacro) {
				p.reportDeprecation(call, d)
			}
		}
	},
}

const mostRegions = 100

var suppressedRegion = regexp.MustCompile(`(?s)(?:DEPRECATED_DECLARATIONS_PUSH|ignored "-Wdeprecated).*?(?:DECLARATIONS_POP|diagnostic pop|$)`)

// headersToRead returns the target branch's headers that could overrule a finding, and then,
// as far as the file's share of requests goes, those that could decide the most calls.
func (p *pass) headersToRead(calls []*syntax.Node) []string {
	var needed []string
	wanted := map[string]int{}
	for _, n := range calls {
		if d, isDeprecated := p.call(n).Deprecation(); isDeprecated {
			needed = append(needed, d.Member.Header)
		} else if header := p.call(n).Header(); strings.HasPrefix(header, "llvm/IR/") || strings.HasPrefix(header, "llvm/ADT/") {
			wanted[header]++
		}
	}
	slices.Sort(needed)
	needed = slices.Compact(needed)
	const spareRequests = 2
	share := 1 + spareRequests/len(p.Change.Files)
	for _, header := range slices.SortedFunc(maps.Keys(wanted), func(a, b string) int { return cmp.Or(wanted[b]-wanted[a], strings.Compare(a, b)) }) {
		if !slices.Contains(needed, header) && (p.AtBase || len(needed) < share) {
			needed = append(needed, header)
		}
	}
	return slices.DeleteFunc(needed, func(header string) bool { return !strings.HasPrefix(header, "llvm/") })
}

// replacements advises on the APIs whose marker names no replacement, or that went without one.
var replacements = map[string]finding.Text{
	"getNextNonDebugInstruction": "`getNextNode()`",
	"getPrevNonDebugInstruction": "`getPrevNode()`",
	"getFirstNonPHI":             "`getFirstNonPHIIt()`",
	"getPointerTo":               "`PointerType::get`",
	"getUnqual":                  "the overload that takes an LLVMContext",
	"getDeclaration":             "`Intrinsic::getOrInsertDeclaration`",
	"make_scope_exit":            "`scope_exit`",
	"Cases":                      "a braced list of cases",
	"CasesLower":                 "a braced list of cases",
	"PointerType::get":           "the overload that takes an LLVMContext",
}

func (p *pass) reportDeprecation(call *syntax.Node, d api.Deprecation) {
	state := stateOf(d)
	switch {
	case d.Argument != nil:
		p.reportPointerPosition(d.Argument, d.Argument, state)
		return
	case d.Member.Scope == "Instruction" && p.call(call).Insertion().Arg.Type().Pointer:
		p.reportPointerPosition(call, call.Arg(0), state)
		return
	}
	replacement := cmp.Or(replacements[d.Member.Qualified()], replacements[d.Member.Name])
	if advice := d.Member.Advice; replacement == "" && advice != "" && !strings.Contains(advice, " ") {
		replacement = finding.Code(advice)
	}
	p.report(call, "%s %s. Use %s.", d.Member.Qualified(), state, cmp.Or(replacement, "its replacement"))
}

func (p *pass) reportPointerPosition(n, position *syntax.Node, state finding.Text) {
	// An iterator made from such a pointer silences the compiler and keeps the bug.
	if slices.ContainsFunc(p.code.Use(position).Places(), func(place flow.Place) bool {
		return place.Relation == flow.BlockStart || place.Relation == flow.FirstNonPHI
	}) {
		p.report(n, "An `Instruction *` as a position %s. Pass the block's own iterator, such as `getFirstNonPHIIt()`, untouched.", state)
		return
	}
	remark := p.report(n, "An `Instruction *` as a position %s. Pass an iterator, from `getIterator()`.", state)
	switch {
	case position.IsOp(syntax.Pointer, "&") && position.Operand().Is(syntax.Identifier):
		remark.replace(position.Span, position.Operand().Text()+".getIterator()")
	case isPrimary(position) && n != position: // Create also accepts a null pointer.
		remark.replace(position.Span, position.Text()+"->getIterator()")
	}
}

// stateOf says what has become of an API.
func stateOf(d api.Deprecation) finding.Text {
	switch {
	case d.IsGone && d.Release != 0:
		return finding.Textf("was removed in LLVM %d", d.Release)
	case d.IsGone:
		return "is gone from the target branch"
	case d.Release != 0:
		return finding.Textf("is deprecated since LLVM %d", d.Release)
	case strings.Contains(d.Member.Advice, " "):
		return finding.Textf("is deprecated on the target branch (%s)", d.Member.Advice)
	}
	return "is deprecated on the target branch"
}
