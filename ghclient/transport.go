package ghclient

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"reviewbot/internal/change"
	"reviewbot/internal/github/pace"
)

const (
	readAttempts = 3
	callTimeout  = time.Minute
	// maxReply bounds a reply that is not one file's content.
	maxReply = 4 * change.MaxFileSize
)

var errTimeout = errors.New("no answer within a minute")

// transport turns failed calls into this package's errors, obeys rate limits and
// repeats reads. It never repeats a write, which may have worked though it failed.
type transport struct {
	root *url.URL
	// authenticated is nil for anonymous use.
	authenticated http.RoundTripper
	// hasToken says that a user's token authenticates, and not an App's key.
	hasToken bool
	backoff  time.Duration
	limit    limitGate
	// anonymousLeft is how many more calls GitHub allows, if there is no token and it has said.
	anonymousLeft atomic.Pointer[int]
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, endpoint := request.Context(), request.Method+" "+request.URL.Path
	for attempt := 1; ; attempt++ {
		if err := t.limit.pass(ctx); err != nil {
			return nil, err
		}
		response, err := t.call(request)
		limit, limited := errors.AsType[*RateLimitError](err)
		if limited {
			err = t.limit.close(limit, endpoint)
		} else if err == nil {
			t.limit.succeeded(endpoint)
		}
		mayPass := limited || errors.Is(err, ErrUnavailable) && !errors.Is(err, errTimeout)
		if !mayPass || request.Method != http.MethodGet || attempt == readAttempts {
			return response, err
		}
		if !limited {
			if err := pace.Sleep(ctx, t.backoff*time.Duration(attempt*attempt)); err != nil {
				return nil, err
			}
		}
	}
}

// call makes one attempt. It reads the whole reply, so that a broken one counts as a failure.
func (t *transport) call(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeoutCause(request.Context(), callTimeout, errTimeout)
	defer cancel()
	var body []byte
	response, err := t.carrier(request.URL).RoundTrip(request.WithContext(ctx))
	if err == nil {
		t.noteQuota(response)
		body, err = readBody(request, response)
	}
	switch {
	case request.Context().Err() != nil:
		return nil, request.Context().Err()
	case errors.Is(err, change.ErrTooLarge):
		return nil, err
	case err != nil:
		return nil, unreachable(request.URL.Host, err)
	case response.StatusCode >= http.StatusBadRequest:
		if limit := rateLimit(response, body, t.authenticated == nil); limit != nil {
			return nil, limit
		}
		return nil, t.refusal(response, body)
	}
	// Seeing this, go-github would refuse calls by itself, with errors of its own.
	response.Header.Del("X-Ratelimit-Reset")
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

func (t *transport) noteQuota(response *http.Response) {
	if left, err := strconv.Atoi(response.Header.Get("X-Ratelimit-Remaining")); err == nil && t.authenticated == nil {
		t.anonymousLeft.Store(&left)
	}
}

// carrier keeps the credentials from following a redirect to another host.
func (t *transport) carrier(target *url.URL) http.RoundTripper {
	if t.authenticated != nil && target.Scheme == t.root.Scheme && strings.EqualFold(target.Host, t.root.Host) {
		return t.authenticated
	}
	return http.DefaultTransport
}

func readBody(request *http.Request, response *http.Response) ([]byte, error) {
	defer response.Body.Close()
	limit := int64(maxReply)
	if request.Header.Get("Accept") == rawMediaType {
		limit = change.MaxFileSize
	}
	if response.ContentLength > limit {
		return nil, change.ErrTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(body)) > limit {
		return nil, change.ErrTooLarge
	}
	return body, err
}
