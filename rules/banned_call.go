package rules

import (
	"cmp"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
)

var bannedCall = &Rule{
	ID:       "banned-call",
	Group:    Correctness,
	Severity: Warning,
	Doc: Doc{
		Title: "Call that the project's settings rule out",
		Why: "Maintainers repeat some local rules by hand. An entry of `banned-calls` gives a function's name, with " +
			"or without its class, the paths where it is unwanted, the message and the severity. There are none by " +
			"default.",
		Silent: "Calls outside the entry's paths, and declarations of the function.",
		Bad:    "DTU->applyUpdatesPermissive(Updates);",
		Good:   "DTU->applyUpdates(Updates);",
	},
	cpp: func(p *cppPass) {
		for _, ban := range p.config.BannedCalls {
			if len(ban.Match) > 0 && !ban.Match.Matches(p.file.Path) {
				continue
			}
			// The message is the maintainers' own Markdown, from the target branch.
			message := finding.Text(finding.Printable(strings.Join(strings.Fields(ban.Message), " ")))
			for call := range p.nodes(cpp.Call) {
				if isCallOf(call, ban.Name) {
					p.report(call, "This project does not want %s called here. %s", ban.Name, message).as(cmp.Or(ban.Severity, p.rule.Severity))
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
