package ghclient

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/change"
	"reviewbot/internal/github/fake"
)

func onePull(t *testing.T) (*fake.Server, *fake.Pull) {
	t.Helper()
	gh := fake.New(t, fake.Options{SkipGit: true})
	return gh, gh.Open(fake.Spec{Base: tree{"a.cpp": "a\n"}, Head: tree{"a.cpp": "b\n"}})
}

// clientOf returns a client whose API is one handler, under a path.
func clientOf(t *testing.T, path string, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return connect(t, &fake.Server{URL: server.URL + path}, Options{Token: "secret"})
}

func TestEveryFormOfRateLimitSaysWhenToResume(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault fake.Fault
		wait  time.Duration
	}{
		"primary":                  {fake.PrimaryLimit(time.Now().Add(40 * time.Minute)), 40 * time.Minute},
		"secondary":                {fake.SecondaryLimit(http.StatusForbidden, 5*time.Minute), 5 * time.Minute},
		"secondary as 429":         {fake.SecondaryLimit(http.StatusTooManyRequests, 5*time.Minute), 5 * time.Minute},
		"secondary without a wait": {fake.SecondaryLimit(http.StatusForbidden, 0), time.Minute},
		"bare 429":                 {fake.Status(http.StatusTooManyRequests), time.Minute},
		"as a validation error":    {fake.TooQuickly(), time.Minute},
	} {
		gh, pull := onePull(t)
		gh.Fail(1, http.MethodGet, "", c.fault)
		client := connect(t, gh, Options{Token: fake.Token})
		for range 2 {
			_, err := client.Read(t.Context(), refOf(pull))
			if limit, ok := errors.AsType[*RateLimitError](err); !ok || (time.Until(limit.Resume)-c.wait).Abs() > 30*time.Second {
				t.Errorf("%s: got %v, want a limit of %v", name, err, c.wait)
			}
		}
		if calls := gh.Requests(); len(calls) != 1 {
			t.Errorf("%s: the client went on calling: %v", name, calls)
		}
	}
}

