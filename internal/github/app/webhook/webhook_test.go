package webhook

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/github/app/metrics"
	"reviewbot/internal/github/app/queue"
	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

func TestRealPayloads(t *testing.T) {
	causes := map[string]queue.Cause{
		"pull_request.opened": queue.Opened, "pull_request.opened.null-body": queue.Opened, "pull_request.reopened": queue.Opened,
		"pull_request.ready_for_review": queue.Opened, "pull_request.edited.base": queue.Opened, "pull_request.synchronize": queue.Pushed,
		"check_run.rerequested": queue.Rerun, "check_suite.rerequested": queue.Rerun,
		"issue_comment.created.on-pull-request": queue.Commented,
	}
	dir := testenv.Shared(t, "github", "webhooks")
	files, err := os.ReadDir(dir)
	if err != nil || len(files) <= len(causes) {
		t.Fatalf("found %d payloads: %v", len(files), err)
	}
	// Both comments become the command, so that only where they stand decides.
	ask := strings.NewReplacer(`"/build"`, `"/reviewbot"`, `"You are totally right! I'll get this fixed right away."`, `"/reviewbot"`)
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".json")
		event, _, _ := strings.Cut(name, ".")
		task, err := parse(event, []byte(ask.Replace(testenv.ReadFile(t, filepath.Join(dir, file.Name())))))
		switch {
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case task == nil && causes[name] != "", task != nil && task.Cause != causes[name]:
			t.Errorf("%s: got %+v, want the cause %q", name, task, causes[name])
		case name == "pull_request.synchronize":
			want := &queue.Task{
				Installation: 1, Repository: "Codertocat/Hello-World", Number: 2, Cause: queue.Pushed,
				Head: "ec26c3e57ca3a959ca5aad62de7213c562f8c821", Base: "master",
			}
			if diff := cmp.Diff(want, task); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
		}
	}
}

func newPull(t *testing.T) *fake.Pull {
	return fake.New(t, fake.Options{SkipGit: true}).Open(fake.Spec{})
}

func TestCommand(t *testing.T) {
	pull := newPull(t)
	for _, c := range []struct {
		sender, body string
		asks         bool
	}{
		{"ada", "/reviewbot", true},
		{"ada", "Rebased.\r\n\r\n/ReviewBot \r\nThanks!", true},
		{"ada", "/reviewbot review", true},
		{"ada", "/reviewbot please", true},
		{"ada", "> /reviewbot\n\nWhat does that do?", false},
		{"ada", "Comment `/reviewbot` to get one.", false},
		{"ada", "Like this:\n```\n/reviewbot\n```", false},
		{"ada", "Like this:\n\n    /reviewbot", false},
		{"ada", "/reviewbots", false},
		{"ada", "/reviewbot/rules has the list", false},
		{"llvm-ci[bot]", "/reviewbot", false},
	} {
		if task, err := parse("issue_comment", pull.CommentEvent(c.sender, c.body).Body); err != nil || (task != nil) != c.asks {
			t.Errorf("%s wrote %q: got %+v, %v", c.sender, c.body, task, err)
		}
	}
}

func TestAnswers(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	q, err := queue.Open(t.Context(), queue.Options{Database: filepath.Join(t.TempDir(), "jobs.db"), Workers: 1, Lease: time.Minute, Log: log})
	if err != nil {
		t.Fatal(err)
	}
	receiver := &Receiver{Secret: fake.WebhookSecret, Queue: q, Metrics: metrics.New(q.Depth), Log: log}
	expect := func(request *http.Request, status int, answer string) {
		t.Helper()
		recorder := httptest.NewRecorder()
		receiver.ServeHTTP(recorder, request)
		if recorder.Code != status || !strings.Contains(recorder.Body.String(), answer) {
			t.Errorf("got %d %q, want %d %q", recorder.Code, recorder.Body, status, answer)
		}
	}
	opened := newPull(t).Event("opened")
	with := func(guid, event string, body []byte) *http.Request {
		return fake.Delivery{GUID: guid, Event: event, Body: body}.Request("/webhook")
	}
	withHeader := func(request *http.Request, name, value string) *http.Request {
		request.Header.Set(name, value)
		return request
	}
	const signature = "X-Hub-Signature-256"

	expect(withHeader(opened.Request("/"), signature, ""), http.StatusUnauthorized, "no SHA-256 signature")
	expect(withHeader(opened.Request("/"), signature, "sha1=00"), http.StatusUnauthorized, "no SHA-256 signature")
	expect(withHeader(opened.Request("/"), signature, "sha256=00"), http.StatusUnauthorized, "wrong signature")
	expect(with("big", "pull_request", bytes.Repeat([]byte(" "), maxBody+1)), http.StatusRequestEntityTooLarge, "25 MiB")
	expect(with("cut", "pull_request", opened.Body[:50]), http.StatusBadRequest, "not valid")
	expect(with("bare", "pull_request", []byte(`{"action":"opened"}`)), http.StatusBadRequest, "names no repository")
	expect(with("", "pull_request", opened.Body), http.StatusBadRequest, "X-Github-Delivery")
	expect(with("new", "some_later_event", []byte(`{"action":7}`)), http.StatusAccepted, "ignored")

	expect(opened.Request("/"), http.StatusAccepted, "queued")
	expect(opened.Request("/"), http.StatusAccepted, "duplicate")
	expect(with("long", "pull_request", append(bytes.Repeat([]byte(" "), 2*usualBody), opened.Body...)), http.StatusAccepted, "queued")
	form := with("form", "pull_request", []byte(url.Values{"payload": {string(opened.Body)}}.Encode()))
	expect(withHeader(form, "Content-Type", "application/x-www-form-urlencoded"), http.StatusAccepted, "queued")

	// GitHub's own example of a signature.
	receiver.Secret = "It's a Secret to Everybody"
	example := withHeader(with("example", "ping", []byte("Hello, World!")), signature, "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17")
	expect(example, http.StatusAccepted, "ignored")

	q.Close()
	receiver.Secret = fake.WebhookSecret
	expect(with("unstored", "pull_request", opened.Body), http.StatusServiceUnavailable, "database")
}
