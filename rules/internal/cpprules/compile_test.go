package cpprules_test

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/finding"
	"reviewbot/internal/testenv"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/ruletest"
)

const fixturePrelude = `
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Error.h"
using namespace llvm;
using namespace llvm::PatternMatch;
`

// TestSuggestionsCompile applies the suggestions of each plain C++ fixture and
// compiles the results, as one translation unit, since the headers cost seconds.
func TestSuggestionsCompile(t *testing.T) {
	t.Parallel()
	clang := testenv.Tool(t, "clang++-22")
	unit := fixturePrelude
	compiled := 0
	for _, rule := range cpprules.Language.Rules {
		for _, f := range ruletest.Load(t, cpprules.Language, rule) {
			findings := f.Run(t)
			if path.Ext(f.Name) != ".cpp" || !slices.ContainsFunc(findings, func(found finding.Finding) bool { return found.Suggestion != nil }) {
				continue
			}
			fixed := f.Fixed(findings).Files["head/"+findings[0].Path]
			unit += fmt.Sprintf("namespace fixture%d {\n#line 1 %q\n%s}\n", compiled, f.Name, fixed)
			compiled++
		}
	}
	compile := exec.CommandContext(t.Context(), clang, append(llvmFlags(t), "-fsyntax-only", "-w", "-x", "c++", "-")...)
	compile.Stdin = strings.NewReader(unit)
	if output, err := compile.CombinedOutput(); err != nil || compiled == 0 {
		t.Errorf("compiling %d fixtures with their suggestions: %v\n%s", compiled, err, output)
	}
}

// llvmInclude returns the directory of LLVM 22's headers.
func llvmInclude(tb testing.TB) string {
	tb.Helper()
	dir, err := exec.CommandContext(tb.Context(), testenv.Tool(tb, "llvm-config-22"), "--includedir").Output()
	if err != nil {
		tb.Fatal(err)
	}
	include := strings.TrimSpace(string(dir))
	if _, err := os.Stat(include + "/llvm/IR/IRBuilder.h"); err != nil {
		testenv.Missing(tb, "llvm-22-dev")
	}
	return include
}

func llvmFlags(tb testing.TB) []string { return []string{"-std=c++17", "-I", llvmInclude(tb)} }
