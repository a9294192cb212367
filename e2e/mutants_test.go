package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// mergedCompares is right as it stands. With a flag on the second compare, LLVM 19 gets it wrong.
const mergedCompares = `; RUN: opt < %s -passes=instcombine -S | FileCheck %s
define i1 @within(float %x) {
; CHECK-LABEL: @within(
; CHECK: fabs
  %below = fcmp olt float %x, 2.0
  %above = fcmp ogt float %x, -2.0
  %both = select i1 %below, i1 %above, i1 false
  ret i1 %both
}
`

func inDirectoryWith(t *testing.T, test string) run {
	t.Helper()
	r := run{dir: t.TempDir()}
	writeFiles(t, r.dir, map[string]string{"t.ll": test})
	return r
}

func findingsOf(r report.Report, rule string) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return f.Rule != rule })
}

// standInOpt returns a directory whose opt runs a script, in which $input names the input, and then opt-19.
func standInOpt(t *testing.T, script string) string {
	t.Helper()
	dir, opt := t.TempDir(), testenv.Tool(t, "opt-19")
	text := fmt.Sprintf("#!/bin/sh\ninput=input.ll\ncat >$input\n%s\nexec %s \"$@\" <$input\n", script, opt)
	if err := os.WriteFile(filepath.Join(dir, "opt"), []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestMutantsFindAKnownBugOfLLVM19(t *testing.T) {
	r := inDirectoryWith(t, mergedCompares)
	args := []string{"check", "t.ll", "--mutants", "200", "--llvm-bin", testenv.LLVMBin(t, 19), "--base-llvm-bin", testenv.LLVMBin(t, 22)}
	got := r.report(t, args...)
	found := slices.DeleteFunc(findingsOf(got, report.RuleMutantMiscompile), func(f finding.Finding) bool { return !f.Inline })
	if len(found) != 1 || found[0].Severity != finding.Error || found[0].Line != 2 || found[0].Counterexample == nil {
		t.Fatalf("want one error on the function, got %+v", got.Findings)
	}
	wantContains(t, string(found[0].Message), "`@within` with `ninf` on `%above`", "The base build gets it right.")
	if m := got.Mutants; len(m) != 1 || m[0].Tried != 200 || m[0].Transformed < m[0].Judged || m[0].Judged < 100 || m[0].Refuted == 0 {
		t.Errorf("got the counts %+v", m)
	}

	writeFiles(t, r.dir, map[string]string{"reproducer.ll": found[0].Reproducer})
	for release, want := range map[int]int{19: 1, 22: 0} {
		output, err := exec.CommandContext(t.Context(), testenv.Tool(t, fmt.Sprint("opt-", release)),
			"-S", "-passes=instcombine", filepath.Join(r.dir, "reproducer.ll")).Output()
		if err != nil {
			t.Fatal(err)
		}
		if verdict := (run{dir: r.dir, stdin: string(output)}).reviewbot(t, "ir", "refine", "reproducer.ll", "-"); verdict.status != want {
			t.Errorf("with opt-%d, ir refine says: %s%s", release, verdict.stdout, verdict.stderr)
		}
	}

	if again := r.report(t, "check", "reproducer.ll", "--mutants", "1", "--llvm-bin", testenv.LLVMBin(t, 19)); len(findingsOf(again, report.RuleMutantMiscompile)) != 1 {
		t.Errorf("given its own reproducer, it finds %+v", again.Findings)
	}

	args = append(args, "--format", "json")
	one, many := r, r
	one.env, many.env = []string{"GOMAXPROCS=1"}, []string{"GOMAXPROCS=7"}
	if one.reviewbot(t, args...).stdout != many.reviewbot(t, args...).stdout {
		t.Error("the report depends on the number of cores")
	}
}

func TestAnOlderBugIsNotPosted(t *testing.T) {
	r, old := inDirectoryWith(t, mergedCompares), testenv.LLVMBin(t, 19)
	for _, c := range []struct {
		flags    []string
		severity finding.Severity
		says     string
	}{
		{nil, finding.Error, "may be older"},
		{[]string{"--base-llvm-bin", old}, finding.Warning, "not to blame"},
	} {
		found := findingsOf(r.report(t, append([]string{"check", "t.ll", "--mutants", "100", "--llvm-bin", old}, c.flags...)...), report.RuleMutantMiscompile)
		if len(found) == 0 || slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Inline || f.Severity > c.severity }) {
			t.Fatalf("%v: got %+v", c.flags, found)
		}
		wantContains(t, string(finding.WorstFirst(found)[0].Message), c.says)
	}
}

