package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// TestCases runs every file of testdata/cases, whose README gives the format.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/cases/*/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no cases", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			wants := wantsOf(archive)
			if len(wants) == 0 {
				t.Fatal("the case wants nothing")
			}
			r, printed := reportOn(t, archive)
			for _, want := range wants {
				if !holds(t, want, r) {
					t.Errorf("want: %s\n%s", strings.Join(want, " "), printed)
				}
			}
		})
	}
}

func wantsOf(archive *txtar.Archive) [][]string {
	var wants [][]string
	for line := range strings.Lines(string(archive.Comment)) {
		if want, ok := strings.CutPrefix(line, "want: "); ok {
			wants = append(wants, strings.Fields(want))
		}
	}
	return wants
}

func reportOn(t *testing.T, archive *txtar.Archive) (r report.Report, printed string) {
	dir, files := t.TempDir(), map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	writeFiles(t, dir, files)
	args := []string{"review", dir}
	if files["pair.ll"] != "" {
		args = []string{"ir", "refine", filepath.Join(dir, "pair.ll")}
	}
	got := run{}.reviewbot(t, append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(got.stdout), &r); err != nil {
		t.Fatalf("reviewbot %v exited with %d, and printed no report: %s", args, got.status, got.stderr)
	}
	return r, got.stdout
}

// lineSlack is how far a finding may stand from the line that a case names.
const lineSlack = 2

func holds(t *testing.T, want []string, r report.Report) bool {
	someFinding := func(fits func(finding.Finding) bool) bool { return slices.ContainsFunc(r.Findings, fits) }
	someVerdict := func(verdict report.Verdict) bool {
		return slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.Verdict == verdict })
	}
	switch want[0] {
	case "finding":
		line, err := strconv.Atoi(want[1])
		return err == nil && someFinding(func(f finding.Finding) bool {
			return max(f.Line-line, line-f.Line) <= lineSlack && (len(want) == 2 || f.Rule == want[2])
		})
	case "some", "no":
		return someFinding(func(f finding.Finding) bool { return f.Rule == want[1] }) == (want[0] == "some")
	case "silent":
		return !someFinding(func(f finding.Finding) bool { return f.Severity != finding.Nit })
	case "read":
		return len(r.Skipped) == 0
	case "judged":
		return len(r.Checks) > 0 && !someVerdict(report.NotModelled)
	case "refuted":
		return someVerdict(report.Refuted)
	case "not":
		return !someVerdict(report.Verdict(want[1]))
	}
	t.Fatalf("%q is no kind of want", want[0])
	return false
}
