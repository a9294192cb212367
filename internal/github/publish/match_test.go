package publish

import (
	"strings"
	"testing"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
)

func TestAFindingIsPostedOnce(t *testing.T) {
	original := []string{"function: f", "warning: x", "a", "b", "c"}
	for name, event := range map[string]func(*scene){
		"its line moves":          func(s *scene) { s.Push(file("new", "function: f", "a", "b", "c", "warning: x")) },
		"its line is reformatted": func(s *scene) { s.Push(file("function: f", "warning:   x")) },
		"a force-push":            func(s *scene) { s.ForcePush(file("main's"), file(append([]string{"main's"}, original...)...)) },
		"its function is renamed": func(s *scene) { s.Push(file("function: g", "warning: x", "a", "b", "c")) },
		"its file is renamed":     func(s *scene) { s.Push(tree{"b.cpp": file(original...)["a.cpp"]}) },
		"its comment is deleted":  func(s *scene) { s.DeleteComment(s.Comments()[0].ID) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, original...)
			s.run(Result{Inline: 1})
			event(s)
			s.run(Result{Earlier: 1})
		})
	}
}

func TestOnlyWhatIsNewIsPosted(t *testing.T) {
	s := newFile(t, repeated("nit: n%d", 5)...)
	s.run(Result{Inline: 3, Folded: 2})
	s.Push(file(repeated("nit: n%d", 6)...))
	s.run(Result{Inline: 1, Earlier: 5})
}

func TestOwnCommentsAreFoundPastTheFirstPage(t *testing.T) {
	s := newFile(t, "warning: x")
	for range 101 {
		s.AddComment(fake.Comment{Author: "someone", Path: "a.cpp", Line: 1, Body: "hm"})
	}
	s.run(Result{Inline: 1})
}

func TestAFixedFindingIsMarkedAndRestoredIfItReturns(t *testing.T) {
	s := newFile(t, "warning: x", "warning: y")
	s.run(Result{Inline: 2})
	original := s.Comments()[0].Body

	s.Push(file("fine", "warning: y"))
	s.run(Result{Fixed: 1, Earlier: 1})
	s.wantFixed(1)

	s.Push(file("warning: x", "warning: y"))
	s.run(Result{Restored: 1, Earlier: 2})
	if got := s.Comments()[0].Body; got != strings.TrimSpace(original) {
		t.Errorf("restored as:\n%s\nwas:\n%s", got, original)
	}
	s.wantReviews(1)
}

func TestOfTwinsTheRightOneIsMarkedFixed(t *testing.T) {
	s := newFile(t, "a", "warning: x", "b", "warning: x", "c")
	s.run(Result{Inline: 2})
	s.Push(file("a", "b", "warning: x", "c"))
	s.run(Result{Fixed: 1, Earlier: 1})
	s.wantFixed(2)
}

func TestWhatWasNotLookedForIsNotFixed(t *testing.T) {
	for name, blind := range map[string]func(*report.Report){
		"the file was skipped": func(r *report.Report) { r.Skipped = []report.Skip{{Path: "a.cpp"}} },
		"the rule crashed":     func(r *report.Report) { r.Skipped = []report.Skip{{Path: "a.cpp", Rule: "objection"}} },
		"the rule was off":     func(r *report.Report) { r.RuleWasOn = func(string, string) bool { return false } },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, "warning: x")
			s.run(Result{Inline: 1})
			in := s.review()
			in.Report.Findings = nil
			blind(in.Report)
			s.post(in, Result{})
		})
	}
}

func TestAFileThatLeftTheChangeIsFixed(t *testing.T) {
	s := newFile(t, "warning: x")
	s.run(Result{Inline: 1})
	s.Push(tree{"b.md": "fine\n"})
	in := s.review()
	in.Report.RuleWasOn = func(string, string) bool { return false }
	s.post(in, Result{Fixed: 1})
}

func TestASettledFindingIsNotRaisedAgain(t *testing.T) {
	for name, settle := range map[string]func(*scene, int64){
		"answered": func(s *scene, id int64) {
			s.AddComment(fake.Comment{Author: "contributor", InReplyTo: id, Body: "That is intended."})
		},
		"resolved": func(s *scene, id int64) { s.EditComment(id, func(c *fake.Comment) { c.Resolved = true }) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, "function: f", "warning: x")
			s.run(Result{Inline: 1})
			settle(s, s.Comments()[0].ID)
			s.Push(file("function: f", "warning: x, reworded"))
			s.run(Result{Earlier: 1})
			s.Push(file("function: f"))
			s.run(Result{Fixed: 1})
			s.Push(file("function: f", "warning: x"))
			s.run(Result{Earlier: 1})
		})
	}
}

func TestAMarkerCountsOnlyFromTheRightAuthorAndPlace(t *testing.T) {
	for name, c := range map[string]struct{ author, before string }{
		"someone else's":   {"contributor", ""},
		"another App's":    {"other[bot]", ""},
		"quoted":           {fake.Login, "> "},
		"in a code block":  {fake.Login, "```\n"},
		"after other text": {fake.Login, "See:\n\n"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, "warning: x")
			body := c.before + markedComment{identity: identify(s.review().Report.Findings[0]), text: "mine"}.body()
			s.AddComment(fake.Comment{Author: c.author, Path: "a.cpp", Line: 1, Body: body})
			s.run(Result{Inline: 1})
			s.Push(file("fine"))
			s.run(Result{Fixed: 1})
			if got := s.Comments()[0].Body; got != body {
				t.Errorf("a person's comment became %q", got)
			}
		})
	}
}

func TestAnInstallationTokenFindsItsOwnComments(t *testing.T) {
	s := newFile(t, "warning: x")
	s.token = s.gh.AddUser("github-actions[bot]")
	s.run(Result{Inline: 1})
	s.Push(file("fine"))
	s.run(Result{Fixed: 1})
}
