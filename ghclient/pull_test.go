package ghclient

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"reviewbot/internal/change"
	"reviewbot/internal/github/fake"
)

type tree = fake.Tree

// connect returns a client of the fake that does not pause between attempts.
func connect(t *testing.T, gh *fake.Server, options Options) *Client {
	t.Helper()
	options.APIURL = gh.URL
	client, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	client.transport.backoff = time.Millisecond
	return client
}

func refOf(pull *fake.Pull) Ref {
	owner, repo, _ := strings.Cut(pull.Repo, "/")
	return Ref{owner, repo, pull.Number}
}

func mustRead(t *testing.T, client *Client, pull *fake.Pull) *PullRequest {
	t.Helper()
	pr, err := client.Read(t.Context(), refOf(pull))
	if err != nil {
		t.Fatal(err)
	}
	return pr
}

func readSpec(t *testing.T, spec fake.Spec) (*fake.Server, *change.Change) {
	t.Helper()
	gh := fake.New(t, fake.Options{})
	return gh, mustRead(t, connect(t, gh, Options{}), gh.Open(spec)).Change
}

func wantText(t *testing.T, what string, read func() (string, error), want string) {
	t.Helper()
	if got, err := read(); err != nil || got != want {
		t.Errorf("%s = %.80q, %v; want %.80q", what, got, err, want)
	}
}

func numbered(prefix string, lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%s %d\n", prefix, i+1)
	}
	return text.String()
}

func TestBothSidesOfEveryKindOfFileAreReadExactly(t *testing.T) {
	t.Parallel()
	long := numbered("kept", 30)
	cases := map[string]struct{ base, head string }{
		"edited.cpp":         {long, "new\n" + long},
		"crlf.cpp":           {"a\r\nb\r\n", "a\r\nc\r\n"},
		"latin1.cpp":         {"// caf\xe9\na\n", "// caf\xe9\nb\n"},
		"newline.cpp":        {"a\nb", "a\nb\n"},
		"one-line.cpp":       {"int a;", "int b;"},
		"emptied.cpp":        {"a\n", ""},
		"no-patch.cpp":       {"x\n" + long, "y\n" + long},
		"é #1?/a..b %20.cpp": {"// \xff\nb\n", "// \xff\nc\n"},
	}
	spec := fake.Spec{
		Base: tree{}, Head: tree{}, Target: tree{}, NoPatch: []string{"no-patch.cpp"},
		Details: fake.Details{ForkDeleted: true},
	}
	for path, c := range cases {
		spec.Base[path], spec.Head[path], spec.Target[path] = c.base, c.head, "main has moved on\n"+c.base
	}
	gh, got := readSpec(t, spec)
	for path, c := range cases {
		wantText(t, path+" at the head", got.File(path).HeadBytes, c.head)
		wantText(t, path+" at the merge base", got.File(path).BaseBytes, c.base)
	}
	if calls, allowed := len(gh.Requests()), 2*len(cases)+4; calls > allowed {
		t.Errorf("%d calls, want at most %d: %v", calls, allowed, gh.Requests())
	}
}

func TestRenamesAdditionsAndRemovals(t *testing.T) {
	t.Parallel()
	moved, edited := numbered("moved", 20), numbered("edited", 20)
	_, got := readSpec(t, fake.Spec{
		Base: tree{"a.cpp": moved, "b.cpp": edited, "gone.cpp": "gone\n"},
		Head: tree{"a2.cpp": moved, "b2.cpp": edited + "more\n", "new.cpp": "caf\xe9\n", "empty.cpp": ""},
	})
	if diff, err := got.File("a2.cpp").Diff(); err != nil || len(diff.Added) != 0 || got.File("a2.cpp").OldPath != "a.cpp" {
		t.Errorf("a pure rename has the diff %+v, %v", diff, err)
	}
	wantText(t, "renamed file's base", got.File("b2.cpp").Base, edited)
	wantText(t, "removed file's base", got.File("gone.cpp").Base, "gone\n")
	wantText(t, "new file", got.File("new.cpp").HeadBytes, "caf\xe9\n")
	wantText(t, "empty file", got.File("empty.cpp").HeadBytes, "")
}

func TestOnlyWhatIsAskedForIsFetched(t *testing.T) {
	t.Parallel()
	gh, got := readSpec(t, fake.Spec{
		Base: tree{"a.cpp": "a\n", "unread.md": "a\n"},
		Head: tree{"a.cpp": "b\n", "unread.md": "c\n", "new.ll": "d\n"},
	})
	before := len(gh.Requests())
	wantText(t, "head", got.File("a.cpp").Head, "b\n")
	wantText(t, "base", got.File("a.cpp").Base, "a\n")
	wantText(t, "new file", got.File("new.ll").Head, "d\n")
	if calls := gh.Requests(); before != 3 || len(calls) != 4 {
		t.Errorf("want three calls for the pull request and one for a blob, got %v", calls)
	}
}

func TestEveryPageIsReadAndTheCutOffIsReported(t *testing.T) {
	t.Parallel()
	for files, listed := range map[int]int{31: 31, 301: 301, 3001: 3000} {
		head := tree{}
		for i := range files {
			head[fmt.Sprintf("f%d.cpp", i)] = "x\n"
		}
		gh := fake.New(t, fake.Options{SkipGit: true, SkipValidation: true})
		got := mustRead(t, connect(t, gh, Options{}), gh.Open(fake.Spec{Head: head})).Change
		if len(got.Files) != listed || len(got.Skipped) != files-listed {
			t.Errorf("of %d files, %d were read; skipped: %v", files, len(got.Files), got.Skipped)
		}
	}
}

