package litrules

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/change"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

// pass is one rule's run over a lit test.
type pass struct {
	*engine.Pass
	test *testfile.File
	// base is the test at the merge base: empty for a new file, and nil if unknown or if this pass reads the base.
	base func() *testfile.File
}

// maxTestWork bounds a test's RUN lines and prefixes times its lines, which is what the rules may cost.
const maxTestWork = 200_000_000

var errTooManyRuns = errors.New("it has too many RUN lines and prefixes for its length")

func open(s *engine.Source) (func(*engine.Pass, func(*pass)), error) {
	file := testfile.Parse(s.Path, s.Text)
	base := sync.OnceValue(func() *testfile.File { return readBase(s) })
	if (len(file.Runs)+len(file.Prefixes))*len(s.Lines) > maxTestWork {
		return nil, errTooManyRuns
	}
	if s.File.Partial && path.Ext(s.Path) != ".td" {
		s.Skip("only its hunks are known, so the rules that need a whole test were not run")
	}
	if run, reason := file.FirstNotUnderstood(); run != nil {
		s.Skip("the test rules were not run, as the RUN line at line %d is not understood: %s", run.Line, reason)
		return func(*engine.Pass, func(*pass)) {}, nil
	}
	return func(p *engine.Pass, run func(*pass)) { run(&pass{p, file, base}) }, nil
}

var binaryExtensions = strings.Fields(".a .bc .bin .dll .dylib .elf .exe .gz .lib .o .obj .pdb .png .profdata .profraw .so .spv .wasm .zip")

// mayBeTest also takes TableGen files anywhere, for their final newline.
func mayBeTest(file string) bool {
	extension := path.Ext(file)
	return slices.Contains([]string{".ll", ".mir", ".test", ".td"}, extension) ||
		isUnderDirectory(file, "test", "tests") && !slices.Contains(binaryExtensions, extension)
}

func readBase(s *engine.Source) *testfile.File {
	text, err := s.File.Base()
	if s.AtBase || err != nil && s.File.Status != change.Added {
		return nil
	}
	return testfile.Parse(s.File.OldPath, text)
}

// onWholeTests limits a rule to files with a RUN line, and of which more than a patch's hunks is known.
func onWholeTests(rule func(*pass)) func(*pass) {
	return func(p *pass) {
		if len(p.test.Runs) > 0 && !p.File.Partial {
			rule(p)
		}
	}
}

// keepFirstInline sends to the summary each finding that repeats the cause of an earlier one on a changed line.
func (p *pass) keepFirstInline(cause func(*engine.Remark) string) {
	seen := map[string]bool{}
	for _, r := range p.Remarks {
		if !r.IsOnChangedLine() {
			continue
		}
		if seen[cause(r)] {
			r.InSummary()
		}
		seen[cause(r)] = true
	}
}

func byRule(r *engine.Remark) string    { return r.Rule }
func bySubject(r *engine.Remark) string { return r.Subject }

func isUnderDirectory(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(dir string) bool { return slices.Contains(names, dir) })
}

// mentionsAny tells whether a text holds one of the lower-case words, in any case.
func mentionsAny(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
