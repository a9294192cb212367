package rules

import (
	"slices"

	"reviewbot/internal/cpp"
)

var danglingTwine = &Rule{
	ID:       "dangling-twine",
	Group:    Correctness,
	Severity: Error,
	Doc: Doc{
		Title: "Twine stored beyond its statement",
		Why: "A `Twine` points to its parts, and the inner nodes of a concatenation die at the semicolon. Pass the " +
			"expression directly, or store `.str()`. Two parts of which one is a temporary, and a `Twine` reference " +
			"as a data member, are warnings in the summary, since their safety depends on other code.",
		Silent: "Parameters, one literal or named string, and an initialiser that ends in `.str()`.",
		Bad:    "const Twine &Name = Prefix + \".\" + Suffix;\nV->setName(Name);",
		Good:   "V->setName(Prefix + \".\" + Suffix);",
	},
	cpp: func(p *cppPass) {
		for _, v := range p.code.Vars {
			if v.Is(cpp.DataMember) && v.Spelled.Is("Twine") && v.Spelled.Reference {
				p.report(v.Decl, "%s dangles if the object outlives the statement that creates it. Store a `std::string` made with `.str()`.", v.Name.Text()).inSummary().as(Warning)
			}
			value := v.Init
			if value.Is(cpp.Arguments, cpp.BracedList) {
				value = value.Child(0)
			}
			parts := value.Operands("+")
			isTwine := v.Spelled.Is("Twine") || v.Spelled.Is("auto") && slices.ContainsFunc(parts, func(n *cpp.Node) bool { return n.IsCall("Twine") })
			if !v.Is(cpp.Local) || !isTwine || len(v.Uses) == 0 {
				continue
			}
			switch {
			case len(parts) > 2, len(parts) == 2 && slices.ContainsFunc(parts, isOwningTemporary):
				p.report(v.Decl, "%s points to temporaries that die at this semicolon. Pass the expression directly, or store its `.str()` in a `std::string`.", v.Name.Text())
			case len(parts) == 2 && slices.ContainsFunc(parts, func(n *cpp.Node) bool { return n.Is(cpp.Call) }):
				p.report(v.Decl, "%s dangles as soon as a part is a temporary that owns its text, which is why a `Twine` is never stored. Pass the expression directly, or store its `.str()`.", v.Name.Text()).as(Warning).inSummary()
			}
		}
	},
}
