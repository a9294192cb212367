package publish

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
)

func TestAReviewIsLookedForUntilTheSettleTimeEnds(t *testing.T) {
	s := newFile(t, "warning: x")
	s.options.Pace = 10 * time.Millisecond
	sent := make(chan time.Time, 2)
	s.gh.Intercept(func(r fake.Request) fake.Fault {
		if r.Method == http.MethodPost {
			sent <- time.Now()
		}
		return nil
	})
	s.gh.Fail(1, http.MethodPost, "/reviews", fake.Status(http.StatusBadGateway))
	s.run(Result{Inline: 1})
	first := <-sent
	if gap := (<-sent).Sub(first); gap < 30*s.options.Pace {
		t.Errorf("sent again after %s", gap)
	}
}

func TestAReviewStoredAfterItWasSentAgainIsRemoved(t *testing.T) {
	s := newFile(t, "warning: x", "warning: y")
	fault, store := fake.StatusUntilReleased(http.StatusBadGateway)
	s.gh.Intercept(func(r fake.Request) fake.Fault {
		if r.Method == http.MethodGet && len(s.Reviews()) == 1 {
			store()
		}
		return nil
	})
	s.gh.Fail(1, http.MethodPost, "/reviews", fault)
	s.run(Result{Inline: 2, Duplicates: 2})
	if comments := s.Comments(); len(comments) != 2 || comments[1].ID > s.Reviews()[1].ID || !strings.Contains(s.Reviews()[1].Body, postedTwice) {
		t.Errorf("left %+v and %+v", comments, s.Reviews())
	}
}

func TestACopyThatHoldsSomeonesWorkStays(t *testing.T) {
	answer := func(s *scene, c fake.Comment) {
		s.AddComment(fake.Comment{Author: "contributor", InReplyTo: c.ID, Body: "Why?"})
	}
	for name, c := range map[string]struct {
		touch func(s *scene, first, second fake.Comment)
		stay  []bool
	}{
		"untouched":     {func(*scene, fake.Comment, fake.Comment) {}, []bool{true, false}},
		"answered":      {func(s *scene, _, second fake.Comment) { answer(s, second) }, []bool{false, true}},
		"both answered": {func(s *scene, first, second fake.Comment) { answer(s, first); answer(s, second) }, []bool{true, true}},
		"added to": {func(s *scene, _, second fake.Comment) {
			s.EditComment(second.ID, func(c *fake.Comment) { c.Body += "I agree." })
		}, []bool{true, true}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, "warning: x")
			s.run(Result{Inline: 1})
			s.AddComment(s.Comments()[0])
			copies := s.Comments()
			c.touch(s, copies[0], copies[1])
			if _, err := s.try(s.review()); err != nil {
				t.Fatal(err)
			}
			left := map[int64]bool{}
			for _, comment := range s.Comments() {
				left[comment.ID] = true
			}
			if left[copies[0].ID] != c.stay[0] || left[copies[1].ID] != c.stay[1] {
				t.Errorf("left %+v", s.Comments())
			}
			s.wantFixed()
		})
	}
}
