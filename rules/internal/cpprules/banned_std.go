package cpprules

import (
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var bannedStd = &rule{
	ID:       "banned-std",
	Group:    engine.Style,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Part of the standard library that LLVM avoids",
		Why: "`<iostream>` adds a static constructor to every library that includes it, `std::endl` flushes, and " +
			"`using namespace std` hides where a name comes from. `llvm::sort` shuffles its input under expensive " +
			"checks, which exposes an order that depends on ties.",
		Silent: "Examples, tests and runtimes, `<iostream>` outside `lib/` and `include/`, and `std::stable_sort`.",
		Bad:    "std::sort(Blocks.begin(), Blocks.end(), byNumber);",
		Good:   "llvm::sort(Blocks, byNumber);",
	},
	Run: func(p *pass) {
		if p.isUnder("examples/", "STLExtras.h") {
			return
		}
		for _, directive := range p.code.Directives {
			if directive.Name == "include" && directive.Argument == "<iostream>" && p.isUnder("lib/", "include/") {
				p.reportSpan(p.code.Root, directive.Span, "`<iostream>` adds a static constructor to every user of this library. Use `raw_ostream`.")
			}
		}
		for n := range p.nodes(syntax.Using, syntax.Qualified) {
			switch {
			case n.Is(syntax.Using) && strings.Join(strings.Fields(n.Code()), " ") == "using namespace std;":
				p.report(n, "The coding standards rule out `using namespace std`. Write `std::` on each name.")
			case n.Name() == "endl" && n.Qualifier() == "std":
				p.report(n, "`std::endl` also flushes the stream. Write `'\\n'`.")
			case n.Name() == "sort" && n.Qualifier() == "std" && n.Fills("function"):
				p.report(n, "`std::sort` leaves the order of ties to the host's library. Use `llvm::sort`, which exposes that under expensive checks.")
			}
		}
	},
}
