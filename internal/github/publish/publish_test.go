package publish

import (
	"errors"
	"net/http"
	"testing"

	"reviewbot/ghclient"
	"reviewbot/internal/github/fake"
)

func TestAFailedWriteEndsInExactlyOneReview(t *testing.T) {
	for name, c := range map[string]struct {
		times int
		fault fake.Fault
		want  Result
	}{
		"502 after success":      {1, fake.StatusAfterSuccess(http.StatusBadGateway), Result{Inline: 1}},
		"422 after success":      {1, fake.StatusAfterSuccess(http.StatusUnprocessableEntity), Result{Inline: 1}},
		"502 twice":              {2, fake.Status(http.StatusBadGateway), Result{Inline: 1}},
		"a dropped connection":   {1, fake.Disconnect(), Result{Inline: 1}},
		"an anchor is not taken": {1, fake.Status(http.StatusUnprocessableEntity), Result{Folded: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, "warning: x")
			s.gh.Fail(c.times, http.MethodPost, "/reviews", c.fault)
			s.run(c.want)
			s.wantReviews(1)
		})
	}
}

func TestAttemptsAreBounded(t *testing.T) {
	s := newFile(t, "warning: x")
	s.gh.Fail(100, http.MethodPost, "/reviews", fake.Status(http.StatusBadGateway))
	if _, err := s.try(s.review()); !errors.Is(err, ghclient.ErrUnavailable) || len(s.gh.Writes()) != maxAttempts {
		t.Errorf("got %v after %v", err, s.gh.Writes())
	}
}

func TestNothingIsRepeatedWhenTheOutcomeIsUnknown(t *testing.T) {
	s := newFile(t, "warning: x")
	s.gh.Intercept(func(fake.Request) fake.Fault {
		if len(s.gh.Writes()) > 0 {
			return fake.StatusAfterSuccess(http.StatusBadGateway)
		}
		return nil
	})
	if _, err := s.try(s.review()); !errors.Is(err, ghclient.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
	s.wantReviews(1)
}

func TestAnEditThatFailsAfterWorkingIsCounted(t *testing.T) {
	s := newFile(t, "warning: x", "warning: y")
	s.run(Result{Inline: 2})
	s.Push(file("warning: z"))
	s.gh.Fail(1, http.MethodPatch, "", fake.StatusAfterSuccess(http.StatusBadGateway))
	s.run(Result{Inline: 1, Fixed: 2})
	s.wantReviews(2)
}

func TestARateLimitOnTheWriteIsReported(t *testing.T) {
	s := newFile(t, "warning: x")
	s.gh.Fail(1, http.MethodPost, "/reviews", fake.TooQuickly())
	if _, err := s.try(s.review()); !errors.As(err, new(*ghclient.RateLimitError)) || len(s.gh.Writes()) != 1 {
		t.Errorf("got %v after %v", err, s.gh.Writes())
	}
	s.run(Result{Inline: 1})
}

func TestNothingIsPostedOnceTheHeadHasMoved(t *testing.T) {
	s := newFile(t, "warning: x")
	in := s.review()
	s.Push(file("other", "code"))
	if _, err := s.try(in); !errors.Is(err, ErrHeadMoved) || len(s.gh.Writes()) != 0 {
		t.Errorf("got %v after %v", err, s.gh.Writes())
	}
}

func TestADraftIsReplacedWhileUntouched(t *testing.T) {
	s := newFile(t, "warning: x")
	s.options.Draft = true
	s.run(Result{Inline: 1})
	s.Push(file("warning: x", "warning: y"))
	s.run(Result{Inline: 2, Discarded: true})
	s.wantReviews(1)
	if !s.Reviews()[0].Pending {
		t.Error("the draft was submitted")
	}
	s.options.Draft = false
	s.run(Result{Inline: 2, Discarded: true})
	s.wantReviews(1)
}

func TestADraftOfFixedFindingsIsDeleted(t *testing.T) {
	s := newFile(t, "warning: x")
	s.options.Draft = true
	s.run(Result{Inline: 1})
	s.Push(file("fine"))
	s.run(Result{Discarded: true})
	s.wantReviews(0)
}

func TestWhatTheOwnerCutFromADraftStaysOut(t *testing.T) {
	s := newFile(t, "warning: x", "warning: y")
	s.options.Draft = true
	s.run(Result{Inline: 2})
	s.DeleteComment(s.Comments()[0].ID)
	s.SubmitDraft(fake.Login)
	s.run(Result{Earlier: 2})
}

func TestADraftMakesNoPublicEdit(t *testing.T) {
	s := newFile(t, "warning: x")
	s.run(Result{Inline: 1})
	s.Push(file("warning: y"))
	s.options.Draft = true
	s.run(Result{Inline: 1})
	s.wantFixed()
}

func TestAPersonsDraftIsNeverTouched(t *testing.T) {
	inOurDraft := func(touch func(*scene)) func(*scene) {
		return func(s *scene) {
			s.options.Draft = true
			s.run(Result{Inline: 2})
			touch(s)
		}
	}
	for name, touch := range map[string]func(*scene){
		"their own":     func(s *scene) { s.StartDraft(fake.Login, "") },
		"ours, reduced": inOurDraft(func(s *scene) { s.DeleteComment(s.Comments()[0].ID) }),
		"ours, edited": inOurDraft(func(s *scene) {
			s.EditComment(s.Comments()[0].ID, func(c *fake.Comment) { c.Body += "I agree." })
		}),
		"ours, added to": inOurDraft(func(s *scene) {
			s.AddComment(fake.Comment{Author: fake.Login, Path: "a.cpp", Line: 1, Body: "Also this."})
		}),
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, "warning: x", "warning: y")
			touch(s)
			writes := len(s.gh.Writes())
			for _, s.options.Draft = range []bool{true, false} {
				if _, err := s.try(s.review()); !errors.Is(err, ErrDraftInTheWay) || len(s.gh.Writes()) != writes {
					t.Errorf("got %v after %v", err, s.gh.Writes())
				}
			}
		})
	}
}

func TestAnotherPersonsDraftIsNoObstacle(t *testing.T) {
	s := newFile(t, "warning: x")
	s.StartDraft("maintainer", "Thinking.")
	s.run(Result{Inline: 1})
}
