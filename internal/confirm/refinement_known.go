package confirm

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/ir"
	"reviewbot/internal/lift"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

var toleratedWeaknesses = map[refine.Weakness]finding.Text{
	refine.UndefToPoison: "This only turns undef into poison, which the LangRef forbids but LLVM still does in places.",
	refine.NaNBits:       "This only changes a NaN's sign or payload, which the LangRef forbids here but LLVM still does in places.",
	refine.ZeroSign:      "This needs `nsz` to flip the sign of a zero, which LLVM's passes do not always allow for.",
	refine.NeedsUndef:    "This needs an undef argument, which LLVM's passes do not always allow for.",
	refine.NeedsExit:     "This needs a call that never returns, which LLVM's passes do not always allow for.",
}

// addRunTimeChecks are the passes that choose between two versions of a loop by testing values that they do not freeze.
var addRunTimeChecks = []string{
	"loop-vectorize", "loop-versioning", "loop-versioning-licm", "loop-distribute", "loop-load-elim", "loop-unswitch", "irce",
}

// whyTolerated is empty unless LLVM's own passes commit this kind of fault.
func (e *expectation) whyTolerated(c *refine.Counterexample) finding.Text {
	branchesOnPoison := c.At != nil && c.At.Op == ir.OpBr && strings.Contains(string(c.Why), "poison")
	if branchesOnPoison && slices.ContainsFunc(e.passes, func(pass string) bool { return slices.Contains(addRunTimeChecks, pass) }) {
		return "This needs poison in a loop's run-time check, which LLVM's passes do not freeze."
	}
	return toleratedWeaknesses[c.Weakness]
}

func (e *expectation) isMilder(c, than *refine.Counterexample) bool {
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

// history answers whether functions were wrong at the merge base.
type history struct {
	*judge
	// expected holds what each file's RUN lines expected there.
	expected map[*change.File][]*expectation
}

// whyNotNew is empty if the change is to blame for a miscompile.
func (h *history) whyNotNew(m miscompile) finding.Text {
	if _, err := h.file.Base(); err != nil && !errors.Is(err, change.ErrAbsent) {
		return "The test could not be read at the merge base, so this may not be new."
	}
	for _, file := range h.change.Files {
		if file == h.file || removesFunction(file, m.section.Input) {
			if reason := h.whyNotNewSince(file, m); reason != "" {
				return reason
			}
		}
	}
	return ""
}

func removesFunction(file *change.File, f *ir.Function) bool {
	if !Reads(file.Path) || file.Status == change.Added {
		return false
	}
	diff, err := file.Diff()
	return err == nil && strings.Contains(diff.RemovedText, "@"+f.Name+"(")
}

func (h *history) whyNotNewSince(file *change.File, m miscompile) finding.Text {
	for _, expected := range h.expectations(file) {
		section := formerSelf(expected.Sections, m.section.Input, file == h.file)
		if section == nil {
			continue
		}
		before := h.judgeAll(expected, []*lift.Section{section})[0]
		if before.unfinished {
			return "The test could not be judged at the merge base, so this may not be new."
		}
		if before.verdict == report.Refuted && !expected.isMilder(before.counterexample, m.counterexample) {
			return "The CHECK lines were already wrong at the merge base."
		}
	}
	return ""
}

func (h *history) expectations(file *change.File) []*expectation {
	if all, known := h.expected[file]; known {
		return all
	}
	var all []*expectation
	if text, err := file.Base(); err == nil {
		base := newTest(text)
		for _, run := range base.lit.Checks() {
			if base.whyUnjudgeable(run) != "" || h.refinement.isSpent() && len(all) > 0 {
				continue
			}
			if expected, reason := h.expectationOf(base, run); reason == "" {
				all = append(all, expected)
			}
		}
	}
	h.expected[file] = all
	return all
}

// formerSelf finds a function by its name in its own file, and otherwise by its body.
func formerSelf(sections []*lift.Section, f *ir.Function, sameFile bool) *lift.Section {
	i := slices.IndexFunc(sections, func(s *lift.Section) bool { return sameFile && s.Input.Name == f.Name })
	if i < 0 {
		body := bodyOf(f)
		i = slices.IndexFunc(sections, func(s *lift.Section) bool { return s.Input.Sig.Equal(f.Sig) && bodyOf(s.Input) == body })
	}
	if i < 0 {
		return nil
	}
	return sections[i]
}

func bodyOf(f *ir.Function) string {
	_, body, _ := strings.Cut(f.String(), "{\n")
	return body
}
