package cpprules

import (
	"cmp"
	"regexp"
	"strings"

	"reviewbot/internal/config"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var bannedCall = &rule{
	ID:       "banned-call",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Call or type that the project's settings rule out",
		Why: "Maintainers repeat some local rules by hand. An entry of `banned-calls` gives the name of a function or a " +
			"type, with or without its class or namespace, the paths where it is unwanted, the message and the severity. " +
			"A `replacement` that is a name becomes a suggestion. There are no entries by default.",
		Silent: "Uses outside the entry's paths, and the declarations of the function or the type.",
		Bad:    "DTU->applyUpdatesPermissive(Updates);",
		Good:   "DTU->applyUpdates(Updates);",
	},
	Run: func(p *pass) {
		for _, ban := range p.Config.BannedCalls {
			if len(ban.Match) > 0 && !ban.Match.Matches(p.File.Path) {
				continue
			}
			scope, name := splitName(strings.TrimPrefix(ban.Name, "llvm::"))
			for n := range p.code.Root.Named(name) {
				p.checkBan(ban, scope, n)
			}
		}
	},
}

func splitName(qualified string) (scope, name string) {
	i := strings.LastIndex(qualified, "::")
	if i < 0 {
		return "", qualified
	}
	return qualified[:i], qualified[i+2:]
}

// checkBan reports a mention of the banned name that calls the function or uses the type.
func (p *pass) checkBan(ban config.BannedCall, scope string, name *syntax.Node) {
	written := name.Written()
	use, how := written, finding.Text("used")
	switch {
	case written.Fills("function"):
		use, how = written.Parent, "called"
	case !name.IsTypeName() || written.Fills("name"):
		return
	}
	owner := p.call(use).Class
	if scope != "" && scope != written.QualifierOf(name) && (use.Receiver() == nil || !owner.Is(scope) && !owner.IsA(scope)) {
		return
	}
	// The message is the maintainers' own Markdown, from the target branch.
	advice := finding.Text(finding.Printable(strings.Join(strings.Fields(ban.Message), " ")))
	if advice == "" && ban.Replacement != "" {
		advice = finding.Textf("Use %s.", ban.Replacement)
	}
	remark := p.report(use, "This project does not want %s %s here. %s", ban.Name, how, advice)
	remark.As(cmp.Or(ban.Severity, p.Rule.Severity))

	switch newScope, newName := splitName(ban.Replacement); {
	case !qualifiedName.MatchString(ban.Replacement):
	case use.Receiver() == nil && (newScope != "" || scope != "" && !p.call(use).Class.Known() || p.call(use).Constructs):
		remark.replace(syntax.Span{Start: written.Start, End: name.End}, ban.Replacement)
	case newScope == "" || newScope == scope:
		remark.replace(name.Span, newName)
	}
}

var qualifiedName = regexp.MustCompile(`^\w+(::\w+)*$`)
