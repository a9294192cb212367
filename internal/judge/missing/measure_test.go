//go:build measure

package missing_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

// The negative tests are found from text alone, so that the measure shares nothing with the search that it measures.

// testText is a function of a generated test.
type testText struct {
	name string
	// text runs from the comments above it to its closing brace.
	text string
	// lines are its instructions, with values named by their order. uses are the calls and stores left out of them.
	lines, uses []string
	isFolded    bool
	// saved is how many instructions fewer its CHECK lines have.
	saved int
}

var (
	localName   = regexp.MustCompile(`%[\w.-]+`)
	extraUse    = regexp.MustCompile(`^((tail )?call void @[^l]|store )`)
	opcodeOf    = regexp.MustCompile(`^(?:\S+ = )?(?:tail )?(\w*)`)
	capture     = regexp.MustCompile(`\[\[(\w+)(:[^\]]*)?\]\]`)
	free        = regexp.MustCompile(`<[^>]*>|splat \([^)]*\)|\.\w+\(|[ (]-?\d[\w.+-]*|\b(i\d+|half|float|double|eq|ne)\b`)
	flagWord    = regexp.MustCompile(`\b(nsw|nuw|exact|disjoint|nneg|samesign|inbounds|nnan|ninf|nsz|reassoc|arcp|contract|afn|fast|noundef|nonnull) `)
	orderedWord = regexp.MustCompile(`\b[su]([lg][te]) `)
)

func readFunctions(path, text string) (header string, functions []testText, footer string) {
	file := testfile.Parse(path, text)
	lines, end := file.Lines(), 0
	for _, f := range file.Functions() {
		start := f.Line - 1
		for start > end && (lines[start-1] == "" || lines[start-1][0] == ';' && !strings.Contains(lines[start-1], "RUN:")) {
			start--
		}
		// Declarations between functions move to the top, where they stay in every version.
		header += strings.Join(append(lines[end:start:start], ""), "\n")
		functions, end = append(functions, readFunction(f.Name, lines[start:f.EndLine], f.Line-1-start)), f.EndLine
	}
	return header, functions, strings.Join(lines[end:], "\n") + "\n"
}

func readFunction(name string, lines []string, define int) testText {
	f := testText{name: name, text: strings.Join(lines, "\n") + "\n"}
	numbers := map[string]string{}
	var in, out []string
	for _, line := range lines[min(define+1, len(lines)-1) : len(lines)-1] {
		line = strings.TrimSpace(line)
		if checked, ok := strings.CutPrefix(line, "; CHECK-NEXT:"); ok && !strings.HasSuffix(line, ":") {
			out = append(out, dataFlowOf(capture.ReplaceAllString(strings.TrimSpace(checked), "%$1")))
		}
		if line, _, _ = strings.Cut(line, ";"); line == "" || strings.HasSuffix(line, ":") {
			continue
		}
		in = append(in, dataFlowOf(line))
		if extraUse.MatchString(line) {
			f.uses = append(f.uses, line)
			continue
		}
		f.lines = append(f.lines, localName.ReplaceAllStringFunc(strings.TrimSpace(line), func(name string) string {
			numbers[name] = cmp.Or(numbers[name], fmt.Sprint("%", len(numbers)))
			return numbers[name]
		}))
	}
	slices.Sort(in)
	slices.Sort(out)
	f.isFolded, f.saved = len(out) > 0 && !slices.Equal(in, out), len(in)-len(out)
	return f
}

// dataFlowOf gives an instruction's opcode and the names in it, as a CHECK line has them.
func dataFlowOf(line string) string {
	names := localName.FindAllString(strings.NewReplacer("%TMP", "%", ".", "_", "-", "_").Replace(strings.ToUpper(line)), -1)
	slices.Sort(names)
	return fmt.Sprint(opcodeOf.FindStringSubmatch(line)[1], names)
}