func TestAFailingOptIsNarrowedToItsMutant(t *testing.T) {
	const test = "; RUN: opt < %s -passes=instcombine -S | FileCheck %s\n; CHECK: @f\n" +
		"define i8 @f(i8 %x, i8 %y) {\n  %r = udiv i8 %x, %y\n  ret i8 %r\n}\n"
	tests := map[string]func(*testing.T){}
	for says, action := range map[string]string{
		"crashes: `Assertion `N > 0' failed.`": "echo \"opt: Fold.cpp:7: Assertion \\`N > 0' failed.\" >&2; kill -ABRT $$",
		"does not finish":                      "sleep 600",
		"prints without end":                   "exec yes",
		"prints invalid IR":                    "sed 's/ret i8/ret i9/' $input; exit",
	} {
		tests[says] = func(t *testing.T) {
			build := standInOpt(t, fmt.Sprintf(`if [ "$1" != -disable-output ] && grep -q 'udiv exact' $input; then %s; fi`, action))
			got := inDirectoryWith(t, test).report(t, "check", "t.ll", "--mutants", "6", "--llvm-bin", build, "--base-llvm-bin", testenv.LLVMBin(t, 22))
			found := findingsOf(got, report.RuleMutantCrash)
			if len(found) != 1 || !found[0].Inline || got.Mutants[0].Tried != 6 {
				t.Fatalf("got %+v and %+v", got.Findings, got.Mutants)
			}
			wantContains(t, strings.ReplaceAll(string(found[0].Message), "``", "`"), "with `exact` on `%r`", says)
			wantContains(t, found[0].Reproducer, "; RUN: opt", "udiv exact")
		}
	}
	testenv.Together(t, tests)
}

func TestTheRealOutputIsJudged(t *testing.T) {
	// No CHECK line shows the wrong fold.
	r := inDirectoryWith(t, strings.Replace(mergedCompares, "fcmp ogt", "fcmp ninf ogt", 1))
	check := func(flags ...string) []finding.Finding {
		return findingsOf(r.report(t, append([]string{"check", "t.ll"}, flags...)...), report.RuleMiscompile)
	}
	old := testenv.LLVMBin(t, 19)
	if found := check(); len(found) > 0 {
		t.Errorf("without a build, got %+v", found)
	}
	if found := check("--mutants", "0", "--llvm-bin", old); len(found) != 1 || !found[0].Inline || !strings.Contains(string(found[0].Message), "the build's output") {
		t.Errorf("with a build, got %+v", found)
	}
	if found := check("--mutants", "0", "--llvm-bin", old, "--base-llvm-bin", old); len(found) != 1 || found[0].Inline {
		t.Errorf("with a base build that shares the bug, got %+v", found)
	}
}

func TestCtrlCPrintsWhatWasFound(t *testing.T) {
	started := filepath.Join(t.TempDir(), "started")
	// The second round of mutants never ends.
	build := standInOpt(t, fmt.Sprintf(`if grep -q 'mutant\.200(' $input && ! mkdir %s.1 && ! mkdir %[1]s.2; then touch %[1]s; while :; do sleep 0.1; done; fi`, started))
	cmd := exec.CommandContext(t.Context(), testenv.Binary(t), "check", "t.ll", "--llvm-bin", build)
	var stdout, stderr strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = inDirectoryWith(t, mergedCompares).dir, &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the second round", func() bool {
		_, err := os.Stat(started)
		return err == nil
	})
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("got %s: %s", cmd.ProcessState, &stderr)
	}
	wantContains(t, stdout.String(), "mutant-miscompile", "ninf", "interrupted")
}

// The reproducers are listed in docs/llvm-22-bugs.md.
func TestTheListedBugsOfLLVM22AreReal(t *testing.T) {
	r := run{dir: testenv.Root("testdata", "llvm22")}
	paths, err := fs.Glob(os.DirFS(r.dir), "*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no reproducers", err)
	}
	listed := testenv.ReadFile(t, testenv.Root("docs", "llvm-22-bugs.md"))
	for _, path := range testenv.Every(4, paths) {
		got := r.report(t, "check", path, "--llvm-bin", testenv.LLVMBin(t, 22), "--mutants", "1", "--rule", "mutant-miscompile,mutant-crash")
		if got.Worst() != finding.Error {
			t.Errorf("%s: got %+v", path, got.Findings)
		}
	}
	wantContains(t, listed, paths...)
}

func TestTheReasonForNoMutantsIsGivenOnce(t *testing.T) {
	t.Parallel()
	for test, wantsNote := range map[string]bool{strings.Replace(mergedCompares, "instcombine", "inline", 1): false, "; RUN: llvm-as < %s\n": true} {
		got := inDirectoryWith(t, test).report(t, "check", "t.ll", "--rule=mutant-miscompile", "--llvm-bin", testenv.LLVMBin(t, 22))
		if len(got.Notes)+len(got.Skipped) != 1 || wantsNote != (len(got.Notes) == 1) {
			t.Errorf("got the notes %v, and skipped %v", got.Notes, got.Skipped)
		}
	}
}
