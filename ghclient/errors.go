package ghclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// The kinds of failure, for errors.Is. A rate limit is a *RateLimitError instead.
var (
	// ErrNotFound is also what GitHub says of a private repository that the caller may not see.
	ErrNotFound = errors.New("not found on GitHub")
	// ErrDenied means bad credentials or a missing permission.
	ErrDenied = errors.New("GitHub denied access")
	// ErrRejected means that GitHub found a request invalid, such as for a comment's place.
	ErrRejected = errors.New("GitHub refused the request")
	// ErrUnavailable means a network failure or a fault of GitHub's, which may pass.
	// A write that ends so may have been carried out.
	ErrUnavailable = errors.New("GitHub is unavailable")
)

const tokenRemedy = "set GITHUB_TOKEN or run `gh auth login`"

// apiError is a failed call, worded for the user.
type apiError struct {
	message string
	// status is zero if no reply came.
	status      int
	kind, cause error
}

func (e *apiError) Error() string        { return e.message }
func (e *apiError) Is(target error) bool { return target == e.kind }
func (e *apiError) Unwrap() error        { return e.cause }

// plain strips the wrapping that net/http gives to the transport's errors, and
// words the rest. Every error from go-github goes through it.
func plain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	if errors.As(err, new(*json.SyntaxError)) || errors.As(err, new(*json.UnmarshalTypeError)) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errNotGitHub
	}
	return err
}

var errNotGitHub = &apiError{
	kind:    ErrUnavailable,
	message: "the reply is not one of GitHub's API; check GITHUB_API_URL and any proxy",
}

func hasStatus(err error, status int) bool {
	failure, ok := errors.AsType[*apiError](err)
	return ok && failure.status == status
}

func unreachable(host string, cause error) error {
	if failure, ok := errors.AsType[*apiError](cause); ok {
		return failure // From a call for an installation's token.
	}
	if limit, ok := errors.AsType[*RateLimitError](cause); ok {
		return limit
	}
	return &apiError{
		kind: ErrUnavailable, cause: cause,
		message: fmt.Sprintf("cannot reach %s (%s); check the network and GITHUB_API_URL", host, oneLine(cause.Error())),
	}
}

// refusal words a reply with an error status.
func (t *transport) refusal(response *http.Response, body []byte) error {
	status := response.StatusCode
	said := cmp.Or(explanation(body), http.StatusText(status))
	failure := &apiError{status: status, kind: ErrDenied}
	switch {
	case status == http.StatusForbidden && strings.Contains(said, "too_large"):
		return change.ErrTooLarge
	case status >= http.StatusInternalServerError:
		failure.kind, failure.message = ErrUnavailable, fmt.Sprintf("GitHub failed with status %d (%s); try again later", status, said)
	case status == http.StatusNotFound || status == http.StatusGone:
		failure.kind, failure.message = ErrNotFound, fmt.Sprintf("GitHub answered %d (%s); check that the token has access to the repository", status, said)
	case status != http.StatusUnauthorized && status != http.StatusForbidden:
		failure.kind, failure.message = ErrRejected, fmt.Sprintf("GitHub refused the request with status %d (%s)", status, said)
	case t.authenticated == nil:
		failure.message = fmt.Sprintf("GitHub needs a token for this (%s); %s", said, tokenRemedy)
	case status == http.StatusUnauthorized && !t.hasToken:
		failure.message = fmt.Sprintf("GitHub rejected the App's credentials (%s); check its id, its private key and this machine's clock", said)
	case status == http.StatusUnauthorized:
		failure.message = fmt.Sprintf("GitHub rejected the token (%s); put a valid one in GITHUB_TOKEN or run `gh auth login`", said)
	default:
		failure.message = fmt.Sprintf("the token is not allowed to do this (%s); it needs to read contents and, to post, to write pull requests", said)
	}
	return failure
}

// explanation returns what an error's body says. Its details are strings or objects, by endpoint.
func explanation(body []byte) string {
	var parsed struct {
		Message string
		Errors  []any
	}
	_ = json.Unmarshal(body, &parsed) // A proxy's page explains nothing.
	parts := []string{parsed.Message}
	for _, detail := range parsed.Errors {
		if fields, ok := detail.(map[string]any); ok {
			detail = strings.ReplaceAll(fmt.Sprint(fields["code"], " ", fields["message"]), "<nil>", "")
		}
		parts = append(parts, fmt.Sprint(detail))
	}
	return oneLine(strings.Join(parts, ": "))
}

func oneLine(text string) string { return finding.Printable(strings.Join(strings.Fields(text), " ")) }