// shape leaves out what a negative test may change freely: widths, constants and `eq` against `ne`.
func (f testText) shape() testText {
	f.lines = []string{free.ReplaceAllString(strings.Join(f.lines, " \n"), " ")}
	f.lines[0] = strings.Join(strings.Fields(f.lines[0]), " ") + " "
	return f
}

// harmlessUse is an extra use with which the fold would add no instruction. The rule does not ask for that test.
const harmlessUse = "use that adds nothing"

// differenceOf names the one way in which an unfolded function differs from a folded one, or nothing.
func differenceOf(fold, negative testText) string {
	a, b := strings.Join(fold.lines, "\n"), strings.Join(negative.lines, "\n")
	sameWithout := func(re *regexp.Regexp, keep string) bool {
		return re.ReplaceAllString(a, keep) == re.ReplaceAllString(b, keep)
	}
	switch {
	case a == b && len(fold.uses) == 0 && len(negative.uses) > max(fold.saved, 0):
		return "use"
	case a == b && len(fold.uses) == 0 && len(negative.uses) > 0:
		return harmlessUse
	case a == b || len(fold.uses) != len(negative.uses):
		return ""
	case sameWithout(flagWord, "") && len(flagWord.FindAllString(a, -1)) > len(flagWord.FindAllString(b, -1)):
		return "flag"
	case sameWithout(orderedWord, "$1"):
		return "signedness"
	case sameWithout(localName, "") && distinctNames(b) == distinctNames(a)+1:
		return "operand"
	case strings.ReplaceAll(b, "volatile ", "") == a:
		return "volatile"
	}
	return ""
}

func distinctNames(text string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(localName.FindAllString(text, -1)))))
}

func asksFor(difference string, f finding.Finding) bool {
	suffix, _, _ := strings.Cut(f.Subject, " ")
	return f.Rule != report.RuleDroppedFlag && map[string]bool{
		"use": suffix == "multi_use", harmlessUse: suffix == "multi_use", "flag": strings.HasPrefix(suffix, "no_"), "operand": suffix == "different_operands",
		"signedness": orderedWord.MatchString(suffix + " "), "volatile": suffix == "volatile",
	}[difference]
}

// pull adds a fold, its negative test and the functions between them to the rest of their file.
type pull struct {
	path, difference string
	fold, negative   testText
	// whole and lacking are the file with and without the negative test, and base is without any of them.
	base, whole, lacking string
}

// pullsOf takes each negative test with the nearest fold above it, unless the fold has another of its kind.
func pullsOf(path, text string) []pull {
	const reach, mostPerFile = 12, 6
	header, functions, footer := readFunctions(path, text)
	without := func(first, last int) string {
		text := header
		for _, f := range slices.Concat(functions[:first], functions[last+1:]) {
			text += f.text
		}
		return text + footer
	}
	var pulls []pull
	for n, negative := range functions {
		for k := n - 1; !negative.isFolded && k >= max(n-reach, 0); k-- {
			difference := differenceOf(functions[k], negative)
			if !functions[k].isFolded || difference == "" {
				continue
			}
			hasTwin := slices.ContainsFunc(functions, func(other testText) bool {
				return other.name != negative.name && !other.isFolded && differenceOf(functions[k].shape(), other.shape()) == difference
			})
			if !hasTwin && len(pulls) < mostPerFile {
				pulls = append(pulls, pull{path, difference, functions[k], negative, without(k, n), without(0, -1), without(n, n)})
			}
			break
		}
	}
	return pulls
}

// blindCode matches a fold's operations, and asks for nothing.
func (p pull) blindCode() string {
	code := "static Value *foldDemo(Instruction &I) {\n"
	for _, line := range p.fold.lines {
		operation := opcodeOf.FindStringSubmatch(line)[1]
		if _, call, ok := strings.Cut(line, "@llvm."); ok {
			operation = strings.ReplaceAll(call, ".", "_")
		}
		code += fmt.Sprintf("  match(&I, m_%s());\n", strings.Split(operation, "(")[0])
	}
	return code + "}\n"
}

