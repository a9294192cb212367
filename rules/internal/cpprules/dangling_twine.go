package cpprules

import (
	"slices"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var danglingTwine = &rule{
	ID:       "dangling-twine",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "Twine stored beyond its statement",
		Why: "A `Twine` points to its parts, and the inner nodes of a concatenation die at the semicolon. Pass the " +
			"expression directly, or store `.str()`.",
		Silent: "Parameters and data members, one or two parts that own no temporary text, and an initialiser that ends in `.str()`.",
		Bad:    "const Twine &Name = Prefix + \".\" + Suffix;\nV->setName(Name);",
		Good:   "V->setName(Prefix + \".\" + Suffix);",
	},
	Run: func(p *pass) {
		for _, v := range p.code.Vars {
			value := v.Init
			if value.Is(syntax.Arguments, syntax.BracedList) {
				value = value.Child(0)
			}
			parts := value.Operands("+")
			isTwine := v.Spelled.Is("Twine") || v.Spelled.Is("auto") && slices.ContainsFunc(parts, func(n *syntax.Node) bool { return n.IsCall("Twine") })
			if !v.Is(syntax.Local) || !isTwine || len(v.Uses) == 0 {
				continue
			}
			// Twine(A + B + 1) prints a sum.
			isChain := len(parts) > 2 && slices.ContainsFunc(parts, isText)
			if isChain || slices.ContainsFunc(parts, isOwningTemporary) {
				p.report(v.Decl, "%s points to temporaries that die at this semicolon. Pass the expression directly, or store its `.str()` in a `std::string`.", v.Name.Text())
			}
		}
	},
}

func isText(n *syntax.Node) bool {
	return n.IsString() || n.IsCall("Twine", "getName") || n.Type().Is("Twine", "StringRef", "string")
}
