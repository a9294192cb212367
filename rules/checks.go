package rules

import "reviewbot/internal/report"

// checkRules are raised by judging CHECK lines. They stand here to be listed and configured.
var checkRules = []Rule{
	{
		ID:       report.RuleMismatch,
		Group:    Checks,
		Severity: Error,
		Doc: Doc{
			Title: "CHECK line that the reference transform contradicts",
			Why: "The RUN line selects a pass that reviewbot implements independently, and no profile of that " +
				"reference prints what the CHECK lines expect. The comment sits on the first failing directive and " +
				"shows the reference's line. It is a warning, put as a question, when the pull request edits that pass.",
			Silent: "Functions with anything that the reference does not model, and tests that matched no profile " +
				"at the merge base, or whose pass's own test matches none on the target branch: LLVM has then moved past the reference.",
			Bad:  "; CHECK: [[NEXT]] = getelementptr ptr addrspace(1), ptr addrspace(1) [[PTR]], i64 1",
			Good: "; CHECK: [[NEXT]] = getelementptr ptr addrspace(1), ptr addrspace(1) [[PTR]], i64 -1",
		},
	},
	{
		ID:       report.RuleInvariant,
		Group:    Checks,
		Severity: Warning,
		Doc: Doc{
			Title: "Transform that breaks one of its invariants on this input",
			Why: "The CHECK lines match the reference, which reproduces LLVM's known bugs, but the output does not " +
				"mean what the input does: a stride changes, `volatile` is lost, or `inbounds` survives a swap that " +
				"can make it poison. The test records that bug as the expected result.",
			Bad:  "  %v = load volatile i32, ptr getelementptr (<4 x i32>, ptr @g, i32 0, i32 1)\n; CHECK: load i32",
			Good: "  %v = load volatile i32, ptr getelementptr (<4 x i32>, ptr @g, i32 0, i32 1)\n; CHECK: load volatile i32",
		},
	},
	{
		ID:       report.RuleMiscompile,
		Group:    Checks,
		Severity: Error,
		Doc: Doc{
			Title: "CHECK lines that record a miscompile",
			Why: "Generated CHECK lines are the pass's output. reviewbot rebuilds that function, runs it beside the " +
				"test's input, and found arguments on which it does something that the input may not. CI is green " +
				"because the test expects the wrong result.",
			Silent: "Partial checks, passes that reason across functions, and anything that the interpreter does not " +
				"model. A function that is marked FIXME, or was already wrong at the merge base, goes to the summary.",
			Bad:  "; CHECK: [[R:%.*]] = add nsw i8 [[X]], -1\n  %r = sub i8 %x, 1",
			Good: "; CHECK: [[R:%.*]] = add i8 [[X]], -1\n  %r = sub i8 %x, 1",
		},
	},
}
