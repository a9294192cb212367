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
			Why: "Generated CHECK lines are the compiler's output: IR, Machine IR or assembly. reviewbot rebuilds that function, runs it beside the " +
				"test's input, and found arguments on which it does something that the input may not. CI is green " +
				"because the test expects the wrong result.",
			Silent: "Partial checks, passes that reason across functions, and anything that the interpreter does not " +
				"model. A function that is marked FIXME, or was already wrong at the merge base, goes to the summary.",
			Bad:  "; CHECK: [[R:%.*]] = add nsw i8 [[X]], -1\n  %r = sub i8 %x, 1",
			Good: "; CHECK: [[R:%.*]] = add i8 [[X]], -1\n  %r = sub i8 %x, 1",
		},
	},
	{
		ID:       report.RuleMissingNegative,
		Group:    Checks,
		Severity: Warning,
		Doc: Doc{
			Title: "Precondition of a fold that no test breaks",
			Why: "The change folds a function that would be miscompiled with one small difference, such as a missing `nsw`, " +
				"a volatile access or a flag that goes stale, and no test has that difference. The finding holds the test to add. " +
				"It is a question on the line if the edited C++ has no way of asking for the precondition, and else a line in the summary.",
			Silent: "Changes that leave the optimiser's C++ alone, constants, and what the added pattern shows plainly, as `m_Deferred` does.",
			Bad:    "  %a = add nsw i8 %x, %y\n  %c = icmp slt i8 %a, %x",
			Good:   "  %a = add nsw i8 %x, %y\n  %c = icmp slt i8 %a, %x\n...\n  %a = add i8 %x, %y\n  %c = icmp slt i8 %a, %x",
		},
	},
	{
		ID:       report.RuleMissingMultiUse,
		Group:    Checks,
		Severity: Warning,
		Doc: Doc{
			Title: "Fold that another use would make grow, with no test of that",
			Why: "If an inner value had another use it would stay, and the fold would add instructions. No test has such a use. " +
				"It is a question on the line if the edited C++ has nothing like `m_OneUse`, and else a line in the summary.",
			Silent: "Folds that add nothing even if the root's operands all stay.",
			Bad:    "  %a = xor i8 %x, -1\n  %b = xor i8 %y, -1\n  %r = and i8 %a, %b",
			Good:   "  %a = xor i8 %x, -1\n  call void @use(i8 %a)\n  %b = xor i8 %y, -1\n  %r = and i8 %a, %b",
		},
	},
	{
		ID:       report.RuleDroppedFlag,
		Group:    Checks,
		Severity: Nit,
		Summary:  true,
		Doc: Doc{
			Title:  "Flag that a new fold could keep",
			Why:    "The output has the input's operation without its flag, and stays right with it. Later folds could use the flag.",
			Silent: "Flags that only permit something, such as `reassoc`.",
			Bad:    "; CHECK: [[R:%.*]] = add i8 [[X]], 3\n  %a = add nuw i8 %x, 1\n  %r = add nuw i8 %a, 2",
			Good:   "; CHECK: [[R:%.*]] = add nuw i8 [[X]], 3\n  %a = add nuw i8 %x, 1\n  %r = add nuw i8 %a, 2",
		},
	},
	{
		ID:       report.RuleUndefinedTest,
		Group:    Checks,
		Severity: Nit,
		Summary:  true,
		Doc: Doc{
			Title: "New test that is undefined on every input",
			Why: "A reduced test often loads from `null` or branches on `undef`. Any output is then right, and a later pass " +
				"may delete the code that the test was written for.",
			Silent: "Tests whose name or comment says that this is their subject.",
			Bad:    "  %a = load i8, ptr null",
			Good:   "  %a = load i8, ptr %p",
		},
	},
	{
		ID:       report.RuleUnaffectedTest,
		Group:    Checks,
		Severity: Nit,
		Summary:  true,
		Doc: Doc{
			Title: "New test that was folded before the fix",
			Why: "An earlier commit of the change adds the test, and the commit that edits the C++ leaves its CHECK lines alone. " +
				"Another fold gets there first, so the new code is not tested.",
			Silent: "Negative tests, and changes read from GitHub or from a saved copy, whose commits are not at hand.",
			Bad:    "; CHECK-NEXT: ret i8 [[X]]\n  %r = add i8 %x, 0",
			Good:   "; CHECK-NEXT: ret i8 [[X]]\n  %a = xor i8 %x, %y\n  %r = xor i8 %a, %y",
		},
	},
	{
		ID:       report.RuleFails,
		Group:    Checks,
		Severity: Error,
		Doc: Doc{
			Title: "CHECK line that the build's output does not satisfy",
			Why: "With `--llvm-bin`, reviewbot runs each changed test's `opt` and `llc` commands, and matches the output " +
				"as FileCheck does. The CHECK lines are stale, or the build crashes on the test, so CI will fail.",
			Silent: "Without `--llvm-bin`. RUN lines with other tools, options that are not listed, or conditions that only " +
				"lit can tell. Unchanged CHECK lines that the base build fails too.",
			Bad:  "; CHECK: [[R:%.*]] = mul i8 [[X]], 2\n  %r = mul i8 %x, 2",
			Good: "; CHECK: [[R:%.*]] = shl i8 [[X]], 1\n  %r = mul i8 %x, 2",
		},
	},
	{
		ID:       report.RuleMutantMiscompile,
		Group:    Checks,
		Severity: Error,
		Doc: Doc{
			Title: "Miscompile of a function next to a changed test",
			Why: "A transform's own tests seldom trigger its bug, which is often an edit or two away: a flag, a width, a " +
				"constant. With `--llvm-bin`, reviewbot makes such edits, runs the build's `opt` on them, and found an input " +
				"on which the output does something that the edited function may not. The reproducer is reduced, and was replayed alone.",
			Silent: "Without `--llvm-bin`. Without `--base-llvm-bin` the bug may be older than the change, so it goes to the " +
				"summary. One that the base build shares, or of a kind that LLVM lives with, is a warning there.",
			Bad:  "  %r = select i1 %a, i1 %b, i1 false\n; becomes, although %b may be poison\n  %r = and i1 %a, %b",
			Good: "  %r = select i1 %a, i1 %b, i1 false\n; becomes\n  %f = freeze i1 %b\n  %r = and i1 %a, %f",
		},
	},
	{
		ID:       report.RuleMutantCrash,
		Group:    Checks,
		Severity: Error,
		Doc: Doc{
			Title: "Crash on a function next to a changed test",
			Why: "With `--llvm-bin`, the build's `opt` crashes, fails an assertion, does not finish or prints invalid IR " +
				"on a valid edit of a changed test. Vectors, wide integers and constant operands are the usual causes.",
			Silent: "Without `--llvm-bin`. Without `--base-llvm-bin` the bug may be older than the change, so it goes to the " +
				"summary. One that the base build shares is a warning there. InstCombine's missed fixpoints are not reported.",
			Bad:  "; The fold casts its operand to ConstantInt.\n  %r = udiv <2 x i8> %x, <i8 4, i8 8>",
			Good: "; The fold matches m_APInt, and leaves this alone.\n  %r = udiv <2 x i8> %x, <i8 4, i8 8>",
		},
	},
}
