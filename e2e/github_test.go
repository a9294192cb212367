package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
)

type tree = fake.Tree

// Each of these statements draws one finding.
const (
	ternary     = "IsPhi ? B.SetInsertPointPastAllocas(F) : B.SetInsertPoint(Entry);"
	removedZExt = "Value *Wide = ConstantExpr::getZExt(C, Ty);"
	passPath    = "llvm/lib/Transforms/Scalar/Lower.cpp"
)

// cppFunction returns a C++ function whose first statement is on its second line.
func cppFunction(name string, statements ...string) string {
	return fmt.Sprintf("void %s(IRBuilder<> &B, Constant *C, Type *Ty) {\n  %s\n}\n", name, strings.Join(statements, "\n  "))
}

func passWith(statements ...string) tree { return tree{passPath: cppFunction("lower", statements...)} }

// against returns a run that talks to an API with a token, and finds no gh.
func against(tb testing.TB, api, token string, env ...string) run {
	tb.Helper()
	return run{env: append([]string{"GITHUB_API_URL=" + api, "GITHUB_TOKEN=" + token, "PATH=" + tb.TempDir()}, env...)}
}

// openPull puts one pull request on a new fake, and returns a run for its reviewer.
func openPull(tb testing.TB, spec fake.Spec) (*fake.Server, *fake.Pull, run) {
	tb.Helper()
	gh := fake.New(tb, fake.Options{})
	return gh, gh.Open(spec), against(tb, gh.URL, fake.Token)
}

// places lists a report's findings as "path:line rule".
func places(r report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Rule))
	}
	return lines
}

func TestAPullRequestIsNamedInAnyWayAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	gh, _, user := openPull(t, fake.Spec{Number: 71815, Head: passWith(ternary)})
	gh.Open(fake.Spec{Repo: "rocm/llvm", Number: 71815, Head: passWith(removedZExt)})
	user.dir = t.TempDir()
	writeFiles(t, user.dir, tree{"71815/head/" + passPath: cppFunction("saved", "", ternary)})
	for args, want := range map[string]string{
		"71815":                  ":2 ternary-statement",
		"#71815":                 ":2 ternary-statement",
		"./71815":                ":3 ternary-statement",
		"71815 --repo rocm/llvm": ":2 constexpr-removed",
		"rocm/llvm#71815":        ":2 constexpr-removed",
		"https://github.com/rocm/llvm/pull/71815/files#diff-0a1bR7": ":2 constexpr-removed",
	} {
		if got := places(user.report(t, strings.Fields("review "+args)...)); !slices.Equal(got, []string{passPath + want}) {
			t.Errorf("review %s: %v", args, got)
		}
	}
	if writes := gh.Writes(); len(writes) != 0 {
		t.Errorf("a dry run wrote %v", writes)
	}
}

