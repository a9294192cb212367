package cpprules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var deprecatedAPI = &rule{
	ID:       "deprecated-api",
	Group:    engine.API,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Call of a deprecated or removed LLVM API",
		Why: "A call can slip in between CI and the merge, and then breaks `-Werror` builds. The markers are read " +
			"from the core IR and ADT headers of the target branch, for calls whose class is written or declared in " +
			"the file; each header costs a request, so a review reads about one for each changed source. A table " +
			"covers overloads such as `insertBefore(Instruction *)` and removals that had no marker. Where the " +
			"header is not at hand, that table and the LLVM version decide.",
		Silent: "Namesakes in machine IR, MLIR, VPlan and SandboxIR; code that suppresses the warning or is " +
			"conditional on an LLVM version macro; and the API's own header and source.",
		Bad:  "New->insertBefore(BB->getTerminator());",
		Good: "New->insertBefore(BB->getTerminator()->getIterator());",
	},
	Run: func(p *pass) {
		search := deprecationSearch{pass: p, consulted: map[string]bool{}, unlisted: map[string][]*cpp.Node{}}
		search.suppressed = sync.OnceValue(func() [][]int { return suppressedRegion.FindAllStringIndex(p.code.Source, mostRegions) })
		for call := range p.nodes(cpp.Call) {
			search.lookUp(call)
		}
		for _, at := range p.code.Positions() {
			if at.Site.Receiver() == nil && at.Site.CreatedClass() != "" && isInstructionPointer(at.Arg) && search.concerns(at.Arg) {
				search.reportKnown(pointerPosition, at.Arg, at.Arg)
			}
		}
		search.reportMarked()
	},
}

// deprecationSearch is the rule's state for one file.
type deprecationSearch struct {
	*pass
	consulted map[string]bool
	// unlisted holds the calls that only a marker can show to be deprecated, by header.
	unlisted map[string][]*cpp.Node
	// suppressed returns the offsets of the regions that turn the compiler's warning off.
	suppressed func() [][]int
}

const mostRegions = 100

var suppressedRegion = regexp.MustCompile(`(?s)(?:DEPRECATED_DECLARATIONS_PUSH|ignored "-Wdeprecated).*?(?:DECLARATIONS_POP|diagnostic pop|$)`)

func (s deprecationSearch) concerns(n *cpp.Node) bool {
	return (s.AtBase || s.isChanged(n.Span)) && !s.usesOtherIR(n) && !s.isUnder("llvm/lib/IR/", "llvm/IR/", "llvm/ADT/")
}

func (s deprecationSearch) lookUp(call *cpp.Node) {
	if !s.concerns(call) {
		return
	}
	name := call.Name()
	if i := slices.IndexFunc(knownDeprecations, func(d knownDeprecation) bool { return d.name == name && d.matches(call) }); i >= 0 {
		s.reportKnown(knownDeprecations[i], call, call.Arg(0))
		return
	}
	for _, owner := range ownersOf(call) {
		if header := headerOf(owner); header != "" {
			s.unlisted[header] = append(s.unlisted[header], call)
		}
	}
}

func (s deprecationSearch) reportKnown(d knownDeprecation, n, position *cpp.Node) {
	s.consulted[d.header] = true
	state := s.stateOf(d)
	if state == "" || s.isExcused(n) {
		return
	}
	if d.replacement != iteratorOverload {
		s.report(n, "%s %s. Use %s.", d.owner+"::"+d.name, state, asProseOrCode(d.replacement))
		return
	}
	// An iterator made from such a pointer silences the compiler and keeps the bug.
	if position.Origin().IsCall("getFirstNonPHI", "getFirstNonPHIIt", "getFirstInsertionPt", "begin", "front") {
		s.report(n, "An `Instruction *` as a position %s. Pass the block's own iterator, such as `getFirstNonPHIIt()`, untouched.", state)
		return
	}
	remark := s.report(n, "An `Instruction *` as a position %s. Pass an iterator, from `getIterator()`.", state)
	switch {
	case position.IsOp(cpp.Pointer, "&") && position.Operand().Is(cpp.Identifier):
		remark.replace(position.Span, position.Operand().Text()+".getIterator()")
	case isPrimary(position) && n != position: // Create also accepts a null pointer.
		remark.replace(position.Span, position.Text()+"->getIterator()")
	}
}

func asProseOrCode(text string) finding.Text {
	if strings.Contains(text, " ") {
		return finding.Text(text)
	}
	return finding.Code(text)
}

// stateOf says what has become of an API, or nothing if it is in good standing.
func (s deprecationSearch) stateOf(d knownDeprecation) finding.Text {
	header := s.header(d.header)
	overloads := slices.DeleteFunc(header.Overloads(d.owner, d.name), func(m cpp.Method) bool {
		return d.parameter != "" && (len(m.Parameters) == 0 || !strings.HasPrefix(finding.Squash(m.Parameters[0]), finding.Squash(d.parameter)))
	})
	switch version := s.Config.LLVMVersion; {
	case header == nil && d.gone != 0 && d.gone <= version:
		return finding.Textf("was removed in LLVM %d", d.gone)
	case header == nil && d.since != 0 && d.since <= version:
		return finding.Textf("is deprecated since LLVM %d", d.since)
	case header.Defines(d.owner) && len(overloads) == 0:
		return "is gone from the target branch"
	case len(overloads) > 0 && overloads[0].Deprecated:
		return deprecatedBy(overloads[0].Marker)
	}
	return ""
}

func deprecatedBy(m cpp.Marker) finding.Text {
	if m.Message == "" {
		return "is deprecated on the target branch"
	}
	return finding.Textf("is deprecated on the target branch (%s)", m.Message)
}

func (s deprecationSearch) isExcused(n *cpp.Node) bool {
	return slices.ContainsFunc(s.suppressed(), func(region []int) bool { return region[0] < n.Start && n.Start < region[1] }) ||
		n.ConditionalOn(versionMacro)
}
