package lit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/testenv"
)

func describeCommand(c lit.Command) string {
	text := fmt.Sprintf("%s%q", c.Tool, c.Args)
	if c.Not {
		text = "not " + text
	}
	for i, file := range []string{c.Stdin, c.Stdout, c.Stderr} {
		if file != "" {
			text += fmt.Sprintf(" %d=%s", i, file)
		}
	}
	return text
}

func describeRuns(test *lit.Test) string {
	var lines []string
	for _, run := range test.Runs {
		var pipelines []string
		for _, pipeline := range run.Pipelines {
			var commands []string
			for _, c := range pipeline {
				commands = append(commands, describeCommand(c))
			}
			pipelines = append(pipelines, strings.Join(commands, " | "))
		}
		lines = append(lines, fmt.Sprintf("%d-%d%v %s%s", run.Line, run.EndLine, run.Conditions, strings.Join(pipelines, "; "), run.NotModelled))
	}
	return strings.Join(lines, "\n")
}

var runCases = []struct{ name, text, want string }{
	{"pipe and redirections", "; RUN: opt -S<%s 2>&1 >%t|FileCheck %s", `1-1[] opt["-S"] 0=%s 1=%t 2=&1 | FileCheck["%s"]`},
	{"continuation with CRLF", "# RUN: llc \\\r\n# prose\r\n# RUN:  -O0\r\n", `1-3[] llc["-O0"]`},
	{"wrappers", "// RUN: env A=1 not --crash /bin/llc.exe a", `1-1[] not llc["a"]`},
	{"quotes", `; RUN: opt -p='a<b>,c' "x \"y\"" a\ b ''`, `1-1[] opt["-p=a<b>,c" "x \"y\"" "a b" ""]`},
	{"unquoted pipelines", "; RUN: opt -passes=loop(licm),print<scev> -S<%s", `1-1[] opt["-passes=loop(licm),print<scev>" "-S"] 0=%s`},
	{"lists", "; RUN: a && b || c; d &> %t", `1-1[] a[]; b[]; c[]; d[] 1=%t 2=&1`},
	{"if without else", "; RUN: %if asserts %{ a %}", `1-1[asserts] a[]`},
	{"nested if", "; RUN: a %if x %{b%} %else %{%if y %{c%}%} d", "1-1[x] a[\"b\" \"d\"]\n1-1[!(x) y] a[\"c\" \"d\"]\n1-1[!(x) !(y)] a[\"d\"]"},
	{"definitions", "; DEFINE: %{o} = 1\n; DEFINE: %{c} = a \\\n; DEFINE: %{o}\n; RUN: %{c}\n; REDEFINE: %{o} = 2\n; RUN: %{c} %(line+1)", "4-4[] a[\"1\"]\n6-6[] a[\"2\" \"7\"]"},
	{"END stops lit", "; RUN: a\n; END.\n; RUN: b", `1-1[] a[]`},
	{"open continuation", `; RUN: a \`, "1-1[] the last RUN line ends in a backslash"},
	{"open quote", `; RUN: a 'b`, "1-1[] a quote is not closed"},
	{"open pipe", `; RUN: a |`, "1-1[] a command is missing before or after an operator"},
	{"open if", `; RUN: %if a %{ b`, "1-1[] %if lacks its %{ or %}"},
	{"loop", `; RUN: for i in 1; do a; done`, "1-1[] the line uses a compound shell command"},
	{"command substitution", "; RUN: a $(b)", "1-1[] the line uses command substitution"},
	{"too many branches", "; RUN: a" + strings.Repeat(" %if x %{b%}", 9), "1-1[] the command has more than 32 %if branches"},
	{"too much expansion", "; DEFINE: %{a} = " + strings.Repeat("x", 999) + "\n; RUN: " + strings.Repeat("%{a}", 99), "2-2[] the command is longer than 65536 bytes"},
}

func TestRunLines(t *testing.T) {
	for _, c := range runCases {
		if got := describeRuns(lit.Parse(c.text)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestConditions(t *testing.T) {
	test := lit.Parse("; REQUIRES: asserts, a || \\\n; REQUIRES: b\n; XFAIL: *\n; UNSUPPORTED: !c\n")
	want := [][]lit.Condition{{{Line: 1, Text: "asserts"}, {Line: 1, Text: "a || b"}}, {{Line: 3, Text: "*"}}, {{Line: 4, Text: "!c"}}}
	if diff := cmp.Diff(want, [][]lit.Condition{test.Requires, test.XFail, test.Unsupported}); diff != "" {
		t.Error(diff)
	}
}

func TestOptions(t *testing.T) {
	c := lit.Parse("; RUN: llc --mtriple x -O0 -mcpu=a %s --mcpu=b -o %t.s").Runs[0].Pipelines[0][0]
	triple, _ := c.Option("mtriple")
	cpu, _ := c.Option("mcpu")
	got := fmt.Sprintln(triple, cpu, c.Has("O0"), c.Has("O"), c.Positional(), c.Input(), c.Opaque())
	if want := "x b true false [%s] %s false\n"; got != want {
		t.Errorf("got %s want %s", got, want)
	}
	for _, word := range []string{"%flags", "-mtriple=%triple", "%{x}", "%shlibdir"} {
		if !(lit.Command{Tool: "llc", Args: []string{word}}).Opaque() {
			t.Errorf("%s is not opaque", word)
		}
	}
}

const splitTest = `; RUN: split-file %s %t
; RUN: llvm-as %t/a.ll -o %t.bc
; RUN: opt -S < %t.bc | sed s/a/b/ > %t.out
; RUN: FileCheck --input-file=%t.out -check-prefix A %t/a.ll
; RUN: cat %t/b.txt >> %t.out
; RUN: FileCheck %s < %t.out
;--- a.ll
define internal { i8 } @"f g"() { ; }
  ret { i8 } { i8 0 } /* } */
}
;--- b.txt
define void @text() {}
`

func TestChecksFollowPipesAndFiles(t *testing.T) {
	var got []string
	for _, check := range lit.Parse(splitTest).Checks() {
		text := check.Source
		for _, c := range check.Chain {
			text += " " + c.Tool
		}
		got = append(got, fmt.Sprint(text, check.Options.ActivePrefixes()))
	}
	if diff := cmp.Diff([]string{"%t/a.ll llvm-as opt sed[A]", "%t.out[CHECK]"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSplitFile(t *testing.T) {
	test := lit.Parse(splitTest)
	if got, _ := test.Part("%t/b.txt"); got != (lit.Part{Name: "b.txt", Text: "define void @text() {}\n", Offset: 11}) {
		t.Errorf("got %+v", got)
	}
}

func TestEveryRunLineOfTheCorpusIsAccountedFor(t *testing.T) {
	lines, reasons := 0, map[string]int{}
	for _, c := range testenv.Corpus(t, "lit") {
		text := testenv.ReadFile(t, c.Files[0])
		test := lit.Parse(text)
		covered := map[int]bool{}
		for _, run := range test.Runs {
			if !covered[run.Line] {
				lines++
				reasons[run.NotModelled]++
			}
			for line := run.Line; line <= run.EndLine; line++ {
				covered[line] = true
			}
		}
		for i, line := range strings.Split(text, "\n") {
			if _, command, _ := strings.Cut(line, "RUN:"); strings.TrimSpace(command) != "" && !covered[i+1] {
				t.Errorf("%s:%d is lost", c.ID, i+1)
			}
		}
		for _, check := range test.Checks() {
			if check.Err != nil {
				t.Logf("%s:%d: %v", c.ID, check.Run.Line, check.Err)
			}
		}
	}
	understood := reasons[""]
	delete(reasons, "")
	t.Logf("%d RUN lines, %d understood; not modelled: %v", lines, understood, reasons)
	if understood*100 < lines*99 {
		t.Error("under 99% are understood")
	}
}

func TestExpansionIsBoundedOverTheWholeTest(t *testing.T) {
	runs := lit.Parse("; DEFINE: %{a} = " + strings.Repeat("x", 60_000) + strings.Repeat("\n; RUN: %{a}", 100)).Runs
	if first, last := runs[0].NotModelled, runs[99].NotModelled; first != "" || !strings.Contains(last, "in all") {
		t.Errorf("got %q and %q", first, last)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(splitTest)
	for _, c := range runCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		test := lit.Parse(text)
		for _, run := range test.Runs {
			if (run.NotModelled == "") == (len(run.Pipelines) == 0) {
				t.Errorf("line %d is neither understood nor reported, or both", run.Line)
			}
		}
		test.Checks()
	})
}
