package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp"
)

var unorderedIteration = &Rule{
	ID:       "unordered-iteration",
	Group:    Correctness,
	Severity: Warning,
	Doc: Doc{
		Title: "Output that depends on the order of pointers",
		Why: "A map or set keyed by pointers iterates in the order of their addresses, which changes from run to " +
			"run. If the loop creates IR or registers, prints, or fills a sequence, so does the compiler's output. " +
			"Use `MapVector` or `SetVector`, or sort by a stable key. Filling a worklist, and creating code at a place " +
			"of each element's own, often leave no trace, and go to the summary.",
		Silent: "Custom comparators, loops that only test, count, erase or fill another set, debug output, and " +
			"sequences that are sorted afterwards or hold what is to be deleted.",
		Bad:  "SmallPtrSet<Value *, 8> Live = findLive(F);\nfor (Value *V : Live)\n  B.CreateCall(Keep, V);",
		Good: "SmallSetVector<Value *, 8> Live = findLive(F);\nfor (Value *V : Live)\n  B.CreateCall(Keep, V);",
	},
	cpp: func(p *cppPass) {
		for loop := range p.nodes(cpp.RangeFor) {
			over := loop.Field("right")
			if !isOrderedByAddress(over.Type()) || isForDebugging(loop) {
				continue
			}
			effects := slices.DeleteFunc(slices.Collect(loop.Field("body").All()), func(n *cpp.Node) bool {
				return !createsCode(n) && !printsOutput(n) && !fillsSequence(n, loop) || n.IsDebugOnly()
			})
			if len(effects) == 0 || !p.seesEndOf(loop.Body()) && !slices.ContainsFunc(effects, createsCode) {
				continue
			}
			sure := slices.IndexFunc(effects, func(n *cpp.Node) bool { return !p.mayWashOut(n, loop) })
			effect := effects[max(0, sure)]
			remark := p.reportEither(over, effect, "%s iterates in the order of addresses, which changes from run to run, and line %d depends on that order. Use a `MapVector` or `SetVector`, or sort by a stable key.",
				over.Code(), p.code.Line(effect.Start))
			if sure < 0 {
				remark.inSummary()
			}
		}
	},
}

// mayWashOut tells whether an effect's order may not reach the output. Code
// that each element gets at a place of its own differs only in names and use lists.
func (p *cppPass) mayWashOut(effect, loop *cpp.Node) bool {
	if !createsCode(effect) {
		return scratchList.MatchString(effect.Receiver().Name())
	}
	isPerElement := func(n *cpp.Node) bool { return n.Var() != nil && n.Var().Decl.Within(loop) }
	return loop.HasCall("SetInsertPointPastAllocas") ||
		slices.ContainsFunc(p.code.Positions(), func(at cpp.Position) bool { return at.Site.Within(loop) && at.Arg.Has(isPerElement) })
}

var (
	debugFunction = regexp.MustCompile(`(?i)dump|debug|verify`)
	// deletion matches the names of lists, and of functions, that collect what is to be deleted.
	deletion = regexp.MustCompile(`(?i)erase|remove|delete|dead|clean`)
	// scratchList matches the names of sequences that are only worked off.
	scratchList = regexp.MustCompile(`(?i)work|queue|stack|pending`)
)

func isForDebugging(loop *cpp.Node) bool {
	return loop.IsDebugOnly() || loop.ConditionalOn(checkingMacro) || debugFunction.MatchString(loop.Body().Name()) ||
		loop.Enclosing(cpp.Lambda).PassedTo().IsCall("Printable")
}

func isOrderedByAddress(t cpp.Type) bool {
	if !t.Arg(0).Pointer {
		return false
	}
	return t.Is("DenseMap", "DenseSet", "SmallDenseMap", "SmallDenseSet", "SmallPtrSet", "SmallPtrSetImpl", "unordered_map", "unordered_set") ||
		t.Is("map") && len(t.Args) == 2 || t.Is("set") && len(t.Args) == 1
}

func createsCode(n *cpp.Node) bool {
	return n.CreatedClass() != "" && !n.IsCall("clone") || n.IsCall("BuildMI", "createVirtualRegister", "createGenericVirtualRegister")
}

func printsOutput(n *cpp.Node) bool {
	stream := n.Field("left")
	return n.IsOp(cpp.Binary, "<<") && (stream.IsCall("outs", "errs") || stream.Text() == "OS" || strings.HasSuffix(stream.Type().Name, "ostream"))
}

func fillsSequence(n, loop *cpp.Node) bool {
	sequence := n.Receiver()
	if !n.IsCall("push_back", "emplace_back") || !sequence.Is(cpp.Identifier) || sequence.Var() != nil && sequence.Var().Decl.Within(loop) {
		return false
	}
	return !deletion.MatchString(sequence.Name()+" "+loop.Body().Name()) && !loop.Body().Has(func(later *cpp.Node) bool {
		return later.Start > loop.Start && later.Is(cpp.Call) && strings.Contains(strings.ToLower(later.Name()), "sort") && later.Mentions(sequence)
	})
}
