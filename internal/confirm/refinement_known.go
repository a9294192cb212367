package confirm

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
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

// addRunTimeChecks are the passes that choose between two versions of a loop by testing values that they do not freeze.
var addRunTimeChecks = []string{
	"loop-vectorize", "loop-versioning", "loop-versioning-licm", "loop-distribute", "loop-load-elim", "loop-unswitch", "irce",
}

// whyTolerated is empty unless LLVM's own passes commit this kind of fault.
func (e *expectation) whyTolerated(c *witness.Counterexample) finding.Text {
	branchesOnPoison := c.At != nil && c.At.Op == ir.OpBr && c.Undefined != nil && c.Undefined.Fault == witness.BranchOnPoison
	if branchesOnPoison && slices.ContainsFunc(e.passes, func(pass string) bool { return slices.Contains(addRunTimeChecks, pass) }) {
		return "This needs poison in a loop's run-time check, which LLVM's passes do not freeze."
	}
	return toleratedWeaknesses[c.Weakness]
}

func (e *expectation) isMilder(c, than *witness.Counterexample) bool {
	return e.whyTolerated(c) != "" && e.whyTolerated(than) == ""
}

// admission matches a comment that says the expected output is wrong today, and
// not one that tells of the bug that a test guards against.
var admission = regexp.MustCompile(`FIXME|(?i:` +
	`\bknown[ -](to be )?(miscompil|bug|wrong|incorrect|unsound|broken|issue)|` +
	`\bTODO\b.*(miscompil|wrong|incorrect|unsound|invalid)|` +
	`\b(currently|still|this is( a| an)?|is being|gets) (miscompil|wrong|incorrect|unsound|broken)|` +
	`^\W*(miscompil(e|ed|ation)|bug)\s*([:!.]|$))`)

// isAdmitted tells whether a comment in a function, or just above it, marks it as wrong.
func isAdmitted(lines []string, f *ir.Function) bool {
	first := f.Pos.Line - 1
	for first > 0 && isRemarkOrBlank(lines[first-1]) {
		first--
	}
	return slices.ContainsFunc(lines[first:min(f.EndLine, len(lines))], func(line string) bool {
		_, comment, _ := strings.Cut(line, ";")
		return admission.MatchString(comment)
	})
}

func isRemarkOrBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, ";") && !strings.Contains(line, "RUN:")
}
