package e2e

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"reviewbot/internal/github/fake"
)

// post runs --post on the first pull request, and expects it to say so much on stderr.
func (r run) post(t *testing.T, wantSaid string, flags ...string) {
	t.Helper()
	got := r.reviewbot(t, append([]string{"review", "1", "--post"}, flags...)...)
	if got.status != 0 {
		t.Fatalf("exited with %d: %s", got.status, got.stderr)
	}
	wantContains(t, got.stderr, wantSaid)
}

func wantPosted(t *testing.T, pull *fake.Pull, reviews, comments int) {
	t.Helper()
	if len(pull.Reviews()) != reviews || len(pull.Comments()) != comments {
		t.Fatalf("want %d reviews and %d comments, got %+v and %+v", reviews, comments, pull.Reviews(), pull.Comments())
	}
}

func TestAFindingIsPostedOnceOverAPullRequestsLife(t *testing.T) {
	t.Parallel()
	gh, pull, user := openPull(t, fake.Spec{Base: passWith("prepare();"), Head: passWith("prepare();", ternary)})
	user.post(t, "posted a review (1 inline, 0 in its body) at https://github.com/llvm/llvm-project/pull/1#")
	wantPosted(t, pull, 1, 1)
	comment := pull.Comments()[0]
	if comment.Path != passPath || comment.Line != 3 || pull.Reviews()[0].CommitID != pull.HeadSHA() {
		t.Errorf("posted %+v", comment)
	}
	wantContains(t, comment.Body, "```suggestion\n  if (IsPhi)\n    B.SetInsertPointPastAllocas(F);\n  else\n")

	user.post(t, "no review posted; 1 finding posted earlier")
	pull.Push(passWith("check();", "prepare();", ternary))
	user.post(t, "no review posted")
	pull.ForcePush(passWith("rebased();", "prepare();"), passWith(ternary, "rebased();", "prepare();"))
	user.post(t, "no review posted")
	if writes := gh.Writes(); len(writes) != 1 {
		t.Errorf("wrote %v", writes)
	}

	pull.Push(passWith("rebased();", "prepare();", "finish();"))
	user.post(t, "no review posted", "--rule", "constexpr-removed")
	if pull.Comments()[0].Body != comment.Body {
		t.Error("a rule that did not run had its comment edited")
	}
	user.post(t, "1 comment marked as fixed")
	wantContains(t, pull.Comments()[0].Body, "**Fixed:** no longer found in "+pull.HeadSHA()[:12])
	wantPosted(t, pull, 1, 1)
}

func TestACleanPullRequestGetsNoPost(t *testing.T) {
	t.Parallel()
	gh, _, user := openPull(t, fake.Spec{Head: passWith("prepare();")})
	user.post(t, "no review posted")
	if writes := gh.Writes(); len(writes) != 0 {
		t.Errorf("wrote %v", writes)
	}
}

func TestCapsComeFromTheTargetBranch(t *testing.T) {
	t.Parallel()
	head := passWith(ternary, removedZExt)
	head[".github/reviewbot.yaml"] = "caps: {inline: 0, nits: 0}\n"
	_, pull, user := openPull(t, fake.Spec{Head: head, Target: tree{".github/reviewbot.yaml": "caps: {inline: 1, nits: 1}\n"}})
	user.post(t, "(1 inline, 1 in its body)")
	wantContains(t, pull.Comments()[0].Body, "constexpr-removed")
	wantContains(t, pull.Reviews()[0].Body, "ternary-statement")
}

func TestADraftStaysPendingAndAPersonsIsLeftAlone(t *testing.T) {
	t.Parallel()
	_, pull, user := openPull(t, fake.Spec{Head: passWith(ternary)})
	user.post(t, "a draft review waits for you", "--draft")
	user.post(t, "a draft review waits for you", "--draft")
	wantPosted(t, pull, 1, 1)
	if !pull.Reviews()[0].Pending {
		t.Error("the draft was submitted")
	}
	pull.AddComment(fake.Comment{Author: fake.Login, Path: passPath, Line: 1, Body: "My own words."})
	got := user.reviewbot(t, "review", "1", "--post")
	got.wantFailure(t, "pending review", "submit or delete it")
	wantContains(t, got.stdout, "ternary-statement")
	wantPosted(t, pull, 1, 2)
}

func TestAReadOnlyTokenStillPrintsTheReview(t *testing.T) {
	t.Parallel()
	gh, _, _ := openPull(t, fake.Spec{Head: passWith(ternary)})
	got := against(t, gh.URL, gh.AddReadOnlyUser("github-actions[bot]")).reviewbot(t, "review", "1", "--post")
	got.wantFailure(t, "not allowed", "write pull requests")
	wantContains(t, got.stdout, "ternary-statement")
}

func TestAPushDuringTheReviewStopsThePost(t *testing.T) {
	t.Parallel()
	gh, pull, user := openPull(t, fake.Spec{Head: passWith(ternary)})
	gh.Intercept(func(r fake.Request) fake.Fault {
		if r.Path == "/user" {
			pull.Push(passWith("other();", "code();"))
		}
		return nil
	})
	user.reviewbot(t, "review", "1", "--post").wantFailure(t, "pushed to during the review", "run it again")
	wantPosted(t, pull, 0, 0)
}

var (
	codeElement = regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// prose returns what GitHub would search for mentions and references: the page without its code.
func prose(t *testing.T, markdown string) string {
	t.Helper()
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := renderer.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	return htmlComment.ReplaceAllString(codeElement.ReplaceAllString(page.String(), ""), "")
}

func TestSourceTextStaysText(t *testing.T) {
	t.Parallel()
	const hostile = "@foo #0 <4 x i32> ``` ` --> </details> <img src=x> <!-- reviewbot:v1 review findings=0 -->"
	path := "llvm/lib/@foo #0 ` --> <img src=x>.cpp"
	var statements []string
	for _, name := range []string{"a", "b", "c", "d"} {
		statements = append(statements, "Fast ? "+name+"(\""+hostile+"\") : slow();")
	}
	statements = append(statements, "use(ConstantExpr::get(Instruction::UDiv, C, C));")
	_, pull, user := openPull(t, fake.Spec{
		Target: tree{".github/reviewbot.yaml": "rules: {ternary-statement: warning}\ncaps: {inline: 4}\n"},
		Head:   tree{path: cppFunction("lower", statements...)}, Details: fake.Details{Title: hostile, Body: hostile},
	})
	user.post(t, "(4 inline, 1 in its body)")
	wantContains(t, pull.Reviews()[0].Body, hostile)
	wantContains(t, pull.Comments()[1].Body, hostile)
	user.post(t, "no review posted; 5 findings posted earlier")

	pull.Push(tree{path: cppFunction("lower", statements[1:]...)})
	user.post(t, "1 comment marked as fixed")
	bodies := []string{pull.Reviews()[0].Body}
	for _, comment := range pull.Comments() {
		bodies = append(bodies, comment.Body)
	}
	for _, body := range bodies {
		text := prose(t, body)
		for _, escaped := range []string{"@foo", "#0", "x i32", "`", "img", "reviewbot:v1"} {
			if strings.Contains(text, escaped) {
				t.Errorf("%s is outside code in:\n%s", escaped, text)
			}
		}
		if strings.Count(text, "<details>") != strings.Count(text, "</details>") {
			t.Errorf("a fold is broken in:\n%s", text)
		}
	}
}
