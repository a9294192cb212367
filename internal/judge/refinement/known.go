package refinement

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/refine/witness"
)

var toleratedWeaknesses = map[witness.Weakness]finding.Text{
	witness.UndefToPoison:       "This only turns undef into poison, which the LangRef forbids but LLVM still does in places.",
	witness.NaNBits:             "This only changes a NaN's sign or payload, which the LangRef forbids here but LLVM still does in places.",
	witness.ZeroSign:            "This needs `nsz` to flip the sign of a zero, which LLVM's passes do not always allow for.",
	witness.NeedsUndef:          "This needs an undef argument, which LLVM's passes do not always allow for.",
	witness.NeedsPoisonInMemory: "This needs poison in memory, which LLVM's passes do not always allow for.",
	witness.NeedsExit:           "This needs a call that never returns, which LLVM's passes do not always allow for.",
}

// WhyTolerated is empty unless LLVM's own passes commit this kind of fault.
func (p *Pair) WhyTolerated(c *witness.Counterexample) finding.Text {
	if p.Tolerate == nil {
		return toleratedWeaknesses[c.Weakness]
	}
	return cmp.Or(p.Tolerate(c), toleratedWeaknesses[c.Weakness])
}

// isMilder compares why two faults are tolerated, if they are.
func isMilder(tolerated, than finding.Text) bool { return tolerated != "" && than == "" }

// admission matches a comment that says the expected output is wrong today, and
// not one that tells of the bug that a test guards against.
var admission = regexp.MustCompile(`FIXME|(?i:` +
	`\bknown[ -](to be )?(miscompil|bug|wrong|incorrect|unsound|broken|issue)|` +
	`\bTODO\b.*(miscompil|wrong|incorrect|unsound|invalid)|` +
	`\b(currently|still|this is( a| an)?|is being|gets) (miscompil|wrong|incorrect|unsound|broken)|` +
	`^\W*(miscompil(e|ed|ation)|bug)\s*([:!.]|$))`)

// isAdmitted tells whether a comment in a function, or just above it, marks it as wrong.
func isAdmitted(lines []string, function change.Range) bool {
	first := function.First - 1
	for first > 0 && isRemarkOrBlank(lines[first-1]) {
		first--
	}
	return slices.ContainsFunc(lines[first:min(function.Last, len(lines))], func(line string) bool {
		return admission.MatchString(testfile.CommentOf(line))
	})
}

// isRemarkOrBlank also passes over the start of a document in MIR.
func isRemarkOrBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line == "---" || strings.IndexAny(line, ";#") == 0 && !strings.Contains(line, "RUN:")
}
