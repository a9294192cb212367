package confirm

import (
	"fmt"
	"slices"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

// test is one version of a test file. What is costly to read is read on demand, once.
type test struct {
	// transformed counts the bytes that its RUN lines have put through the references.
	transformed int

	text       string
	lit        *lit.Test
	checkFiles map[string]func() (*filecheck.File, error)
}

func newTest(text string) *test {
	return &test{text: text, lit: lit.Parse(text), checkFiles: map[string]func() (*filecheck.File, error){}}
}

// load reads the file, or says why it cannot be judged.
func (j *judge) load() finding.Text {
	if j.file.Partial {
		return "only its hunks are at hand, and CHECK lines are judged on whole files"
	}
	text, err := j.file.Head()
	if err == nil {
		j.diff, err = j.file.Diff()
	}
	if err != nil {
		return finding.Textf("it could not be read: %s", err)
	}
	j.head = newTest(text)
	j.base = sync.OnceValues(func() (*test, error) {
		text, err := j.file.Base()
		if err != nil {
			return nil, err
		}
		return newTest(text), nil
	})
	return ""
}

// directives returns the CHECK lines that a RUN line reads, and the part of the
// file that holds them. The RUN line may come from another version of the test.
func (t *test) directives(run lit.Check) (*filecheck.File, lit.Part, error) {
	part, ok := t.lit.File(run.Options.CheckFile)
	if !ok {
		return nil, part, fmt.Errorf("the test has no part %s", run.Options.CheckFile)
	}
	key := fmt.Sprintf("%#v", run.Options)
	if t.checkFiles[key] == nil {
		t.checkFiles[key] = sync.OnceValues(func() (*filecheck.File, error) { return filecheck.Parse(part.Text, run.Options) })
	}
	file, err := t.checkFiles[key]()
	return file, part, err
}

// whyUnchecked explains a RUN line without a FileCheck command.
func whyUnchecked(run *lit.Run) finding.Text {
	if run.NotModelled != "" {
		return finding.Textf("the RUN line is not understood: %s", run.NotModelled)
	}
	return "the RUN line does not run FileCheck"
}

// whyUnjudgeable is empty if the test should pass, and the RUN line checks what
// known commands make of this file against CHECK lines in this file.
func (t *test) whyUnjudgeable(run lit.Check) finding.Text {
	commands := append(slices.Clip(run.Chain), run.Command)
	_, ownInput := t.lit.File(run.Source)
	_, ownChecks := t.lit.File(run.Options.CheckFile)
	switch {
	case len(t.lit.XFail) > 0:
		return "the test is marked XFAIL"
	case run.Err != nil:
		return finding.Textf("FileCheck's arguments are not understood: %s", run.Err)
	case slices.ContainsFunc(commands, func(c lit.Command) bool { return c.Not }):
		return "the RUN line expects a command to fail"
	case slices.ContainsFunc(commands, lit.Command.Opaque):
		return "the RUN line uses a substitution that a lit configuration defines"
	case len(run.Chain) == 0 || !ownInput:
		return "the checked text is not made from this file"
	case !ownChecks:
		return "the CHECK lines are in another file"
	}
	return ""
}
