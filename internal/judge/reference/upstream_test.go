package reference_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
	"reviewbot/irfix"
	"reviewbot/rules"
)

// upstreamTests are those of the five changes that the references come from.
var upstreamTests = []struct {
	file, profile string
	// runLines are modelled, and each confirms this many functions.
	runLines  []int
	functions int
	// refutable matches the directives in which a fault must draw a comment.
	refutable string
}{
	{"71815-amdgpu-fini-order/lower-ctor-dtor.ll", "llvm18", []int{2, 3, 6}, 4, ""},
	{"150082-dxil-constexpr-gep/bugfix_150050_data_scalarize_const_gep.ll", "pr150082", []int{1}, 4, ""},
	{"151708-gisel-gep-flags/irtranslator-gep-flags.ll", "llvm22", []int{2}, 2, ""},
	{"151708-gisel-gep-flags/irtranslator-gep-flags.main.ll", "main", []int{2}, 2, ""},
	{"93552-spirv-insert-points/phi-spvintrinsic-dominate.ll", "llvm22", []int{6}, 1, ""},
	{"37005-instcombine-gep-swap/gep-combine-loop-invariant.ll", "llvm11", []int{2}, 3, `\[\[E(5|51|6):`},
}

// judgeByReference judges a new file, with the refinement check off.
func judgeByReference(t *testing.T, text string) judge.Result {
	t.Helper()
	return judgeChange(t, nil, map[string]string{testPath: text})
}

const testPath = "llvm/test/t.ll"

func judgeChange(t *testing.T, base, head map[string]string) judge.Result {
	t.Helper()
	settings := rules.DefaultConfig()
	if err := settings.Only([]string{report.RuleMismatch, report.RuleInvariant}); err != nil {
		t.Fatal(err)
	}
	c := changetest.FromTexts(base, head)
	return judge.Methods{reference.Method(irfix.Select)}.File(t.Context(), c, c.File(testPath), settings)
}

func countConfirmed(result judge.Result, runLine int, profile string) int {
	return len(slices.DeleteFunc(slices.Clone(result.Checks), func(c report.Check) bool {
		return c.RunLine != runLine || c.Verdict != report.Confirmed || profile != "" && c.Profile != profile
	}))
}

func TestUpstreamTestsAreConfirmedUnderTheirProfile(t *testing.T) {
	for _, u := range upstreamTests {
		result := judgeByReference(t, testenv.ReadFile(t, testenv.Shared(t, "changes", u.file)))
		if len(result.Findings)+len(result.Skipped) > 0 {
			t.Errorf("%s: got %v and %v", u.file, result.Findings, result.Skipped)
		}
		for _, line := range u.runLines {
			if got := countConfirmed(result, line, u.profile); got != u.functions {
				t.Errorf("%s: RUN at %d confirms %d functions under %s, want %d", u.file, line, got, u.profile, u.functions)
			}
		}
		for _, check := range result.Checks {
			if modelled := slices.Contains(u.runLines, check.RunLine); modelled != (check.Verdict == report.Confirmed) {
				t.Errorf("%s: got %+v", u.file, check)
			}
		}
	}
}

func TestDestructorLoopThatStepsForwardsIsRefutedOnItsLine(t *testing.T) {
	text := testenv.ReadFile(t, testenv.Shared(t, "changes", upstreamTests[0].file))
	before, _, _ := strings.Cut(text, "i64 -1")
	result := judgeByReference(t, strings.Replace(text, "i64 -1", "i64 1", 1))
	if len(result.Findings) != 1 {
		t.Fatalf("three RUN lines give %d findings, want one", len(result.Findings))
	}
	f := result.Findings[0]
	if f.Line != strings.Count(before, "\n")+1 || f.Scope != "amdgcn.device.fini" || !strings.HasSuffix(f.Evidence[0].Content, "%ptr, i64 -1") {
		t.Errorf("got %+v", f)
	}
}

// faults change one flag, type, offset or opcode, never to a part of the right text, which FileCheck would accept.
var faults = []struct {
	pattern *regexp.Regexp
	change  func(string) string
}{
	{regexp.MustCompile(`\b(inbounds|nusw|nuw|nsw|weak_odr|internal|appending) `), func(string) string { return "" }},
	{regexp.MustCompile(`= (G_PTR_ADD|G_MUL|G_ADD)`), func(s string) string { return "= nuw " + s[2:] }},
	{regexp.MustCompile(`(getelementptr ptr|= sub i64|ashr i64)`), func(s string) string {
		i := strings.LastIndex(s, " ")
		return s[:i] + " nuw" + s[i:]
	}},
	{regexp.MustCompile(`\b[isp](0|8|32|64)\b`), func(s string) string { return s[:1] + "16" }},
	{regexp.MustCompile(`\b(ptr|void) `), func(string) string { return "half " }},
	{regexp.MustCompile(`(i32 |i64 |align |addrspace\()-?\d+\b`), addToNumber},
	{regexp.MustCompile(`[\[<]\d+ x `), addToNumber},
	{regexp.MustCompile(`icmp (eq|ne|ult|uge)`), func(string) string { return "icmp sgt" }},
	{regexp.MustCompile(`OpPhi`), func(string) string { return "OpReturnValue" }},
}

