// Package webhook turns GitHub's deliveries into stored tasks, whether they
// arrive by HTTP or are fetched after they failed to.
package webhook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-github/v62/github"
	"golang.org/x/sync/semaphore"

	"reviewbot/internal/github/app/metrics"
	"reviewbot/internal/github/app/queue"
)

const (
	// maxBody is the size above which GitHub itself sends nothing.
	maxBody = 25 << 20
	// usualBody is above any event that leads to a review.
	usualBody = 1 << 20
)

// largeBodies bounds the memory spent on bodies before their signature is known.
var largeBodies = semaphore.NewWeighted(2)

var errMalformed = errors.New("the payload is not valid")

// Receiver takes in deliveries.
type Receiver struct {
	Secret  string
	Queue   *queue.Queue
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// ServeHTTP answers 2xx only once the delivery is stored, or needs nothing done.
func (r *Receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	start := time.Now()
	status, answer := r.receive(w, request)
	if status >= http.StatusBadRequest {
		r.Metrics.Deliveries.WithLabelValues("refused").Inc()
		r.Log.Warn("refused a delivery", "status", status, "reason", answer, "from", request.RemoteAddr)
	}
	http.Error(w, answer, status)
	r.Metrics.Acknowledgement.Observe(time.Since(start).Seconds())
}

func (r *Receiver) receive(w http.ResponseWriter, request *http.Request) (status int, answer string) {
	signature := request.Header.Get(github.SHA256SignatureHeader)
	if r.Secret == "" || !strings.HasPrefix(signature, "sha256=") {
		return http.StatusUnauthorized, "no SHA-256 signature: give the App's webhook a secret"
	}
	body, err := readBody(request.Context(), http.MaxBytesReader(w, request.Body, maxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d MiB", maxBody>>20)
	} else if err != nil {
		return http.StatusBadRequest, "the body was cut short"
	}
	if github.ValidateSignature(signature, body, []byte(r.Secret)) != nil {
		return http.StatusUnauthorized, "wrong signature: REVIEWBOT_WEBHOOK_SECRET is not the App's webhook secret"
	}
	if strings.HasPrefix(request.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
		form, _ := url.ParseQuery(string(body)) // Without a payload, it fails as JSON.
		body = []byte(form.Get("payload"))
	}
	// GitHub hangs up after ten seconds, and the delivery is worth storing even so.
	outcome, err := r.accept(context.WithoutCancel(request.Context()), github.DeliveryID(request), github.WebHookType(request), body)
	switch {
	case errors.Is(err, errMalformed):
		return http.StatusBadRequest, err.Error()
	case err != nil:
		r.Log.Error("cannot store a delivery", "delivery", github.DeliveryID(request), "error", err)
		return http.StatusServiceUnavailable, "the job database is unavailable"
	}
	return http.StatusAccepted, outcome
}

func readBody(ctx context.Context, body io.Reader) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(body, usualBody))
	if err != nil || len(start) < usualBody {
		return start, err
	}
	if err := largeBodies.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer largeBodies.Release(1)
	rest, err := io.ReadAll(body)
	return append(start, rest...), err
}

// accept stores an authentic delivery, and says whether it was queued, a duplicate or ignored.
func (r *Receiver) accept(ctx context.Context, delivery, event string, body []byte) (string, error) {
	task, err := parse(event, body)
	if err != nil {
		return "", fmt.Errorf("%w: %w", errMalformed, err)
	}
	outcome := "ignored"
	if task != nil {
		task.Delivery = delivery
		if delivery == "" {
			return "", fmt.Errorf("%w: it has no %s header", errMalformed, github.DeliveryIDHeader)
		}
		added, err := r.Queue.Add(ctx, *task)
		if err != nil {
			return "", err
		}
		outcome = "duplicate"
		if added {
			outcome = "queued"
		}
		r.Log.Info("received a delivery", "delivery", delivery, "pull_request", task.PullRequest(), "cause", task.Cause, "outcome", outcome)
	}
	r.Metrics.Deliveries.WithLabelValues(outcome).Inc()
	return outcome, nil
}
