package llvmir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/testenv"
)

func newFile(text string) (*llvmir.File, error) {
	input, err := ir.Parse(text, ir.Options{})
	if err != nil {
		return nil, err
	}
	checks, err := filecheck.Parse(text, filecheck.Options{})
	if err != nil {
		return nil, err
	}
	return llvmir.NewFile(input, checks.Directives), nil
}

func liftFirst(t *testing.T, text string) *llvmir.Function {
	t.Helper()
	file, err := newFile(text)
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Sections) == 0 {
		return &llvmir.Function{Unknown: "no section"}
	}
	file.KeepsExits = true
	return file.Lift(file.Sections[0])
}

// scenarios returns tests, each followed by what its first function lifts to.
func scenarios(tb testing.TB) []txtar.File {
	return txtar.Parse([]byte(testenv.ReadFile(tb, "testdata/lift.txtar"))).Files
}

func TestLift(t *testing.T) {
	files := scenarios(t)
	for i := 0; i < len(files); i += 2 {
		t.Run(files[i].Name, func(t *testing.T) {
			got := describe(liftFirst(t, string(files[i].Data)))
			if diff := cmp.Diff(strings.TrimSpace(string(files[i+1].Data)), strings.TrimSpace(got)); diff != "" {
				t.Errorf("(-want +got):\n%s\ngot:\n%s", diff, got)
			}
		})
	}
}

func describe(f *llvmir.Function) string {
	if f.Unknown != "" {
		return "unknown: " + string(f.Unknown)
	}
	text := f.IR.Module.String()
	for inst := range f.IR.Instructions {
		if inst.Call != nil && inst.Call.UndefinedGroup {
			text += fmt.Sprintf("unknown attributes: line %d\n", inst.Pos.Line)
		}
	}
	if f.Doubt != "" {
		text += fmt.Sprintf("doubt: %s\n", f.Doubt)
	}
	for alternative := range f.Alternatives() {
		text += fmt.Sprintf("alternative: %s\n", alternative.Difference)
	}
	return strings.ReplaceAll(text, "\n\n", "\n")
}

func TestInstructionsKeepTheirCheckLines(t *testing.T) {
	lifted := liftFirst(t, `define i8 @f(i8 %x) {
; CHECK-LABEL: @f(
; CHECK-NEXT:    #dbg_value(i8 [[X:%.*]], [[META1:![0-9]+]], !DIExpression(), [[META2:![0-9]+]])
; CHECK-NEXT:    switch i8 [[X]], label [[EXIT:%.*]] [
; CHECK-NEXT:      i8 0, label [[EXIT]]
; CHECK-NEXT:    ]
; OTHER-NEXT:    unreachable
; CHECK:       exit:
; CHECK-NEXT:    ret i8 [[X]]
  ret i8 %x
}`)
	if lifted.IR == nil {
		t.Fatal(lifted.Unknown)
	}
	var lines []int
	for inst := range lifted.IR.Instructions {
		lines = append(lines, inst.Pos.Line)
	}
	if diff := cmp.Diff([]int{4, 9}, lines); diff != "" {
		t.Error(diff)
	}
}

// FuzzLift requires that every function gets either a reason, or IR that is valid and placed on its CHECK lines.
func FuzzLift(f *testing.F) {
	for i, file := range scenarios(f) {
		if i%2 == 0 {
			f.Add(string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := newFile(text)
		if err != nil {
			return
		}
		for _, section := range file.Sections {
			lifted := file.Lift(section)
			if lifted.IR == nil {
				if lifted.Unknown == "" {
					t.Fatal("neither IR nor a reason")
				}
				continue
			}
			for inst := range lifted.IR.Instructions {
				if inst.Pos.Line < section.First || inst.Pos.Line > section.Last {
					t.Fatalf("an instruction is on line %d, outside lines %d to %d", inst.Pos.Line, section.First, section.Last)
				}
			}
			for alternative := range lifted.Alternatives() {
				if err := ir.VerifyFunction(alternative.IR); err != nil || alternative.Difference == "" {
					t.Fatalf("alternative %q: %v", alternative.Difference, err)
				}
			}
		}
	})
}
