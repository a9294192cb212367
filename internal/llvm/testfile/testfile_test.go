package testfile_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/testfile"
)

const splitTest = `; RUN: split-file %s %t
; RUN: opt -S %t/a.ll | FileCheck -check-prefix A %t/a.ll
;--- a.ll
; target triple = "old"
target triple = "x86_64--"
define internal { i8 } @"f g"() { ; }
  ret { i8 } { i8 0 } /* } */
}
;--- b.txt
define void @text() {}
`

func TestFunctions(t *testing.T) {
	for path, c := range map[string]struct {
		text string
		want []testfile.Function
	}{
		"split.ll": {splitTest, []testfile.Function{{Name: "f g", Line: 6, EndLine: 8, Discardable: true}}},
		"t.mir":    {"---\nname: a\nbody: |\n...\n---\nname:  'b'\n", []testfile.Function{{Name: "a", Line: 2, EndLine: 4}, {Name: "b", Line: 6, EndLine: 6}}},
	} {
		if diff := cmp.Diff(c.want, testfile.Parse(path, c.text).Functions()); diff != "" {
			t.Errorf("%s:\n%s", path, diff)
		}
	}
}

func TestTripleIsThatOfThePartAndNotOfAComment(t *testing.T) {
	f := testfile.Parse("t.ll", splitTest)
	for input, want := range map[string]string{"%t/a.ll": "x86_64-- true", "%t/b.txt": " true", "%S/c.ll": " false"} {
		triple, known := f.Triple(input)
		if got := fmt.Sprintf("%s %t", triple, known); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}

func TestBodiesNameTheirFunction(t *testing.T) {
	for _, label := range []string{"@f(", "define {{[^@]+}}@f", `define void @"f"(`, "f:", "{{_?}}f:", "f(", "name: f", "'f'"} {
		bodies := testfile.Parse("t.ll", "; RUN: FileCheck %s -check-prefix=A\n; A-LABEL: "+label+"\n; A-NEXT: x\n;\n; A: y").Bodies()
		if len(bodies) != 1 || bodies[0].Function != "f" || len(bodies[0].Directives) != 2 {
			t.Errorf("%s: got %+v", label, bodies)
		}
	}
}

func TestReadOpt(t *testing.T) {
	allowed := testfile.Allowed{Passes: []string{"licm", "gvn", "codegenprepare"}}
	for command, want := range map[string]testfile.Opt{
		"opt -passes='function(require<aa>,loop(licm<allowspeculation>))' -mtriple x86_64 %s": {Passes: []string{"licm"}, Triple: "x86_64"},
		"opt -gvn -enable-pre=0 %s | opt -S -p licm -data-layout=E":                           {Passes: []string{"gvn", "licm"}, Layout: "E", OldFlags: true},
		"opt -S -codegenprepare -gvn %s":                                                      {Passes: []string{"codegenprepare", "gvn"}},
	} {
		opt, reason := testfile.ReadOpt(testfile.Parse("t.ll", "; RUN: "+command+" | FileCheck %s").Checks[0].Chain, allowed)
		if diff := cmp.Diff(want, opt); diff != "" || reason != "" {
			t.Errorf("%s: %s\n%s", command, reason, diff)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(splitTest)
	f.Fuzz(func(t *testing.T, text string) {
		file := testfile.Parse("t.ll", text)
		if len(file.Code()) != len(file.Lines()) {
			t.Fatalf("%d lines have %d of code", len(file.Lines()), len(file.Code()))
		}
		for _, function := range file.Functions() {
			if got := len(file.WithoutComments(function.Line, function.EndLine)); got != function.EndLine-function.Line+1 {
				t.Errorf("%+v has %d lines", function, got)
			}
		}
		for _, check := range file.Checks {
			testfile.ReadOpt(check.Chain, testfile.Allowed{})
		}
		file.Bodies()
		file.Comments()
	})
}
