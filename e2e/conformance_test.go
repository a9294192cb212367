package e2e

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
)

// history is a change, and what the main branch has gained since it forked.
type history struct {
	base, head, later tree
	want              []string
}

func histories() map[string]history {
	const path = "llvm/lib/A.cpp"
	filler := strings.Repeat("// One of several lines that keep hunks apart.\n", 10)
	old := cppFunction("old", ternary) + filler
	plain, flawed := old+cppFunction("lower", "prepare();"), old+cppFunction("lower", "prepare();", removedZExt)
	found := []string{path + ":16 constexpr-removed"}
	both := func(form func(string) string) history {
		return history{base: tree{path: form(plain)}, head: tree{path: form(flawed)}, want: found}
	}
	const settings, test = ".github/reviewbot.yaml", "; RUN: opt -S -passes=instcombine %s | FileCheck %s\n"
	const ir = "define i8 @f(i8 %x) {\n; CHECK-LABEL: @f(\n; CHECK-NEXT: ret i8 %x\n  ret i8 %x\n}\n"
	return map[string]history{
		"an edit":          both(func(text string) string { return text }),
		"CRLF":             both(func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }),
		"a BOM":            both(func(text string) string { return "\uFEFF" + text }),
		"no final newline": both(func(text string) string { return strings.TrimSuffix(text, "\n") }),
		"a stray byte":     both(func(text string) string { return strings.ReplaceAll(text, "apart", "s\xe9par\xe9s") }),
		"a BOM in a hunk": {
			base: tree{path: "\uFEFF" + cppFunction("f", "a();")}, head: tree{path: "\uFEFF" + cppFunction("f", removedZExt)},
			want: []string{path + ":2 constexpr-removed"},
		},
		"only line ends change": {base: tree{path: flawed}, head: tree{path: strings.ReplaceAll(flawed, "\n", "\r\n")}},
		"a pure rename":         {base: tree{"llvm/lib/Old.cpp": flawed}, head: tree{path: flawed}},
		"a rename with an edit": {base: tree{"llvm/lib/Old.cpp": plain}, head: tree{path: flawed}, want: found},
		"a deletion":            {base: tree{path: plain, "llvm/lib/Gone.cpp": "int gone;\n"}, head: tree{path: flawed}, want: found},
		"odd and empty files": {
			head: tree{"llvm/lib/ü \"q\" #1?\t%41.cpp": cppFunction("f", ternary), "llvm/lib/a..b c.cpp": "", "notes.md": "Text.\n"},
			want: []string{"llvm/lib/ü \"q\" #1?\t%41.cpp:2 ternary-statement"},
		},
		"main moves on": {
			base: tree{path: plain}, head: tree{path: flawed}, later: tree{path: cppFunction("mains", ternary) + plain},
			want: found,
		},
		"the change cannot alter the settings": {
			base: tree{settings: "rules: {style: off}\n"},
			head: tree{settings: "rules: {api: off}\n", path: flawed},
			want: found,
		},
		"a test": {base: tree{"llvm/test/t.ll": test}, head: tree{"llvm/test/t.ll": test + ir}},
	}
}

// TestEverySourceGivesTheSameReview is the conformance suite of the sources of a change.
func TestEverySourceGivesTheSameReview(t *testing.T) {
	t.Parallel()
	for name, h := range histories() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reports := map[string]report.Report{}
			h.reviewOnGitHub(t, reports)
			h.reviewByHand(t, reports)
			h.reviewInCheckout(t, reports)

			reference := reports["GitHub"]
			if got := places(reference); !slices.Equal(got, h.want) || len(reference.Skipped) > 0 || len(reference.Reviewed) == 0 {
				t.Errorf("found %q in %q, want %q; skipped %v", got, reference.Reviewed, h.want, reference.Skipped)
			}
			for source, got := range reports {
				// These say where the change came from.
				if diff := cmp.Diff(reference, got, cmpopts.IgnoreFields(report.Report{}, "Target", "Title", "Notes")); diff != "" {
					t.Errorf("-GitHub +%s:\n%s", source, diff)
				}
			}
		})
	}
}

func (h history) reviewOnGitHub(t *testing.T, reports map[string]report.Report) {
	spec := fake.Spec{Base: h.base, Head: h.head, Target: h.later}
	gh, _, user := openPull(t, spec)
	saved := filepath.Join(t.TempDir(), "saved")
	reports["GitHub"] = user.report(t, "review", "1", "--save", saved)
	reports["--save"] = run{}.report(t, "review", saved)

	spec.NoPatch = slices.AppendSeq(slices.Collect(maps.Keys(h.base)), maps.Keys(h.head))
	reports["GitHub without patches"] = user.report(t, "review", gh.Open(spec).String())
}

func (h history) reviewByHand(t *testing.T, reports map[string]report.Report) {
	dir := t.TempDir()
	writeFiles(t, filepath.Join(dir, "base"), h.base)
	writeFiles(t, filepath.Join(dir, "head"), h.head)
	writeFiles(t, filepath.Join(dir, "target"), h.base)
	writeFiles(t, filepath.Join(dir, "target"), h.later)
	reports["a hand-made directory"] = run{}.report(t, "review", dir)
}

func (h history) reviewInCheckout(t *testing.T, reports map[string]report.Report) {
	user := run{dir: t.TempDir()}
	git := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com"}, args...)...)
		cmd.Dir, cmd.Env = user.dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		output, err := cmd.Output()
		if err != nil {
			t.Fatalf("git %v: %v", args, err)
		}
		return string(output)
	}
	commit := func(files tree) {
		writeFiles(t, user.dir, files)
		git("add", "--all")
		git("commit", "--allow-empty", "-m", "Change")
	}
	git("init", "--template=", "-b", "main")
	commit(h.base)
	commit(h.later)
	git("checkout", "-b", "topic", "main~")
	git("rm", "-r", "--ignore-unmatch", ".")
	commit(h.head)

	reports["--git"] = user.report(t, "review", "--git")
	user.stdin = git("format-patch", "-1", "--stdout")
	reports["--diff, already applied"] = user.report(t, "review", "--diff", "-")
	git("checkout", "main~")
	user.stdin = git("diff", "main...topic")
	reports["--diff"] = user.report(t, "review", "--diff", "-")
	reports["--git A..B"] = user.report(t, "review", "--git", "main..topic")
}
