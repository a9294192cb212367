package cpprules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var unorderedIteration = &rule{
	ID:       "unordered-iteration",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Output that depends on the order of pointers",
		Why: "A map or set keyed by pointers iterates in the order of their addresses, which changes from run to " +
			"run. If the loop creates IR or registers, prints, or fills a sequence, so does the compiler's output. " +
			"Use `MapVector` or `SetVector`, or sort by a stable key.",
		Silent: "Custom comparators; loops that only test, count, erase or fill another set, or end at their first effect; debug output; code that " +
			"each element gets at a place of its own; worklists, and sequences that are sorted afterwards, hold what is " +
			"to be deleted, or are local and not shown to reach the output.",
		Bad:  "SmallPtrSet<Value *, 8> Live = findLive(F);\nfor (Value *V : Live)\n  B.CreateCall(Keep, V);",
		Good: "SmallSetVector<Value *, 8> Live = findLive(F);\nfor (Value *V : Live)\n  B.CreateCall(Keep, V);",
	},
	Run: func(p *pass) {
		for walk := range p.code.Walks() {
			over, loop := walk.Over, walk.Loop
			if over.IsCall("make_first_range", "make_second_range", "make_early_inc_range", "enumerate", "keys", "values") {
				over = cmp.Or(over.Receiver(), over.Arg(0))
			}
			if !isOrderedByAddress(over.Type()) || isForDebugging(loop) {
				continue
			}
			effect := loop.Field("body").Find(func(n *syntax.Node) bool {
				return (p.showsOrder(n, loop) || p.seesEndOf(loop.Body()) && p.fillsSequence(n, loop)) && !n.IsDebugOnly() && p.at(n).ContinuesLoop(loop)
			})
			if effect != nil {
				p.reportEither(over, effect, "%s iterates in the order of addresses, which changes from run to run, and line %d depends on that order. Use a `MapVector` or `SetVector`, or sort by a stable key.",
					over.Code(), p.code.Line(effect.Start))
			}
		}
	},
}

// showsOrder tells whether the output shows in which order a loop ran n.
func (p *pass) showsOrder(n, loop *syntax.Node) bool {
	return printsOutput(n) || createsNumbered(n) || p.createsCode(n) && !p.hasOwnPlace(n, loop)
}

// hasOwnPlace tells whether each element's code goes to a place of its own, so that only names and use lists differ.
func (p *pass) hasOwnPlace(creation, loop *syntax.Node) bool {
	isPerElement := func(n *syntax.Node) bool {
		v := p.value(n)
		return n.Var() != nil && (n.Var().Decl.Within(loop) || v.Node.Within(loop) && v.Node != n)
	}
	switch {
	case creation.IsCall("BuildMI"):
		return creation.Arg(0).Has(isPerElement) || creation.Arg(1).Has(isPerElement)
	case creation.Receiver() == nil && creation.Arg(-1).Has(isPerElement), creation.Receiver().Has(isPerElement):
		return true
	}
	return loop.HasCall("SetInsertPointPastAllocas", "setInstr", "setInstrAndDebugLoc", "setInsertionPoint", "setInsertionPointAfter", "setInsertionPointToStart") ||
		slices.ContainsFunc(p.code.Positions(), func(at flow.Position) bool { return at.Site.Within(loop) && at.Arg.Has(isPerElement) })
}

var (
	debugFunction = regexp.MustCompile(`(?i)dump|debug|verify|^operator`)
	// deletion matches the names of lists, and of functions, that collect what is to be deleted.
	deletion = regexp.MustCompile(`(?i)erase|remove|torm|delete|dead|clean`)
	// scratchList matches the names of sequences that are only worked off.
	scratchList = regexp.MustCompile(`(?i)work|queue|stack|pending|update|visit`)
)

func isForDebugging(loop *syntax.Node) bool {
	return loop.IsDebugOnly() || loop.ConditionalOn(checkingMacro) || debugFunction.MatchString(loop.Body().Name()) ||
		loop.Enclosing(syntax.Lambda).PassedTo().IsCall("Printable")
}

func isOrderedByAddress(t syntax.Type) bool {
	if !t.Arg(0).Pointer {
		return false
	}
	return api.ContainerOf(t).Hashed || t.Is("map") && len(t.Args) == 2 || t.Is("set") && len(t.Args) == 1
}

func (p *pass) createsCode(n *syntax.Node) bool { return p.call(n).Creates() && !n.IsCall("clone") }

// createsNumbered tells whether n creates a register or a global, which are listed in the order of their creation.
func createsNumbered(n *syntax.Node) bool {
	// A function that is given no module after its name is in no list yet.
	endsInName := n.Arg(-1).Has((*syntax.Node).IsString) || n.Arg(-1).IsCall("getName")
	return n.IsCall("createVirtualRegister", "createGenericVirtualRegister") ||
		n.Is(syntax.New) && n.Name() == "GlobalVariable" || n.IsCall("Create") && n.Qualifier() == "Function" && !endsInName
}

func printsOutput(n *syntax.Node) bool {
	stream := n.Field("left")
	return n.IsOp(syntax.Binary, "<<") && (stream.IsCall("outs", "errs") || stream.Text() == "OS" || strings.HasSuffix(stream.Type().Name, "ostream"))
}

func (p *pass) fillsSequence(n, loop *syntax.Node) bool {
	sequence := n.Receiver()
	v := sequence.Var()
	if !n.IsCall("push_back", "emplace_back") || !sequence.Is(syntax.Identifier) || v != nil && v.Decl.Within(loop) ||
		scratchList.MatchString(sequence.Name()) || deletion.MatchString(sequence.Name()+" "+loop.Body().Name()) {
		return false
	}
	isSorted := loop.Body().Has(func(later *syntax.Node) bool {
		return later.Start > loop.Start && later.Is(syntax.Call) && strings.Contains(strings.ToLower(later.Name()), "sort") && later.Mentions(sequence)
	})
	return !isSorted && (!v.Is(syntax.Local) || slices.ContainsFunc(v.Uses, func(use *syntax.Node) bool { return use.Start > loop.End && p.reachesOutput(use) }))
}

// reachesOutput tells whether a use of a local sequence returns it, or makes IR or text of it.
func (p *pass) reachesOutput(use *syntax.Node) bool {
	if loop := use.Parent; loop.Is(syntax.RangeFor) {
		return loop.Field("body").Has(func(n *syntax.Node) bool { return p.showsOrder(n, loop) && !n.IsDebugOnly() })
	}
	call := use.PassedTo()
	return use.Parent.Is(syntax.Return) || p.createsCode(call) || call.IsCall("get", "create", "appendToUsed", "appendToCompilerUsed") && call.Receiver() == nil
}
