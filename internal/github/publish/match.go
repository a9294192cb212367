package publish

import (
	"reviewbot/internal/finding"
)

// matching pairs a report's findings with the threads that are about them.
type matching struct {
	// fresh holds the findings that were never posted.
	fresh []finding.Finding
	// current holds the threads whose finding is still there.
	current map[*thread]finding.Finding
}

type candidate struct {
	finding.Finding
	identity
}

// match tries the surest sign of sameness first.
func match(in Input, p *posted) matching {
	signs := []func(*thread, *candidate) bool{
		// GitHub moves a comment with its line. That outlasts the renaming of a
		// function, and tells twins apart, whose fingerprints shift when one is fixed.
		func(t *thread, c *candidate) bool {
			return t.path == c.path && t.subject == c.subject && c.Line <= t.line && t.line <= c.EndLine
		},
		func(t *thread, c *candidate) bool { return t.fingerprint == c.fingerprint },
		// The file was renamed.
		func(t *thread, c *candidate) bool {
			return t.scope == c.scope && t.subject == c.subject && in.Change.File(t.path) == nil
		},
		// Someone has answered, and the code was then reworded.
		func(t *thread, c *candidate) bool {
			return t.settled && !t.fixed && t.path == c.path && t.scope == c.scope
		},
	}
	candidates := make([]candidate, len(in.Report.Findings))
	for i, f := range in.Report.Findings {
		candidates[i] = candidate{f, identify(f)}
	}
	m := matching{current: map[*thread]finding.Finding{}}
	taken := make([]bool, len(candidates))
	for _, same := range signs {
		for _, t := range p.threads {
			_, found := m.current[t]
			for i := 0; !found && i < len(candidates); i++ {
				if c := &candidates[i]; !taken[i] && t.rule == c.rule && same(t, c) {
					m.current[t], taken[i], found = c.Finding, true, true
				}
			}
		}
	}
	for i, c := range candidates {
		if !taken[i] && !p.fingerprints[c.fingerprint] {
			m.fresh = append(m.fresh, c.Finding)
		}
	}
	return m
}
