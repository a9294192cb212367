package githubapp

import (
	"errors"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"reviewbot/ghclient"
	"reviewbot/internal/github/fake"
)

// newRepository looks the installation up, as for a delivery that names none.
func newRepository(t *testing.T) (*fake.Server, *Repository) {
	github := fake.New(t, fake.Options{SkipGit: true, SkipValidation: true})
	pull := github.Open(fake.Spec{})
	key, _ := jwt.ParseRSAPrivateKeyFromPEM([]byte(fake.AppKey()))
	app, err := New(Options{APIURL: github.URL, ID: fake.AppID, Key: key})
	if err != nil {
		t.Fatal(err)
	}
	repository, err := app.Repository(t.Context(), 0, pull.Repo)
	if err != nil {
		t.Fatal(err)
	}
	return github, repository
}

func TestCallsAreHeldBackUntilTheLatestLimitEnds(t *testing.T) {
	github, repository := newRepository(t)
	before, resume := len(github.Requests()), time.Now().Add(time.Hour)
	repository.Hold(resume)
	repository.Hold(time.Now())
	_, err := repository.Pull(t.Context(), 1)
	if limit, ok := errors.AsType[*ghclient.RateLimitError](err); !ok || !limit.Resume.Equal(resume) || len(github.Requests()) > before {
		t.Errorf("got %v, after the calls %v", err, github.Requests()[before:])
	}
}

func TestSuspensionIsARefusalAndAnOutageIsNot(t *testing.T) {
	for status, refused := range map[int]bool{403: true, 404: true, 503: false} {
		github, repository := newRepository(t)
		github.Fail(10, "POST", "/access_tokens", fake.Status(status))
		if _, err := repository.Pull(t.Context(), 1); err == nil || IsRefusal(err) != refused {
			t.Errorf("status %d for the token: got %v", status, err)
		}
	}
}
