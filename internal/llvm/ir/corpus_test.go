package ir_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/testenv"
)

// opt runs opt-22 on text, and returns its output or its complaint.
func opt(tb testing.TB, text string, args ...string) (string, error) {
	tb.Helper()
	var complaint strings.Builder
	cmd := exec.CommandContext(tb.Context(), testenv.Tool(tb, "opt-22"), append([]string{"-S"}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(text), &complaint
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, complaint.String())
	}
	return string(output), nil
}

var identityLines = regexp.MustCompile(`(?m)^(; ModuleID|source_filename) = .*\n`)

// withoutIdentity drops the lines that name the input file.
func withoutIdentity(text string) string { return identityLines.ReplaceAllString(text, "") }

// read parses and verifies, and counts an unreadable function as a fault.
func read(text string, opts ir.Options) (*ir.Module, error) {
	m, err := ir.Parse(text, opts)
	if err != nil {
		return nil, err
	}
	for _, f := range m.Functions {
		if f.Err != nil {
			return m, f.Err
		}
	}
	return m, ir.Verify(m)
}

func mustRead(tb testing.TB, text string) *ir.Module {
	tb.Helper()
	m, err := read(text, ir.Options{})
	if err != nil {
		tb.Fatalf("%v in\n%s", err, text)
	}
	return m
}

// printsAs says where the reading and printing of text first departs from want.
func printsAs(text, want string) error {
	m, err := read(text, ir.Options{LikeOpt: true})
	if err != nil {
		return err
	}
	gotLines, wantLines := strings.Split(withoutIdentity(m.String()), "\n"), strings.Split(withoutIdentity(want), "\n")
	gotLines, wantLines = append(gotLines, "(the end)"), append(wantLines, "(the end)")
	for i, line := range wantLines {
		if gotLines[i] != line {
			return fmt.Errorf("line %d:\n got: %s\nwant: %s", i+1, gotLines[i], line)
		}
	}
	return nil
}

// fidelity lists the faults on each measure, over the files that LLVM 22 accepts.
type fidelity struct {
	files int
	// unread: the file does not parse and verify. misprinted: opt's output is not printed back.
	// unlikeOpt: the file itself does not print as opt prints it.
	unread, misprinted, unlikeOpt []string
}

func measureFidelity(t *testing.T, cases []testenv.Case) fidelity {
	t.Helper()
	var result fidelity
	for _, c := range cases {
		if !c.ValidInLLVM22 {
			continue
		}
		result.files++
		note := func(faults *[]string, err error) {
			if err != nil {
				*faults = append(*faults, fmt.Sprintf("%s: %v", c.ID, err))
			}
		}
		text, err := change.Decode([]byte(testenv.ReadFile(t, c.Files[0])))
		if err != nil {
			t.Fatal(err)
		}
		_, err = read(text, ir.Options{})
		note(&result.unread, err)
		printed, err := opt(t, text)
		if err != nil {
			note(&result.misprinted, err)
			note(&result.unlikeOpt, err)
			continue
		}
		note(&result.misprinted, printsAs(printed, printed))
		note(&result.unlikeOpt, printsAs(text, printed))
	}
	return result
}

func TestCorpusSampleIsReadAndPrintedBack(t *testing.T) {
	t.Parallel()
	result := measureFidelity(t, testenv.Every(30, testenv.Corpus(t, "lit")))
	for _, fault := range append(result.unread, result.misprinted...) {
		t.Error(fault)
	}
	if len(result.unlikeOpt) > result.files/4 {
		t.Errorf("%d of %d files print unlike opt:\n%s", len(result.unlikeOpt), result.files, strings.Join(result.unlikeOpt, "\n"))
	}
}
