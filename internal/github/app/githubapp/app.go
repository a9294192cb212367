// Package githubapp makes the calls that only a GitHub App makes, through ghclient.
package githubapp

import (
	"context"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v62/github"

	"reviewbot/ghclient"
)

// Options identify an App.
type Options struct {
	// APIURL is empty for github.com.
	APIURL string
	ID     int64
	Key    *rsa.PrivateKey
	// OnRateLimit hears how many requests an installation has left.
	OnRateLimit func(installation int64, remaining int)
}

// App acts as the App itself. It is safe for concurrent use.
type App struct {
	options Options
	client  *ghclient.Client
	login   atomic.Pointer[string]

	mu            sync.Mutex
	installations map[int64]*installation
}

// New returns an App. It makes no call.
func New(options Options) (*App, error) {
	a := &App{options: options, installations: map[int64]*installation{}}
	signer := a.newSigner()
	var err error
	a.client, err = ghclient.New(ghclient.Options{APIURL: options.APIURL, Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		return signer.RoundTrip(r.Clone(r.Context())) // It writes to the request's headers.
	})})
	return a, err
}

// newSigner returns a transport that signs as the App. An installation needs
// one of its own, as ghinstallation writes to it whenever it renews a token.
func (a *App) newSigner() *ghinstallation.AppsTransport {
	signer := ghinstallation.NewAppsTransportFromPrivateKey(http.DefaultTransport, a.options.ID, a.options.Key)
	if a.options.APIURL != "" {
		signer.BaseURL = a.options.APIURL
	}
	return signer
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// call returns the result of one of go-github's methods, and the reply's next page.
func call[T any](client *ghclient.Client, method func(*github.Client) (T, *github.Response, error)) (result T, response *github.Response, err error) {
	err = client.Do(ghclient.Call{Run: func(api *github.Client) error {
		result, response, err = method(api)
		return err
	}})
	return result, response, err
}

// Login returns the account that the App comments as.
func (a *App) Login(ctx context.Context) (string, error) {
	if login := a.login.Load(); login != nil {
		return *login, nil
	}
	app, _, err := call(a.client, func(api *github.Client) (*github.App, *github.Response, error) { return api.Apps.Get(ctx, "") })
	if err != nil {
		return "", err
	}
	if app.GetSlug() == "" {
		return "", errors.New("GitHub gave no name for the App")
	}
	login := app.GetSlug() + "[bot]"
	a.login.Store(&login)
	return login, nil
}

// Deliveries lists the attempts at deliveries since a time, newest first.
func (a *App) Deliveries(ctx context.Context, since time.Time) ([]*github.HookDelivery, error) {
	var all []*github.HookDelivery
	for options := (github.ListCursorOptions{PerPage: 100}); ; {
		page, response, err := call(a.client, func(api *github.Client) ([]*github.HookDelivery, *github.Response, error) {
			return api.Apps.ListHookDeliveries(ctx, &options)
		})
		if err != nil {
			return nil, err
		}
		for _, attempt := range page {
			if attempt.GetDeliveredAt().Before(since) {
				return all, nil
			}
			all = append(all, attempt)
		}
		if response.Cursor == "" || response.Cursor == options.Cursor {
			return all, nil
		}
		options.Cursor = response.Cursor
	}
}

// Payload returns the body of an attempt at a delivery.
func (a *App) Payload(ctx context.Context, attempt int64) (json.RawMessage, error) {
	delivery, _, err := call(a.client, func(api *github.Client) (*github.HookDelivery, *github.Response, error) {
		return api.Apps.GetHookDelivery(ctx, attempt)
	})
	return delivery.GetRequest().GetRawPayload(), err
}

// Repository returns a repository, given as OWNER/NAME, as an installation sees
// it. If installationID is zero, it is looked up.
func (a *App) Repository(ctx context.Context, installationID int64, fullName string) (*Repository, error) {
	owner, name, _ := strings.Cut(fullName, "/")
	if installationID == 0 {
		found, _, err := call(a.client, func(api *github.Client) (*github.Installation, *github.Response, error) {
			return api.Apps.FindRepositoryInstallation(ctx, owner, name)
		})
		if err != nil {
			return nil, err
		}
		installationID = found.GetID()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.installations[installationID] == nil {
		i, err := a.newInstallation(installationID)
		if err != nil {
			return nil, err
		}
		a.installations[installationID] = i
	}
	return &Repository{a.installations[installationID], owner, name}, nil
}

// CompleteManifest trades the code that ends the manifest flow for the new App's credentials.
func CompleteManifest(ctx context.Context, apiURL, code string) (*github.AppConfig, error) {
	client, err := ghclient.New(ghclient.Options{APIURL: apiURL})
	if err != nil {
		return nil, err
	}
	app, _, err := call(client, func(api *github.Client) (*github.AppConfig, *github.Response, error) {
		return api.Apps.CompleteAppManifest(ctx, code)
	})
	return app, err
}

// IsRefusal tells whether GitHub turned a call down, rather than failed or asked for a wait.
func IsRefusal(err error) bool {
	return errors.Is(err, ghclient.ErrNotFound) || errors.Is(err, ghclient.ErrDenied) || errors.Is(err, ghclient.ErrRejected)
}

// RateLimitWait returns how long a rate limit has left, at least a moment; or zero for any other error.
func RateLimitWait(err error) time.Duration {
	if limit, ok := errors.AsType[*ghclient.RateLimitError](err); ok {
		return max(time.Until(limit.Resume), 100*time.Millisecond)
	}
	return 0
}