var wholeNumber = regexp.MustCompile(`-?\b\d+\b`)

func addToNumber(text string) string {
	return wholeNumber.ReplaceAllStringFunc(text, func(digits string) string {
		n, _ := strconv.Atoi(digits)
		return strconv.Itoa(n + 500)
	})
}

var activeDirective = regexp.MustCompile(`^\s*; S?CHECK[-A-Z]*:`)

// mutant is a test with one fault in one CHECK line.
type mutant struct {
	line            int
	directive, text string
}

func mutantsOf(text string) []mutant {
	var mutants []mutant
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !activeDirective.MatchString(line) {
			continue
		}
		for _, fault := range faults {
			for _, at := range fault.pattern.FindAllStringIndex(line, -1) {
				changed := slices.Clone(lines)
				changed[i] = line[:at[0]] + fault.change(line[at[0]:at[1]]) + line[at[1]:]
				mutants = append(mutants, mutant{i + 1, changed[i], strings.Join(changed, "\n")})
			}
		}
	}
	return mutants
}

// checkMutants judges one in every n mutants of each upstream test, and returns a table.
func checkMutants(t *testing.T, n int) string {
	table := "| Test | Mutants | Confirmed | Should draw a comment | Draw one on their line | Other comments |\n|---|---|---|---|---|---|\n"
	for _, u := range upstreamTests {
		mutants := testenv.Every(n, mutantsOf(testenv.ReadFile(t, testenv.Shared(t, "changes", u.file))))
		var confirmed, due, onLine, others int
		for _, m := range mutants {
			result := judgeByReference(t, m.text)
			if !slices.ContainsFunc(result.Checks, func(c report.Check) bool { return c.RunLine == u.runLines[0] && c.Verdict != report.Confirmed }) {
				confirmed++
				t.Errorf("%s:%d is confirmed: %s", u.file, m.line, m.directive)
			}
			isDue := regexp.MustCompile(u.refutable).MatchString(m.directive)
			isOnLine := isDue && len(result.Findings) > 0 && result.Findings[0].Line == m.line
			due, onLine = due+count(isDue), onLine+count(isOnLine)
			others += len(result.Findings) - count(isOnLine)
			if isDue != isOnLine || len(result.Findings) > count(isOnLine) {
				t.Errorf("%s:%d: %s draws %v", u.file, m.line, m.directive, result.Findings)
			}
		}
		table += fmt.Sprintf("| %s | %d | %d | %d | %d | %d |\n", u.file, len(mutants), confirmed, due, onLine, others)
	}
	return table
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func TestFaultInAnUpstreamCheckLineIsNeverConfirmed(t *testing.T) { checkMutants(t, 7) }

// checkCorpus judges one in every n merged tests, and returns a table.
func checkCorpus(t *testing.T, n int) string {
	cases := testenv.Every(n, testenv.Corpus(t, "lit"))
	verdicts := map[report.Verdict]int{}
	findings, skips := 0, 0
	for _, c := range cases {
		text := testenv.ReadFile(t, c.Files[0])
		result := judgeByReference(t, text)
		for _, check := range result.Checks {
			verdicts[check.Verdict]++
		}
		findings, skips = findings+len(result.Findings), skips+len(result.Skipped)
		if len(result.Findings) > 0 || len(result.Checks) == 0 && strings.Contains(text, "; RUN:") {
			t.Errorf("%s: got %d verdicts, and %v", c.ID, len(result.Checks), result.Findings)
		}
	}
	return fmt.Sprintf("| Files | Findings | Skips | Confirmed | Refuted | Not modelled |\n|---|---|---|---|---|---|\n| %d | %d | %d | %d | %d | %d |\n",
		len(cases), findings, skips, verdicts[report.Confirmed], verdicts[report.Refuted], verdicts[report.NotModelled])
}

func TestMergedTestsDrawNoMismatch(t *testing.T) { checkCorpus(t, 10) }
