package cpprules

import (
	"path"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var staticOverAnonymousNamespace = &rule{
	ID:       "static-over-anonymous-namespace",
	Group:    engine.Style,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Function in a new anonymous namespace",
		Why: "The coding standards keep anonymous namespaces for classes. A `static` function shows on its own line " +
			"that it is private to the file. A namespace gets one comment.",
		Silent: "Methods, operators and specialisations, headers, and functions added to an existing namespace.",
		Bad:    "namespace {\nbool isCheap(Value *V) { return isa<Constant>(V); }\n} // namespace",
		Good:   "static bool isCheap(Value *V) { return isa<Constant>(V); }",
	},
	Run: func(p *pass) {
		if strings.HasPrefix(path.Ext(p.Path), ".h") {
			return
		}
		for space := range p.nodes(syntax.Namespace) {
			members := space.Field("body")
			if space.Field("name") != nil || members == nil || !p.Changed.Has(p.code.Line(space.Start)) {
				continue
			}
			if i := slices.IndexFunc(members.Children, isPlainFunction); i >= 0 {
				function := members.Children[i]
				p.reportSpan(space, function.NameSpan(), "%s is a free function in an anonymous namespace, which the coding standards keep for classes. Make it `static`, and move it out.", function.Name())
			}
		}
	},
}

func isPlainFunction(n *syntax.Node) bool {
	return n.Is(syntax.Function) && n.Field("type") != nil && n.Qualifier() == "" && len(n.TypeArgs()) == 0 &&
		n.Name() != "" && !strings.HasPrefix(n.Name(), "operator") && !n.HasSpecifier("static")
}
