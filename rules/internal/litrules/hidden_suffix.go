package litrules

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/lit"
)

// reportHiddenSuffixes reports, once for each such prefix, a directive that a longer prefix hides, as CHECK-NO hides CHECK-NOT.
func (p *pass) reportHiddenSuffixes() {
	for _, longer := range p.test.Prefixes {
		if !p.test.MayHideSuffix(longer) {
			continue
		}
		for _, d := range p.test.Directives() {
			if d.Prefix == longer || !strings.HasPrefix(d.Name(), longer) || d.Name() == longer {
				continue
			}
			i := slices.IndexFunc(p.test.Checks, func(c lit.Check) bool {
				return slices.Contains(c.Options.Prefixes, longer) && slices.Contains(c.Options.Prefixes, d.Prefix)
			})
			if i < 0 || !p.Changed.Has(d.Line) && !p.isRunChanged(p.test.Checks[i].Run) {
				continue
			}
			line := d.Line
			if !p.Changed.Has(line) {
				line = p.test.Checks[i].Run.Line
			}
			p.ReportLines(line, line, "FileCheck ignores the %s on line %d for the RUN line at line %d, as it starts with that line's prefix %s. "+
				"Rename that prefix, and run the test again: what is revived may fail.", d.Name()+":", d.Line, p.test.Checks[i].Run.Line, longer)
			break
		}
	}
}
