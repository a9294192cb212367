package fake

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"reviewbot/internal/testenv"
)

func lines(edits map[int]string) string {
	var text strings.Builder
	for line := 1; line <= 40; line++ {
		fmt.Fprintf(&text, "line %d%s\n", line, edits[line])
	}
	return text.String()
}

// twoHunks opens a pull request whose hunks are lines 7 to 13 and 27 to 33 of a.cpp.
func twoHunks(t *testing.T) *Pull {
	t.Helper()
	return New(t, Options{}).Open(Spec{
		Base:    Tree{"a.cpp": lines(nil)},
		Head:    Tree{"a.cpp": lines(map[int]string{10: "!", 30: "!"}), "big.cpp": "x\n"},
		NoPatch: []string{"big.cpp"},
	})
}

func postReview(t *testing.T, p *Pull, anchor string) (int, string) {
	t.Helper()
	body := `{"event": "COMMENT", "body": "b", "comments": [{"body": "c", "side": "RIGHT", ` + anchor + `}]}`
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, p.server.URL+"/repos/llvm/llvm-project/pulls/1/reviews", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(answer)
}

func TestOneBadAnchorRejectsTheReview(t *testing.T) {
	p := twoHunks(t)
	for anchor, want := range map[string]string{
		`"path": "a.cpp", "line": 6`:                                           "Line could not be resolved",
		`"path": "a.cpp", "line": 14`:                                          "Line could not be resolved",
		`"path": "other.cpp", "line": 1`:                                       "Path could not be resolved",
		`"path": "big.cpp", "line": 1`:                                         "diff too large",
		`"path": "a.cpp", "start_side": "RIGHT", "start_line": 10, "line": 30`: "same hunk",
		`"path": "a.cpp", "start_side": "RIGHT", "start_line": 10, "line": 10`: "must precede",
	} {
		if status, answer := postReview(t, p, anchor); status != http.StatusUnprocessableEntity || !strings.Contains(answer, want) {
			t.Errorf("%s: %d %s", anchor, status, answer)
		}
	}
	if len(p.Reviews()) != 0 {
		t.Errorf("rejected reviews were kept: %v", p.Reviews())
	}
}

func TestACommentFollowsItsLineUntilThatChanges(t *testing.T) {
	p := twoHunks(t)
	if status, answer := postReview(t, p, `"path": "a.cpp", "start_side": "RIGHT", "start_line": 7, "line": 13`); status != http.StatusOK {
		t.Fatal(answer)
	}
	p.Push(Tree{"a.cpp": "new\n" + lines(map[int]string{10: "!"})})
	if c := p.Comments()[0]; c.StartLine != 8 || c.Line != 14 {
		t.Errorf("after a line was inserted: %+v", c)
	}
	p.ForcePush(Tree{"a.cpp": lines(nil)}, Tree{"a.cpp": lines(map[int]string{10: "?"})})
	if c := p.Comments()[0]; c.Line != 0 || c.OriginalLine != 13 {
		t.Errorf("after its line was changed: %+v", c)
	}
}

func TestRepliesAreHeldToTheDescription(t *testing.T) {
	testenv.Shared(t, "github", "openapi")
	blob := New(t, Options{}).operation("GET /repos/{owner}/{repo}/git/blobs/{file_sha}")
	if _, err := blob.conform(success(object{"size": "large"})); err == nil {
		t.Error("a string passes for a size")
	}
}