func TestAnAbuseCodeIsARateLimit(t *testing.T) {
	t.Parallel()
	client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"message": "Validation Failed", "errors": [{"resource": "PullRequestReview", "code": "abuse"}]}`, http.StatusUnprocessableEntity)
	})
	if _, err := client.Discussion(Ref{"o", "r", 1}).Create(t.Context(), Review{}); !errors.As(err, new(*RateLimitError)) {
		t.Errorf("got %v", err)
	}
}

func TestAShortLimitIsAnnouncedAndWaitedOut(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	gh.Fail(1, http.MethodGet, "/files", fake.SecondaryLimit(http.StatusForbidden, time.Second))
	waits := 0
	mustRead(t, connect(t, gh, Options{MaxWait: time.Minute, OnWait: func(time.Duration) { waits++ }}), pull)
	if waits != 1 {
		t.Errorf("announced %d waits", waits)
	}
}

func TestCancellingEndsAWait(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	gh.Fail(1, http.MethodGet, "", fake.PrimaryLimit(time.Now().Add(time.Hour)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client := connect(t, gh, Options{MaxWait: 2 * time.Hour, OnWait: func(time.Duration) { cancel() }})
	if _, err := client.Read(ctx, refOf(pull)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheLastAllowedCallDoesNotStopTheNext(t *testing.T) {
	t.Parallel()
	client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Ratelimit-Remaining", "0")
		w.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10))
		_, _ = io.WriteString(w, `{"login": "me"}`)
	})
	for range 2 {
		if _, err := client.Discussion(Ref{}).Self(t.Context()); err != nil {
			t.Error(err)
		}
	}
}

func TestReadsAreRepeatedAFewTimes(t *testing.T) {
	t.Parallel()
	for failures, want := range map[int]error{readAttempts - 1: nil, readAttempts: ErrUnavailable} {
		gh, pull := onePull(t)
		gh.Fail(failures, http.MethodGet, "/files", fake.Status(http.StatusBadGateway))
		if _, err := connect(t, gh, Options{}).Read(t.Context(), refOf(pull)); !errors.Is(err, want) {
			t.Errorf("after %d failures: %v, want %v", failures, err, want)
		}
	}
}

func TestWritesAreNeverRepeated(t *testing.T) {
	t.Parallel()
	gh, pull := onePull(t)
	gh.Fail(1, http.MethodPost, "/reviews", fake.StatusAfterSuccess(http.StatusBadGateway))
	d := connect(t, gh, Options{Token: fake.Token}).Discussion(refOf(pull))
	_, err := d.Create(t.Context(), Review{Commit: pull.HeadSHA(), Body: "hello"})
	if !errors.Is(err, ErrUnavailable) || len(gh.Writes()) != 1 {
		t.Errorf("got %v after %v", err, gh.Writes())
	}
}

func TestTheTokenStaysWithTheAPIHost(t *testing.T) {
	t.Parallel()
	seen := make(chan string, 2)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization")
		_, _ = io.WriteString(w, `{"login": "me"}`)
	}))
	defer elsewhere.Close()
	client := clientOf(t, "", func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization")
		http.Redirect(w, r, elsewhere.URL, http.StatusFound)
	})
	if _, err := client.Discussion(Ref{}).Self(t.Context()); err != nil {
		t.Fatal(err)
	}
	if atAPI, redirected := <-seen, <-seen; atAPI != "Bearer secret" || redirected != "" {
		t.Errorf("the API saw %q, and the other host %q", atAPI, redirected)
	}
}

func TestTheAPIURLIsUsedAsGiven(t *testing.T) {
	t.Parallel()
	for root, want := range map[string][]string{
		"":         {"/user", "/graphql"},
		"/proxy/":  {"/proxy/user", "/proxy/graphql"},
		"/api/v3":  {"/api/v3/user", "/api/graphql"},
		"/api/v3/": {"/api/v3/user", "/api/graphql"},
	} {
		paths := make(chan string, 2)
		client := clientOf(t, root, func(w http.ResponseWriter, r *http.Request) {
			paths <- r.URL.Path
			w.WriteHeader(http.StatusForbidden)
		})
		if login, err := client.Discussion(Ref{}).Self(t.Context()); err != nil || login != SomeApp {
			t.Fatalf("an unnamed App is %q, %v", login, err)
		}
		if got := []string{<-paths, <-paths}; !slices.Equal(got, want) {
			t.Errorf("under %q, called %v", root, got)
		}
	}
}

func TestAReplyThatIsNotTheAPIsIsAnError(t *testing.T) {
	t.Parallel()
	for _, body := range []string{"", "{}", "[]", "<html>Sign in</html>", `{"head": `} {
		client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
		if _, err := client.Read(t.Context(), Ref{"o", "r", 1}); err == nil || !strings.Contains(err.Error(), "GITHUB_API_URL") {
			t.Errorf("%q gives %v", body, err)
		}
	}
}

func TestAFileTooLargeForGitHubIsNoMissingPermission(t *testing.T) {
	t.Parallel()
	client := clientOf(t, "", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"message": "Too big", "errors": [{"resource": "Blob", "code": "too_large"}]}`, http.StatusForbidden)
	})
	if _, err := (repository{t.Context(), client, Ref{"o", "r", 1}}).blob("0a"); !errors.Is(err, change.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestTheRemedyForBadCredentialsFitsTheirKind(t *testing.T) {
	t.Parallel()
	for want, options := range map[string]Options{
		"GITHUB_TOKEN": {Token: fake.Token},
		"private key":  {Transport: http.DefaultTransport},
	} {
		gh, pull := onePull(t)
		gh.Fail(1, http.MethodGet, "", fake.Status(http.StatusUnauthorized))
		_, err := connect(t, gh, options).Read(t.Context(), refOf(pull))
		if !errors.Is(err, ErrDenied) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a denial that names the %s", err, want)
		}
	}
}
