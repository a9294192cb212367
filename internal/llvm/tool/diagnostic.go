package tool

import (
	"cmp"
	"regexp"
	"strings"

	"reviewbot/internal/finding"
)

var (
	// complaint matches the line that says what went wrong, less the program's path before it.
	complaint = regexp.MustCompile(`(?m)(Assertion .*|Assertion failed: .*|UNREACHABLE executed.*|LLVM ERROR: .*|ERROR: \w+Sanitizer.*|error: .*)$`)
	// boilerplate is what every crash prints.
	boilerplate = regexp.MustCompile(`^(PLEASE submit|Stack dump|\d+\.?\s|#\d| *#\d+ )`)
	programPath = regexp.MustCompile(`^\S*/(opt|llc)[-\w.]*: `)
	runningPass = regexp.MustCompile(`Running pass ["']([^"'<(]+)`)
)

// Complaint is the line in which a failed run says why. It is empty for a bare signal.
func (r Result) Complaint() string {
	text := cmp.Or(r.Stderr, r.Stdout)
	if r.Ending != Refused && r.Ending != Crashed {
		return ""
	}
	// The verifier prints its reason first, and then that the module is broken.
	if found := complaint.FindString(text); found != "" && !strings.Contains(strings.ToLower(found), "broken") {
		return found
	}
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if boilerplate.MatchString(first) {
		return ""
	}
	return programPath.ReplaceAllString(first, "")
}

// Pass names the innermost pass that was running, if a stack dump tells.
func (r Result) Pass() string {
	running := runningPass.FindAllStringSubmatch(r.Stderr, -1)
	if running == nil {
		return ""
	}
	return running[len(running)-1][1]
}

// Describe says how a run ended, as in "crashes with `Assertion …`".
func (r Result) Describe() finding.Text {
	if complaint := r.Complaint(); complaint != "" {
		return finding.Textf("%s with %s", finding.Text(r.Ending.String()), complaint)
	}
	return finding.Text(r.Ending.String())
}