func TestAPushDuringPagingRestartsTheRead(t *testing.T) {
	t.Parallel()
	gh := fake.New(t, fake.Options{})
	pull := gh.Open(fake.Spec{Head: tree{"a.cpp": "first\n"}})
	var once sync.Once
	gh.Intercept(func(r fake.Request) fake.Fault {
		if strings.HasSuffix(r.Path, "/files") {
			once.Do(func() { pull.Push(tree{"a.cpp": "second\n"}) })
		}
		return nil
	})
	pr := mustRead(t, connect(t, gh, Options{}), pull)
	if pr.HeadSHA != pull.HeadSHA() {
		t.Errorf("read %s, but the head is %s", pr.HeadSHA, pull.HeadSHA())
	}
	wantText(t, "head", pr.Change.File("a.cpp").Head, "second\n")
}

func TestTargetFilesComeFromOneTipOfTheTargetBranch(t *testing.T) {
	t.Parallel()
	gh := fake.New(t, fake.Options{})
	pull := gh.Open(fake.Spec{
		Branch: "users/someone/stack#1",
		Base:   tree{"a.h": "base\n", "b.h": "base\n", "dir/c.h": ""},
		Head:   tree{"a.h": "head\n", "b.h": "base\n", "dir/c.h": ""},
	})
	pull.AdvanceTarget(tree{"a.h": "tip\n"})
	got := mustRead(t, connect(t, gh, Options{}), pull).Change
	wantText(t, "a.h", func() (string, error) { return got.Target("a.h") }, "tip\n")
	pull.AdvanceTarget(tree{"b.h": "later\n"})
	wantText(t, "b.h", func() (string, error) { return got.Target("b.h") }, "base\n")
	for path, want := range map[string]error{"none.h": change.ErrAbsent, "../../pulls/1": change.ErrAbsent, "dir": errNotAFile} {
		if _, err := got.Target(path); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", path, err, want)
		}
	}

	pull.DeleteTarget()
	got = mustRead(t, connect(t, gh, Options{}), pull).Change
	wantText(t, "a.h without the branch", func() (string, error) { return got.Target("a.h") }, "base\n")
}

func TestAnUnreadableFileCostsOnlyItself(t *testing.T) {
	t.Parallel()
	gh, got := readSpec(t, fake.Spec{
		Base: tree{"failing.cpp": "a\n"},
		Head: tree{
			"good.cpp": "good\n", "failing.cpp": "b\n", "binary.cpp": "\x00\x01",
			"link.cpp": fake.Symlink("good.cpp"), "broken.cpp": fake.Symlink("../elsewhere"),
			"module.cpp": fake.Submodule(strings.Repeat("ab", 20)),
		},
	})
	gh.Fail(readAttempts, http.MethodGet, blobSHA([]byte("b\n")), fake.Status(http.StatusInternalServerError))
	for path, want := range map[string]error{
		"good.cpp": nil, "failing.cpp": ErrUnavailable, "binary.cpp": change.ErrBinary,
		"link.cpp": errSymlink, "broken.cpp": errSymlink, "module.cpp": errSubmodule,
	} {
		if _, err := got.File(path).Head(); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", path, err, want)
		}
	}
	if err := got.Interrupted(); err != nil {
		t.Errorf("the review is interrupted by %v", err)
	}
}

func TestAnOversizeFileIsRefused(t *testing.T) {
	t.Parallel()
	_, got := readSpec(t, fake.Spec{Head: tree{"a.cpp": "a\n"}, Target: tree{"huge.h": strings.Repeat("x", change.MaxFileSize+1)}})
	if _, err := got.Target("huge.h"); !errors.Is(err, change.ErrTooLarge) || got.Interrupted() != nil {
		t.Errorf("got %v, and the interruption %v", err, got.Interrupted())
	}
}

func TestAPathThatLeavesTheRepositoryIsSkipped(t *testing.T) {
	t.Parallel()
	gh := fake.New(t, fake.Options{SkipGit: true})
	pull := gh.Open(fake.Spec{Head: tree{"../up.cpp": "a\n", "/root.cpp": "a\n", "a.cpp": "a\n"}})
	if got := mustRead(t, connect(t, gh, Options{}), pull).Change; len(got.Files) != 1 || len(got.Skipped) != 2 {
		t.Errorf("%d files, skipped: %v", len(got.Files), got.Skipped)
	}
}

func TestAFailureOfTheSourceInterruptsTheReview(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fake.Fault{
		"rate limit":    fake.PrimaryLimit(time.Now().Add(time.Hour)),
		"revoked token": fake.Status(http.StatusUnauthorized),
		"no permission": fake.Status(http.StatusForbidden),
		"lost network":  fake.Disconnect(),
	} {
		gh, got := readSpec(t, fake.Spec{Base: tree{"a.cpp": "a\n"}, Head: tree{"a.cpp": "b\n"}})
		gh.Fail(100, http.MethodGet, "/blobs/", fault)
		if _, err := got.File("a.cpp").Head(); err == nil || got.Interrupted() == nil {
			t.Errorf("%s: the read gives %v, and the review goes on", name, err)
		}
	}
}

func TestAServerErrorOnATargetFileInterruptsTheReview(t *testing.T) {
	t.Parallel()
	gh, got := readSpec(t, fake.Spec{Head: tree{"a.cpp": "a\n"}})
	gh.Fail(readAttempts, http.MethodGet, "/contents/", fake.Status(http.StatusBadGateway))
	_, err := got.Target(".github/reviewbot.yaml")
	if !errors.Is(got.Interrupted(), ErrUnavailable) {
		t.Errorf("the read gives %v, and the review goes on", err)
	}
}
