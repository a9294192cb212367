package cpprules

import (
	"regexp"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var errorMessageStyle = &rule{
	ID:       "error-message-style",
	Group:    engine.Style,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Error message with a capital or a full stop",
		Why: "Tools print a message after `error: `, so the coding standards start it in lower case and leave out " +
			"the final full stop. Tests that match the text change with it.",
		Silent: "A first word that may be a name or an acronym, messages of several sentences, asserts, " +
			"`llvm_unreachable` and debug output.",
		Bad:  `return createStringError("Invalid section index.");`,
		Good: `return createStringError("invalid section index");`,
	},
	Run: func(p *pass) {
		for call := range p.calls("createStringError", "report_fatal_error", "reportFatalUsageError", "reportFatalInternalError", "emitError", "reportError") {
			first, last := messageEnds(call)
			if first == nil || call.Has(func(n *syntax.Node) bool { return n.Is(syntax.String) && sentenceBreak.MatchString(n.Text()) }) {
				continue
			}
			var edits []edit
			if capitalised.MatchString(first.Text()) {
				letter := syntax.Span{Start: first.Start + 1, End: first.Start + 2}
				edits = append(edits, edit{letter, strings.ToLower(p.code.Text(letter))})
			}
			if fullStop.MatchString(last.Text()) {
				edits = append(edits, edit{Span: syntax.Span{Start: last.End - 2, End: last.End - 1}})
			}
			if len(edits) > 0 {
				p.report(first, "An error message starts in lower case and has no final full stop. Tests that match this text will change with it.").edit(edits...)
			}
		}
	},
}

var (
	capitalised = regexp.MustCompile(`^"(Invalid|Unknown|Unsupported|Cannot|Can't|Could|Couldn't|Failed|Expected|Unexpected|Unable|` +
		`Missing|Malformed|Unhandled|Unrecognized|Illegal|Incorrect|Too|Not|No|Only) `)
	fullStop      = regexp.MustCompile(`^".*[^.]\."$`)
	sentenceBreak = regexp.MustCompile(`[.!?]( |\\n)`)
)

// messageEnds returns the literal with which a call's message starts, and the part with which it ends.
func messageEnds(call *syntax.Node) (first, last *syntax.Node) {
	for _, arg := range call.Args() {
		parts := arg.Operands("+")
		first, last = parts[0], parts[len(parts)-1]
		if first.IsCall("Twine") {
			first = first.Arg(0)
		}
		if first.Is(syntax.Strings) {
			first = first.Child(0)
		}
		if last.Is(syntax.Strings) {
			last = last.Child(-1)
		}
		if first.Is(syntax.String) {
			return first, last
		}
	}
	return nil, nil
}
