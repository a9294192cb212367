package cpprules

import (
	"cmp"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var bannedCall = &rule{
	ID:       "banned-call",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Call that the project's settings rule out",
		Why: "Maintainers repeat some local rules by hand. An entry of `banned-calls` gives a function's name, with " +
			"or without its class, the paths where it is unwanted, the message and the severity. There are none by " +
			"default.",
		Silent: "Calls outside the entry's paths, and declarations of the function.",
		Bad:    "DTU->applyUpdatesPermissive(Updates);",
		Good:   "DTU->applyUpdates(Updates);",
	},
	Run: func(p *pass) {
		for _, ban := range p.Config.BannedCalls {
			if len(ban.Match) > 0 && !ban.Match.Matches(p.File.Path) {
				continue
			}
			// The message is the maintainers' own Markdown, from the target branch.
			message := finding.Text(finding.Printable(strings.Join(strings.Fields(ban.Message), " ")))
			for call := range p.nodes(cpp.Call) {
				if isCallOf(call, ban.Name) {
					p.report(call, "This project does not want %s called here. %s", ban.Name, message).As(cmp.Or(ban.Severity, p.Rule.Severity))
				}
			}
		}
	},
}

func isCallOf(call *cpp.Node, name string) bool {
	name = strings.TrimPrefix(name, "llvm::")
	own := call.Name()
	return name == own || strings.HasSuffix(name, "::"+own) && name == cmp.Or(call.Qualifier(), call.Receiver().Type().Name)+"::"+own
}
