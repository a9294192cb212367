package filecheck_test

import (
	"strings"
	"testing"
)

func fails(line int) outcome    { return outcome{1, []int{line}} }
func rejected(line int) outcome { return outcome{2, []int{line}} }

var (
	passes  = outcome{}
	refused = outcome{Status: 2}
)

var behaviours = []struct {
	name, checks, input, args string
	want                      outcome
}{
	{"plain directives match in order", "CHECK: b\nCHECK: a", "a\nb\n", "", fails(2)},
	{"blanks are all alike", "CHECK: a  b", "a\t b\n", "", passes},
	{"strict whitespace", "CHECK: a  b", "a b\n", "-strict-whitespace", fails(1)},
	{"CRLF on both sides", "CHECK: a{{$}}\r\nCHECK-NEXT: b\r\n", "a\r\nb\r\n", "", passes},
	{"NEXT takes the first match only", "CHECK: a\nCHECK-NEXT: b", "a b\nb\n", "", fails(2)},
	{"SAME stays on the line", "CHECK: a\nCHECK-SAME: b", "a\nb\n", "", fails(2)},
	{"EMPTY needs an empty line", "CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: b\nCHECK-EMPTY:\n", "a\n\nb\n \n", "", fails(4)},
	{"NOT looks between matches", "CHECK: a\nCHECK-NOT: x\nCHECK: b\nCHECK-NOT: y", "x a y b x y\n", "", fails(4)},
	{"DAG matches do not overlap", "CHECK-DAG: ab\nCHECK-DAG: b", "ab\n", "", fails(2)},
	{"DAG overlap on request", "CHECK-DAG: ab\nCHECK-DAG: b", "ab\n", "-allow-deprecated-dag-overlap", passes},
	{"NOT orders DAG groups", "CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a", "a b\n", "", fails(3)},
	{"COUNT repeats", "CHECK-COUNT-3: a", "a a\n", "", fails(1)},
	{"a label bounds its block", "CHECK-LABEL: f:\nCHECK: x\nCHECK-LABEL: g:", "f:\ng:\nx\n", "", fails(2)},
	{"a missing label is reported first", "CHECK-LABEL: f:\nCHECK: x\nCHECK-LABEL: g:", "f:\n", "", fails(3)},
	{"LITERAL turns off blocks", "CHECK{LITERAL}: [[a]] {{b}}", "[[a]] {{b}}\n", "", passes},
	{"comments hide directives", "COM: CHECK: x\nRUN: CHECK: y\nCHECK: a", "a\n", "", passes},
	{"other comment prefixes", "REM: CHECK: x\nCOM: CHECK: y", "a\n", "--comment-prefixes=REM", fails(2)},
	{"a prefix starts a word", "XCHECK: x\nX-CHECK: x\n.CHECK: a", "a\n", "", passes},
	{"the longest prefix wins", "A: a\nA-NOT: b", "a b\n", "-check-prefix A --check-prefixes=A-NOT", passes},
	{"a choice takes its longest branch", "CHECK: [[X:a|ab]]\nCHECK: =[[X]];", "ab =ab;\n", "", passes},
	{"an earlier capture takes the most", "CHECK: [[X:a*]][[Y:a*]]b\nCHECK: <[[Y]]>", "aab <>\n", "", passes},
	{"the whole match comes before a capture", "CHECK: [[X:a|ab]]{{c|bcd}}\nCHECK: <[[X]]>", "abcd <a>\n", "", passes},
	{"a variable is reused on its line", "CHECK: [[R:r[0-9]+]], [[R]];", "r1, r2; r12, r12;\n", "", passes},
	{"an undefined variable fails", "CHECK-NOT: [[X]]", "a\n", "", fails(1)},
	{"an empty variable alone matches nothing", "CHECK: a[[X:b*]]\nCHECK: [[X]]", "a\n", "", fails(2)},
	{"variable scope", "CHECK: [[X:a]][[$Y:b]]\nCHECK-LABEL: f\nCHECK: [[$Y]]\nCHECK: [[X]]", "ab f b a\n", "-enable-var-scope", fails(4)},
	{"a backslash makes no class", `CHECK: {{\d}}`, "1\n", "", fails(1)},
	{"a space class crosses lines", "CHECK: a{{[[:space:]]+}}b", "a\n b\n", "", passes},
	{"a negated class stays on its line", "CHECK: a{{[^x]*}}b", "a\nb\n", "", fails(1)},
	{"word boundaries", "CHECK: {{[[:<:]]a[[:>:]]}}", "ab ba\n", "", fails(1)},
	{"a bracket before a variable", "CHECK: [[X:a]]\nCHECK: [[[X]]]", "a [a]\n", "", passes},
	{"numeric expressions", "CHECK: [[#N:]]\nCHECK: [[#N+1]] [[#mul(N,2)-(1+1)]] [[#%d,div(N,-2)]] [[#max(N,min(9,8))]]", "7\n8 12 -3 8\n", "", passes},
	{"numeric formats", "CHECK: [[#%#.4x,A:]]\nCHECK: [[#A+1]] [[#%X,A]]", "0x00ff\n0x0100 FF\n", "", passes},
	{"numbers are unbounded", "CHECK: [[#N:]] [[#]]\nCHECK: [[#N+1]]", "18446744073709551615 0 18446744073709551616\n", "", passes},
	{"an unsigned format has no negatives", "CHECK: [[#0-1]]", "-1\n", "", fails(1)},
	{"@LINE", "\nCHECK: [[@LINE]] [[@LINE-1]] [[#@LINE+2]]", "2 1 4\n", "", passes},
	{"definitions on the command line", "CHECK: [[T]] [[#N+1]]", "a.b 10\n", "-DT=a.b -D#%x,N=15", passes},
	{"implicit NOT", "CHECK: a\nCHECK: b", "a x b\n", "--implicit-check-not=x", fails(0)},
	{"implicit NOT alone", "", "a\n", "--implicit-check-not x", passes},
	{"full lines", "CHECK: a\nCHECK: b", " a \nb c\n", "--match-full-lines", fails(2)},
	{"full and strict lines", "CHECK:a\nCHECK: b", "a\nb\n", "--match-full-lines --strict-whitespace", fails(2)},
	{"ignored case", "CHECK: Ab [[X:[c-d]+]]\nCHECK: [[X]]", "aB CD cd\n", "--ignore-case", passes},
	{"empty input", "CHECK-NOT: a", "", "", refused},
	{"empty input on request", "CHECK-NOT: a", "", "--allow-empty", passes},
	{"an unused prefix", "A: a", "a\n", "--check-prefixes=A,B", refused},
	{"an unused prefix on request", "A: a", "a\n", "--check-prefixes=A,B --allow-unused-prefixes", passes},
	{"a repeated prefix", "A: a", "a\n", "--check-prefixes=A,A", refused},
	{"NEXT cannot come first", "CHECK-NOT: x\nCHECK-NEXT: a", "a\n", "", rejected(2)},
	{"an underscore is a misspelling", "CHECK: a\nCHECK_NEXT: b", "a\n", "", rejected(2)},
	{"NOT does not combine", "CHECK-DAG-NOT: a", "a\n", "", rejected(1)},
	{"a count is positive", "CHECK-COUNT-0: a", "a\n", "", rejected(1)},
	{"a pattern is not empty", "CHECK:  ", "a\n", "", rejected(1)},
	{"a label holds no variable", "CHECK-LABEL: [[X:a]]", "a\n", "", rejected(1)},
	{"no lazy repetition", "CHECK: {{a*?}}", "a\n", "", rejected(1)},
	{"a number is not reused on its line", "CHECK: [[#N:]] [[#N]]", "1 1\n", "", rejected(1)},
	{"formats must agree", "CHECK: [[#%x,A:]] [[#B:]]\nCHECK: [[#A+B]]", "1 1 2\n", "", rejected(2)},
}

func TestBehaviours(t *testing.T) {
	for _, b := range behaviours {
		if got := ours(b.checks, b.input, strings.Fields(b.args)); !got.equal(b.want) {
			t.Errorf("%s: got %v, want %v", b.name, got, b.want)
		}
	}
}

func TestBehavioursAreThoseOfFileCheck(t *testing.T) {
	peer := newOracle(t)
	for _, b := range behaviours {
		if got := peer.run(t, b.checks, b.input, strings.Fields(b.args)); !got.equal(b.want) {
			t.Errorf("%s: FileCheck gives %v, the table %v", b.name, got, b.want)
		}
	}
}

func FuzzMatch(f *testing.F) {
	for _, b := range behaviours {
		f.Add(b.checks, b.input, b.args)
	}
	f.Fuzz(func(t *testing.T, checks, input, args string) {
		got := ours(checks, input, strings.Fields(args))
		if len(got.Lines) > 0 && got.Lines[0] > strings.Count(checks, "\n")+1 {
			t.Errorf("line %d is past the end of the file", got.Lines[0])
		}
	})
}
