package githubapp

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"

	"reviewbot/ghclient"
	"reviewbot/internal/github/pace"
)

// installation holds what all jobs for one account share: a token and rate limits.
type installation struct {
	app    *App
	id     int64
	client *ghclient.Client
	tokens atomic.Pointer[ghinstallation.Transport]
	limit  atomic.Pointer[ghclient.RateLimitError]
	writes pace.Turns
}

func (a *App) newInstallation(id int64) (i *installation, err error) {
	i = &installation{app: a, id: id}
	i.ForgetToken()
	i.client, err = ghclient.New(ghclient.Options{APIURL: a.options.APIURL, Transport: roundTripper(i.send)})
	return i, err
}

func (i *installation) send(request *http.Request) (*http.Response, error) {
	if i.IsHeld() {
		return nil, i.limit.Load()
	}
	response, err := i.tokens.Load().RoundTrip(request)
	if noToken, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && noToken.Response != nil {
		return noToken.Response, nil // It tells an outage from a removed installation.
	}
	if err != nil {
		return nil, err
	}
	if remaining, err := strconv.Atoi(response.Header.Get("X-Ratelimit-Remaining")); err == nil {
		i.app.options.OnRateLimit(i.id, remaining)
	}
	return response, nil
}

// Token returns a token that is good for at least a minute.
func (i *installation) Token(ctx context.Context) (string, error) {
	token, err := i.tokens.Load().Token(ctx)
	if noToken, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && noToken.Response != nil {
		noToken.Response.Body.Close()
	}
	return token, err
}

// ForgetToken has the next call fetch a new token, as the old one may have been
// revoked, or lack a permission granted since.
func (i *installation) ForgetToken() {
	i.tokens.Store(ghinstallation.NewFromAppsTransport(i.app.newSigner(), i.id))
}

// Hold keeps back all of the installation's calls until a rate limit ends. Each
// call held back reports the limit again. GitHub bans an App that goes on.
func (i *installation) Hold(until time.Time) {
	if limit := i.limit.Load(); limit == nil || until.After(limit.Resume) {
		i.limit.Store(&ghclient.RateLimitError{Resume: until})
	}
}

// IsHeld tells whether a Hold is in force.
func (i *installation) IsHeld() bool {
	limit := i.limit.Load()
	return limit != nil && time.Now().Before(limit.Resume)
}

// AwaitTurn keeps the installation's callers a gap apart.
func (i *installation) AwaitTurn(ctx context.Context, gap time.Duration) error {
	return i.writes.Await(ctx, gap)
}
