package rules

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/change"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

var testRules = []*Rule{
	checkDirectiveTypo,
	checkFunctionUnchecked,
	checkPrefixDead,
	checksNeverRun,
	finalNewline,
	generatedChecks,
	missingTest,
	requiresAsserts,
	requiresTarget,
	requiresUnknownFeature,
	runLineFlags,
	testBranchOnUndef,
	testClutter,
	testStrayOutput,
	testUnnamedValues,
	typedPointer,
}

// testPass is one rule's run over a lit test.
type testPass struct {
	*pass
	*litFile
	// base is the test at the merge base: empty for a new file, and nil if unknown or if this pass reads the base.
	base func() *litFile
}

// maxTestWork bounds a test's RUN lines and prefixes times its lines, which is what the rules may cost.
const maxTestWork = 200_000_000

var errTooManyRuns = errors.New("it has too many RUN lines and prefixes for its length")

var testLanguage = language{
	reads: mayBeTest,
	has:   func(r *Rule) bool { return r.test != nil },
	open: func(s *source) (func(*pass), error) {
		file, base := readLitFile(s.path, s.text), sync.OnceValue(s.readBaseLitFile)
		if (len(file.test.Runs)+len(file.prefixes))*len(s.lines) > maxTestWork {
			return nil, errTooManyRuns
		}
		if s.file.Partial && path.Ext(s.path) != ".td" {
			s.skip("only its hunks are known, so the rules that need a whole test were not run")
		}
		return func(p *pass) { p.rule.test(&testPass{p, file, base}) }, nil
	},
}

var binaryExtensions = strings.Fields(".a .bc .bin .dll .dylib .elf .exe .gz .lib .o .obj .pdb .png .profdata .profraw .so .spv .wasm .zip")

// mayBeTest also takes TableGen files anywhere, for their final newline.
func mayBeTest(file string) bool {
	extension := path.Ext(file)
	return slices.Contains([]string{".ll", ".mir", ".test", ".td"}, extension) ||
		isUnderDirectory(file, "test", "tests") && !slices.Contains(binaryExtensions, extension)
}

// litFile is a test, and the answers that several rules need. Each is worked out when first asked for.
type litFile struct {
	test   *lit.Test
	checks []lit.Check
	// prefixes are those that any FileCheck command enables, and directives theirs.
	prefixes   []string
	directives func() []filecheck.Directive
	comments   func() []lit.Comment
	// code is empty unless the test is written in IR.
	code      func() []string
	functions func() []lit.Function
	triple    func(input string) (triple string, known bool)
}

func readLitFile(file, text string) *litFile {
	f := &litFile{test: lit.Parse(text)}
	f.checks = f.test.Checks()
	f.prefixes = lit.Prefixes(f.checks)
	f.directives = sync.OnceValue(func() []filecheck.Directive { return f.test.Directives(f.prefixes) })
	f.comments = sync.OnceValue(f.test.Comments)
	f.code = sync.OnceValue(func() []string {
		if path.Ext(file) != ".ll" {
			return nil
		}
		return f.test.Code()
	})
	f.functions = sync.OnceValue(func() []lit.Function {
		if f.code() == nil {
			return f.test.MachineFunctions()
		}
		return f.test.Functions(f.code())
	})
	triples := map[string]string{}
	f.triple = func(input string) (string, bool) {
		part, known := f.test.File(input)
		if _, cached := triples[input]; !cached {
			triples[input] = part.Triple()
		}
		return triples[input], known
	}
	return f
}

func (s *source) readBaseLitFile() *litFile {
	text, err := s.file.Base()
	if s.atBase || err != nil && s.file.Status != change.Added {
		return nil
	}
	return readLitFile(s.file.OldPath, text)
}

// onWholeTests limits a rule to files with a RUN line, and of which more than a patch's hunks is known.
func onWholeTests(rule func(*testPass)) func(*testPass) {
	return func(p *testPass) {
		if len(p.test.Runs) > 0 && !p.file.Partial {
			rule(p)
		}
	}
}

// keepFirstInline sends to the summary each finding that repeats the cause of an earlier one on a changed line.
func (p *testPass) keepFirstInline(cause func(*remark) string) {
	seen := map[string]bool{}
	for _, r := range p.remarks {
		if !r.isOnChangedLine() {
			continue
		}
		if seen[cause(r)] {
			r.inSummary()
		}
		seen[cause(r)] = true
	}
}

func byRule(r *remark) string    { return r.Rule }
func bySubject(r *remark) string { return r.Subject }

func isUnderDirectory(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(dir string) bool { return slices.Contains(names, dir) })
}

// mentionsAny tells whether a text holds one of the lower-case words, in any case.
func mentionsAny(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
