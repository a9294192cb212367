package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/rules"
	"reviewbot/rules/internal/engine"
)

// standInIDs are real rules' ids, which the default settings know.
var standInIDs = []string{"use-after-erase", "dangling-view"}

// runStandIns runs made-up rules on C++ files, so that only the engine is under test.
func runStandIns(c *change.Change, bodies ...func(*engine.Pass)) ([]finding.Finding, []report.Skip) {
	var standIns []*engine.Rule[*engine.Pass]
	for i, body := range bodies {
		standIns = append(standIns, &engine.Rule[*engine.Pass]{ID: standInIDs[i], Severity: finding.Warning, Run: body})
	}
	reader := engine.Reader[*engine.Pass]{
		Reads:     func(string) bool { return true },
		Open:      engine.OpenText,
		Anonymise: strings.NewReplacer("renamed", "x").Replace,
	}
	return engine.Run(c, c.Files, rules.DefaultConfig(), engine.NewLanguage(reader, standIns...))
}

// reportBadCalls reports each line with a call of bad, in the function that began last.
func reportBadCalls(p *engine.Pass) {
	function := ""
	for i, line := range p.Lines {
		if strings.HasPrefix(line, "void ") {
			function = line
		}
		if strings.Contains(line, "bad(") {
			p.ReportLines(i+1, i+1, "bad").About(function, line)
		}
	}
}

func TestOnlyNewFindingsAreKept(t *testing.T) {
	type tree = map[string]string
	const old = "void f() {\n  one();\n  bad(x, y);\n  two();\n  three();\n}\n"
	edit := func(pairs ...string) tree { return tree{"a.cpp": strings.NewReplacer(pairs...).Replace(old)} }
	tests := []struct {
		name string
		head tree
		want []string
	}{
		{"on an old line", edit("two", "deux"), nil},
		{"added", edit("two()", "bad(z)"), []string{"a.cpp:4"}},
		{"a twin of an old one", edit("three()", "bad(x, y)"), []string{"a.cpp:5"}},
		{"reformatted", edit("  bad(x, y)", "\tbad(x,y)"), nil},
		{"moved in the function", edit("  bad(x, y);\n", "", "three();\n", "three();\n  bad(x, y);\n"), nil},
		{"variable renamed", edit("(x, y)", "(renamed, y)"), nil},
		{"function renamed and reformatted", edit("f()", "g()", "  ", "    "), nil},
		{"other line ends", edit("\n", "\r\n"), nil},
		{"moved to another file", tree{"a.cpp": "void f() {\n}\n", "b.cpp": "void g() {\n  bad(x, y);\n}\n"}, nil},
		{"its file deleted", tree{"b.cpp": old}, nil},
		{"copied to another file", tree{"a.cpp": old + "\n", "b.cpp": old}, []string{"b.cpp:3"}},
		{"moved once, added twice", tree{"b.cpp": old, "c.cpp": old}, []string{"c.cpp:3"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			findings, skips := runStandIns(changetest.FromTexts(tree{"a.cpp": old}, test.head), reportBadCalls)
			var got []string
			for _, f := range findings {
				got = append(got, fmt.Sprintf("%s:%d", f.Path, f.Line))
			}
			if !slices.Equal(got, test.want) || len(skips) > 0 {
				t.Errorf("got %v, skips %v, want %v", got, skips, test.want)
			}
		})
	}
}

func TestAPanicCostsOneRuleOnOneFile(t *testing.T) {
	const code = "void f() {\n  bad(x);\n}\n"
	c := changetest.FromTexts(nil, map[string]string{"a.cpp": code, "b.cpp": code})
	findings, skips := runStandIns(c, func(p *engine.Pass) {
		reportBadCalls(p)
		if p.Path == "a.cpp" {
			p.ReportLines(90, 90, "past the end")
		}
	}, reportBadCalls)

	if len(findings) != 3 {
		t.Errorf("got %d findings, want 3", len(findings))
	}
	if len(skips) != 1 || !skips[0].Fault || skips[0].Path != "a.cpp" || skips[0].Rule != standInIDs[0] || !strings.Contains(string(skips[0].Reason), "panic") {
		t.Errorf("got skips %v", skips)
	}
}

func TestWithoutTheBaseNothingIsBlamed(t *testing.T) {
	c := change.New([]change.Entry{{
		Path: "a.cpp", Status: change.Modified, Patch: "@@ -1 +1 @@\n-// \uFFFD\n+void f() { bad(x); }\n",
		ReadHead: func() ([]byte, error) { return []byte("void f() { bad(x); }\n"), nil },
	}}, nil)
	if findings, skips := runStandIns(c, reportBadCalls); len(findings) > 0 || len(skips) != 1 {
		t.Errorf("got %v, skips %v", findings, skips)
	}
}
