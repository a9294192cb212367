package publish

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewbot/ghclient"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
)

type tree = fake.Tree

// scene is a pull request on the fake, under review by a rule that objects to
// each line that starts with a severity, such as "warning: text".
type scene struct {
	*fake.Pull
	t       *testing.T
	gh      *fake.Server
	token   string
	options Options
}

func newScene(t *testing.T, spec fake.Spec) *scene {
	t.Helper()
	t.Parallel()
	gh := fake.New(t, fake.Options{SkipGit: true})
	return &scene{Pull: gh.Open(spec), t: t, gh: gh, token: fake.Token}
}

// newFile starts a scene whose pull request adds a.cpp with these lines.
func newFile(t *testing.T, lines ...string) *scene {
	t.Helper()
	return newScene(t, fake.Spec{Head: file(lines...)})
}

func file(lines ...string) tree { return tree{"a.cpp": strings.Join(lines, "\n") + "\n"} }

func repeated(format string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf(format, i+1)
	}
	return lines
}

func (s *scene) client() (*ghclient.Client, ghclient.Ref) {
	client, err := ghclient.New(ghclient.Options{APIURL: s.gh.URL, Token: s.token})
	if err != nil {
		s.t.Fatal(err)
	}
	return client, ghclient.Ref{Owner: "llvm", Repo: "llvm-project", Number: s.Number}
}

func (s *scene) review() Input {
	s.t.Helper()
	client, ref := s.client()
	pr, err := client.Read(s.t.Context(), ref)
	if err != nil {
		s.t.Fatal(err)
	}
	r := &report.Report{}
	for _, file := range pr.Change.Files {
		r.Reviewed = append(r.Reviewed, file.Path)
		text, _ := file.Head()
		scope := ""
		for i, line := range strings.Split(text, "\n") {
			word, subject, _ := strings.Cut(line, ": ")
			var severity finding.Severity
			if word == "function" {
				scope = subject
			} else if severity.UnmarshalText([]byte(word)) == nil {
				r.Findings = append(r.Findings, finding.Finding{
					Rule: "objection", Severity: severity, Path: file.Path, Line: i + 1, EndLine: i + 1, Inline: true,
					Message: finding.Text("I object to " + subject + "."), Scope: scope, Subject: subject, Excerpt: []string{line},
				})
			}
		}
	}
	finding.Fingerprint(r.Findings)
	return Input{Report: r, Change: pr.Change, Head: pr.HeadSHA, Caps: config.Caps{Inline: 10, Nits: 3}}
}

func (s *scene) try(in Input) (Result, error) {
	client, ref := s.client()
	return Post(s.t.Context(), client.Discussion(ref), in, s.options)
}

// post expects a result, and that a second run then writes nothing.
func (s *scene) post(in Input, want Result) {
	s.t.Helper()
	got, err := s.try(in)
	if hasReview := want.Inline+want.Folded > 0; err != nil || hasReview != (got.URL != "") {
		s.t.Fatalf("got %+v, %v", got, err)
	}
	got.URL, got.DraftBody = "", ""
	if got != want {
		s.t.Errorf("got %+v, want %+v", got, want)
	}
	writes := len(s.gh.Writes())
	if _, err := s.try(in); err != nil || len(s.gh.Writes()) != writes {
		s.t.Errorf("a second run gives %v, and writes %v", err, s.gh.Writes()[writes:])
	}
}

func (s *scene) run(want Result) {
	s.t.Helper()
	s.post(s.review(), want)
}

// wantFixed expects the comments that say so to be those first posted on these lines.
func (s *scene) wantFixed(originalLines ...int) {
	s.t.Helper()
	var got []int
	for _, c := range s.Comments() {
		if strings.Contains(c.Body, "**Fixed") {
			got = append(got, c.OriginalLine)
		}
	}
	if !slices.Equal(got, originalLines) {
		s.t.Errorf("the comments on lines %v say that they are fixed, want %v", got, originalLines)
	}
}

func (s *scene) wantReviews(n int) {
	s.t.Helper()
	if got := s.Reviews(); len(got) != n {
		s.t.Fatalf("want %d reviews, got %+v", n, got)
	}
}
