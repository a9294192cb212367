// Package ghclient carries all of reviewbot's traffic with GitHub. Its errors
// are one line that names the cause and the remedy. It reads no setting from
// the environment.
package ghclient

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-github/v62/github"
	"golang.org/x/oauth2"
)

// Options configure a Client. The zero value reads github.com anonymously,
// keeps no cache and waits for no rate limit.
type Options struct {
	// APIURL is the root of the REST API, used exactly as given.
	APIURL string
	// Token authenticates the calls, unless Transport does. Neither is used for
	// any host but the API's.
	Token     string
	Transport http.RoundTripper
	// Login is the account that the credentials act as. If empty, GitHub is asked.
	Login string
	// CacheDir keeps file contents between runs.
	CacheDir string
	// MaxWait is the longest rate limit to wait out; a longer one is a
	// *RateLimitError. OnWait, if set, is told of each wait.
	MaxWait time.Duration
	OnWait  func(time.Duration)
}

// Client talks to one GitHub as one identity. It is safe for concurrent use.
type Client struct {
	api       *github.Client
	transport *transport
	cache     *diskCache
	login     string
}

// New returns a client. It makes no call.
func New(options Options) (*Client, error) {
	root, err := url.Parse(strings.TrimRight(cmp.Or(options.APIURL, "https://api.github.com"), "/") + "/")
	if err != nil || root.Host == "" || root.Scheme != "https" && root.Scheme != "http" {
		return nil, fmt.Errorf("%q is not the URL of an API; set GITHUB_API_URL to one like https://HOST/api/v3", options.APIURL)
	}
	if strings.ContainsFunc(options.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the token holds white space or other stray characters; put the token alone in GITHUB_TOKEN")
	}
	authenticated := options.Transport
	if authenticated == nil && options.Token != "" {
		authenticated = &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: options.Token})}
	}
	t := &transport{
		root: root, authenticated: authenticated, hasToken: options.Transport == nil && options.Token != "",
		backoff: 250 * time.Millisecond, limit: limitGate{maxWait: options.MaxWait, onWait: options.OnWait},
	}
	api := github.NewClient(&http.Client{Transport: t})
	api.BaseURL, api.UserAgent = root, "reviewbot"
	return &Client{api: api, transport: t, cache: newDiskCache(options.CacheDir), login: options.Login}, nil
}

// Call is a use of the REST API that this package has no method for.
type Call struct {
	Run func(*github.Client) error
}

// Do makes a call with this client's credentials, limits and errors.
func (c *Client) Do(call Call) error { return plain(call.Run(c.api)) }

// allPages gathers a list.
func allPages[T any](list func(github.ListOptions) ([]T, *github.Response, error)) ([]T, error) {
	var all []T
	for page := 1; ; {
		items, response, err := list(github.ListOptions{Page: page, PerPage: 100})
		if err != nil {
			return nil, plain(err)
		}
		all = append(all, items...)
		if response.NextPage <= page {
			return all, nil
		}
		page = response.NextPage
	}
}
