package cpprules

import (
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var useAfterMove = &rule{
	ID:       "use-after-move",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Use of an owner after it is moved from",
		Why: "After `std::move`, a `unique_ptr` is null, and a container or a string is usually empty. Read what is needed " +
			"first, or read it from the new owner.",
		Silent: "Other types, a variable that is assigned, cleared or handed to a function in between, and a move and a use under different conditions.",
		Bad:    "SmallVector<Value *> Ops(Phi->operands());\nGroups.push_back(std::move(Ops));\nTotal += Ops.size();",
		Good:   "SmallVector<Value *> Ops(Phi->operands());\nTotal += Ops.size();\nGroups.push_back(std::move(Ops));",
	},
	Run: func(p *pass) {
		for move := range p.calls("move") {
			name := move.Arg(0)
			t := name.Type()
			isOwner := !t.Pointer && (t.Is("unique_ptr", "string") || api.ContainerOf(t).Moves)
			if move.Qualifier() != "std" || len(move.Args()) != 1 || !name.Var().Is(syntax.Local, syntax.Parameter) || !isOwner || move.PassedTo().IsCall("try_emplace") {
				continue
			}
			if use := p.readAfterMove(move, name.Var()); use != nil {
				p.reportEither(use, move, "%s is moved from on line %d, and read on line %d, where it holds nothing. Read it first, or from its new owner.",
					name.Text(), p.code.Line(move.Start), p.code.Line(use.Start))
			}
		}
	},
}

// contentQuestions are pointless to ask of what has just been emptied.
var contentQuestions = strings.Fields("size front back begin data c_str lookup find count contains")

// readAfterMove returns the first mention of a variable in a later statement, if that reads what it holds.
func (p *pass) readAfterMove(move *syntax.Node, v *syntax.Var) (use *syntax.Node) {
	from := p.at(move)
	from.Walk(func(n *syntax.Node) bool {
		if n == v.Decl || n.Is(syntax.Assignment) && n.Field("left").Var() == v {
			return false
		}
		if n.Var() != v || n.Statement() == move.Statement() {
			return use == nil
		}
		isRead := n.IsDereferenced() || n.MethodCall().IsCall(contentQuestions...) || n.Parent.Is(syntax.RangeFor)
		if use == nil && isRead && !n.InAssert() && n.Start > move.End && from.LeadsTo(p.at(n)) {
			use = n
		}
		return false
	})
	return use
}