// visitorEdit adds a line to the function of InstCombine that visits a fold's last operation.
func (p pull) visitorEdit(sources map[string]string) (path, before, after string) {
	opcode := opcodeOf.FindStringSubmatch(p.fold.lines[max(len(p.fold.lines)-2, 0)])[1]
	visitor := regexp.MustCompile(`InstCombinerImpl::visit(?i:` + opcode + `)(Inst)?\([^)]*\) \{\n`)
	for path, source := range sources {
		if at := visitor.FindStringIndex(source); at != nil {
			return path, source, source[:at[1]] + "  ++NumCombined;\n" + source[at[1]:]
		}
	}
	return "", "", ""
}

type tally struct{ hits, of int }

func (t *tally) add(hit bool) {
	t.of++
	if hit {
		t.hits++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d (%d%%)", t.hits, t.of, 100*t.hits/max(t.of, 1))
}

func TestMeasureMissingNegativeTests(t *testing.T) {
	sources := map[string]string{}
	const folder = "llvm/lib/Transforms/InstCombine/"
	entries, _ := os.ReadDir(testenv.LLVM21(t, folder))
	for _, entry := range entries {
		if path := folder + entry.Name(); !testenv.SetAside(path) {
			sources[path] = testenv.ReadFile(t, testenv.LLVM21(t, path))
		}
	}
	asked := map[string]*tally{"all but those": {}}
	var anyRemark, inlineIfBlind, inlineIfReal tally
	var times []time.Duration
	for _, path := range slices.Concat(
		testenv.LLVM21Files(t, "llvm/test/Transforms/InstCombine", ".ll"), testenv.LLVM21Files(t, "llvm/test/Transforms/InstSimplify", ".ll"),
	) {
		for _, p := range pullsOf(path, testenv.ReadFile(t, testenv.LLVM21(t, path))) {
			review := func(test, codePath, before, after string) []finding.Finding {
				base := map[string]string{path: p.base, codePath: before}
				return reviewTexts(t, base, map[string]string{path: test, codePath: after}, rules.DefaultConfig()).Findings
			}
			isInline := func(f finding.Finding) bool { return f.Inline }
			isAsked := slices.ContainsFunc(review(p.lacking, codePath, "", unrelatedCode), func(f finding.Finding) bool { return asksFor(p.difference, f) })
			asked[p.difference] = cmp.Or(asked[p.difference], &tally{})
			asked[p.difference].add(isAsked)
			if p.difference != harmlessUse {
				asked["all but those"].add(isAsked)
			}
			t.Logf("%s @%s without @%s (%s): asked for: %t", path, p.fold.name, p.negative.name, p.difference, isAsked)

			start := testenv.CPUTime()
			findings := review(p.whole, codePath, "", p.blindCode())
			times = append(times, testenv.CPUTime()-start)
			anyRemark.add(len(findings) > 0)
			inlineIfBlind.add(slices.ContainsFunc(findings, isInline))
			for _, f := range findings {
				t.Logf("  with all tests, inline %t: %s", f.Inline, f.Message)
			}
			if realPath, before, after := p.visitorEdit(sources); realPath != "" {
				findings = slices.DeleteFunc(review(p.whole, realPath, before, after), func(f finding.Finding) bool { return !f.Inline })
				inlineIfReal.add(len(findings) > 0)
				for _, f := range findings {
					t.Logf("  beside the visitor: %s", f.Message)
				}
			}
		}
	}
	slices.Sort(times)
	fmt.Println("Removed negative tests that are asked for:", asked)
	fmt.Println("With all tests, changes that draw a finding:", anyRemark)
	fmt.Println("Inline, beside an edit of InstCombine's own visitor:", inlineIfReal)
	fmt.Println("Inline, beside C++ that asks for nothing:", inlineIfBlind)
	fmt.Println("CPU for a change: median", times[len(times)/2], "greatest", times[len(times)-1])
}