func TestTheTokenComesFromTheFirstSourceThatHasOne(t *testing.T) {
	t.Parallel()
	gh, pull, _ := openPull(t, fake.Spec{Head: passWith(ternary)})
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n[ \"$*\" = 'auth token --hostname %s' ] && echo %s\n", strings.TrimPrefix(gh.URL, "http://"), gh.AddUser("third"))
	if err := os.WriteFile(filepath.Join(bin, "gh"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	sources := []string{"GITHUB_TOKEN=" + gh.AddUser("first") + "\r\n", "GH_TOKEN=" + gh.AddUser("second"), "PATH=" + bin}
	for i, want := range []string{"first", "second", "third"} {
		against(t, gh.URL, "", sources[i:]...).report(t, "review", "1", "--post")
		if got := pull.Reviews()[i].Author; got != want {
			t.Errorf("posted as %s, want %s", got, want)
		}
	}
	if got := against(t, gh.URL, "").report(t, "review", "1"); len(got.Findings) != 1 {
		t.Errorf("anonymously: %v", places(got))
	}
}

func TestTroubleWithGitHubGetsOneLine(t *testing.T) {
	t.Parallel()
	reset := time.Now().Add(30 * time.Minute)
	for name, c := range map[string]struct {
		args, env, failing string
		fault              fake.Fault
		want               []string
	}{
		"no such pull request":  {args: "2", want: []string{"llvm/llvm-project#2 was not found", "check the number"}},
		"no such repository":    {args: "a/b#1", env: "GITHUB_TOKEN=", want: []string{"a/b#1 was not found", "private", "GITHUB_TOKEN"}},
		"a bad token":           {args: "1", env: "GITHUB_TOKEN=ghp_expired", want: []string{"rejected the token", "GITHUB_TOKEN"}},
		"a mangled token":       {args: "1", env: "GITHUB_TOKEN=Bearer ghp_expired", want: []string{"white space", "GITHUB_TOKEN"}},
		"no network":            {args: "1", env: "GITHUB_API_URL=" + noGitHub, want: []string{"cannot reach 127.0.0.1", "check the network"}},
		"not an API's URL":      {args: "1", env: "GITHUB_API_URL=127.0.0.1", want: []string{"not the URL of an API", "GITHUB_API_URL"}},
		"not a target":          {args: "llvm/llvm-project", want: []string{"not a pull request's number", "nor a directory"}},
		"not a repository":      {args: "1 --repo llvm", want: []string{"OWNER/REPO"}},
		"posting without token": {args: "1 --post", env: "GITHUB_TOKEN=", want: []string{"--post needs a token", "GITHUB_TOKEN"}},
		"posting a checkout":    {args: "--git --post", want: []string{"--post needs a pull request"}},
		"a draft, not posted":   {args: "1 --draft", want: []string{"give --post"}},
		"GitHub is down":        {args: "1", fault: fake.Status(http.StatusBadGateway), want: []string{"502", "try again"}},
		"the anonymous limit": {
			args: "1", env: "GITHUB_TOKEN=", fault: fake.PrimaryLimit(reset),
			want: []string{"anonymous", "resets at " + time.Unix(reset.Unix()+1, 0).UTC().Format("15:04 MST"), "GITHUB_TOKEN"},
		},
		"a limit halfway": {args: "1", failing: "/blobs/", fault: fake.PrimaryLimit(reset), want: []string{"rate limit", "resets at"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gh, _, user := openPull(t, fake.Spec{Base: passWith("return;"), Head: passWith(ternary)})
			gh.Fail(100, http.MethodGet, c.failing, c.fault)
			user.env = append(user.env, "TZ=UTC", c.env)
			got := user.reviewbot(t, strings.Fields("review "+c.args)...)
			got.wantFailure(t, c.want...)
			if got.stdout != "" || strings.Contains(got.stderr, "ghp_") {
				t.Errorf("printed a review or the token:\n%s%s", got.stdout, got.stderr)
			}
		})
	}
}

func TestAShortRateLimitIsWaitedOut(t *testing.T) {
	t.Parallel()
	gh, _, user := openPull(t, fake.Spec{Head: passWith(ternary)})
	gh.Fail(1, http.MethodGet, "/files", fake.SecondaryLimit(http.StatusTooManyRequests, time.Second))
	got := user.reviewbot(t, "review", "1")
	wantContains(t, got.stderr, "waiting", "rate limit")
	wantContains(t, got.stdout, "ternary-statement")
}

func TestOneFailureNeverCostsTheRest(t *testing.T) {
	t.Parallel()
	head := passWith(ternary)
	head["llvm/lib/Link.cpp"], head["llvm/lib/Binary.cpp"] = fake.Symlink("Binary.cpp"), "\x00\x01"
	_, _, user := openPull(t, fake.Spec{Head: head})
	got := user.reviewbot(t, "review", "404", "1")
	got.wantFailure(t, "#404 was not found")
	wantContains(t, got.stdout, "ternary-statement", "Link.cpp", "symbolic link", "Binary.cpp", "binary file")
}

func TestASecondReviewDownloadsNoFile(t *testing.T) {
	t.Parallel()
	gh, _, user := openPull(t, fake.Spec{Base: passWith("return;"), Head: passWith(removedZExt)})
	user.env = append(user.env, "HOME="+t.TempDir())
	first := user.reviewbot(t, "review", "1")
	before := len(gh.Requests())
	if second := user.reviewbot(t, "review", "1"); second.stdout != first.stdout || second.status != 0 {
		t.Errorf("first:\n%s\nthen:\n%s%s", first.stdout, second.stdout, second.stderr)
	}
	for _, r := range gh.Requests()[before:] {
		if strings.Contains(r.Path, "/blobs/") || strings.Contains(r.Path, "/contents/") {
			t.Errorf("downloaded %s again", r.Path)
		}
	}
}

func TestOnlyTheSHAOfTheTargetsTipIsFetched(t *testing.T) {
	t.Parallel()
	gh, _, user := openPull(t, fake.Spec{
		Branch: "release/22.x", Head: passWith(ternary), Target: tree{".github/reviewbot.yaml": "rules: {ternary-statement: off}\n"},
	})
	if got := user.report(t, "review", "1"); len(got.Findings) != 0 {
		t.Errorf("the settings at the tip were not read: %v", places(got))
	}
	for _, r := range gh.Requests() {
		if strings.Contains(r.Path, "/commits/") && !strings.HasSuffix(r.Accept, ".sha") {
			t.Errorf("fetched a whole commit: %v", r)
		}
	}
}
