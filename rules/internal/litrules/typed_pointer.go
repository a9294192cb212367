package litrules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/release"
	"reviewbot/rules/internal/engine"
)

var typedPointer = &rule{
	ID: "typed-pointer", Group: engine.Tests, Severity: finding.Nit, Summary: true,
	Doc: engine.Doc{
		Title: "A typed pointer in a test",
		Why:   "LLVM has only opaque pointers since release 17. Its parser still reads `i32*` as `ptr`, so nothing else points the old spelling out.",
		Silent: "Comments, strings and CHECK lines; tests of bitcode, of upgrading, of parse errors and of DirectX; " +
			"files that already use typed pointers; older releases.",
		Bad:  "%v = load i32, i32 addrspace(1)* %p",
		Good: "%v = load i32, ptr addrspace(1) %p",
	},
	Run: func(p *pass) {
		lines := slices.DeleteFunc(p.test.Code().TypedPointerLines(), func(line int) bool { return !p.Changed.Has(line) })
		if len(lines) == 0 || p.mayNeedTypedPointers() || p.base() != nil && len(p.base().Code().TypedPointerLines()) > 0 {
			return
		}
		const mostSuggestions = 5
		if len(lines) > mostSuggestions && !p.AtBase {
			p.ReportLines(lines[0], lines[0], "This line and %d more use typed pointers, which LLVM no longer has. Write `ptr`, as `opt -S` prints them.", len(lines)-1)
			return
		}
		for _, line := range lines {
			r := p.ReportLines(line, line, "LLVM no longer has typed pointers. Write `ptr`.")
			if opaque, ok := withOpaquePointers(p.Lines[line-1], p.test.Code()[line-1]); ok {
				r.Suggest(opaque)
			}
		}
	},
}

func (p *pass) mayNeedTypedPointers() bool {
	if !release.OnlyOpaquePointers.In(p.Config.LLVMVersion) || len(p.test.Runs) == 0 && !p.File.Partial ||
		mentionsAny(p.Path, "bitcode", "assembler/", "upgrade", "directx", "dxil", "typed", "opaque") {
		return true
	}
	for _, c := range p.test.Commands() {
		if c.Not && c.Tool == "llvm-as" || mentionsAny(strings.Join(c.Args, " "), "opaque-pointers=0", "opaque-pointers=false", "typed-pointers") {
			return true
		}
	}
	return false
}

var (
	pointerTail = regexp.MustCompile(`\s*(addrspace\([^()]*\))?\s*\*$`)
	typeName    = regexp.MustCompile(`(%"[^"]*"|%?[-\w.$]+)$`)
)

// maxRewrittenLine bounds the work on a line, which grows with the square of its length.
const maxRewrittenLine = 1000

// withOpaquePointers rewrites a line, given the same line with its comments and strings blanked.
func withOpaquePointers(line, code string) (string, bool) {
	if len(code) > maxRewrittenLine {
		return "", false
	}
	for end := strings.LastIndexByte(code, '*') + 1; end > 0; end = strings.LastIndexByte(code, '*') + 1 {
		start := typeStart(code[:end])
		if start < 0 {
			return "", false
		}
		opaque := "ptr"
		if at := pointerTail.FindStringSubmatchIndex(code[:end]); at[2] >= 0 {
			opaque += " " + line[at[2]:at[3]]
		}
		if end < len(line) && !strings.ContainsAny(line[end:end+1], " \t,)]>};") {
			opaque += " "
		}
		line, code = line[:start]+opaque+line[end:], code[:start]
	}
	return line, true
}

// typeStart returns where the type at the end of code begins, or -1 if not on this line.
func typeStart(code string) int {
	for {
		code = strings.TrimRight(code, " \t")
		switch {
		case strings.HasSuffix(code, "*"):
			code = code[:pointerTail.FindStringIndex(code)[0]]
		case strings.HasSuffix(code, ")"):
			code = code[:max(0, openingBracket(code))] // A function's parameters follow its result type.
		case strings.HasSuffix(code, "]"), strings.HasSuffix(code, ">"), strings.HasSuffix(code, "}"):
			return openingBracket(code)
		case typeName.MatchString(code):
			return typeName.FindStringIndex(code)[0]
		default:
			return -1
		}
	}
}

func openingBracket(code string) int {
	depth := 0
	for i := len(code) - 1; i >= 0; i-- {
		if strings.ContainsAny(code[i:i+1], ")]>}") {
			depth++
		} else if strings.ContainsAny(code[i:i+1], "([<{") {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}
