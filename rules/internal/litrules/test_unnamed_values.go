package litrules

import (
	"regexp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

var testUnnamedValues = &rule{
	ID: "test-unnamed-values", Group: engine.Tests, Severity: finding.Nit, Summary: true,
	Doc: engine.Doc{
		Title:  "A new test function with numbered values",
		Why:    "Numbered values must stay in order, so every later edit renumbers the rest. `opt -S -passes=instnamer` names them.",
		Silent: "Fewer than three in a function, files whose older functions have them too, MIR, and tests of the assembler and of bitcode.",
		Bad:    "%1 = add i32 %x, 1\n%2 = mul i32 %1, %1\n%3 = xor i32 %2, %x",
		Good:   "%inc = add i32 %x, 1\n%square = mul i32 %inc, %inc\n%r = xor i32 %square, %x",
	},
	Run: onWholeTests(func(p *pass) {
		if p.test.Code() == nil || isUnderDirectory(p.Path, "Assembler", "Bitcode") {
			return
		}
		numbered := slices.DeleteFunc(p.newFunctions(), func(f testfile.Function) bool { return !hasNumberedValues(p.test, f) })
		if len(numbered) == 0 || p.base() != nil && slices.ContainsFunc(p.base().Functions(), func(f testfile.Function) bool { return hasNumberedValues(p.base(), f) }) {
			return
		}
		p.reportFirstFunction(numbered, "%s uses numbered values, which every later edit must renumber. Name them with `opt -S -passes=instnamer`, and update the checks.", numbered[0].Name)
	}),
}

var numberedDefinition = regexp.MustCompile(`^\s*(%\d+\s*=|\d+:)`)

func hasNumberedValues(f *testfile.File, function testfile.Function) bool {
	const tolerated = 2
	count := 0
	for line := function.Line; line < min(function.EndLine, len(f.Code())) && count <= tolerated; line++ {
		if numberedDefinition.MatchString(f.Code()[line]) {
			count++
		}
	}
	return count > tolerated
}
