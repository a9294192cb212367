package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

type permission struct{ Key, Name, Level, Purpose string }

// permissions are the least that the App needs.
var permissions = []permission{
	{"pull_requests", "Pull requests", "write", "Post review comments"},
	{"checks", "Checks", "write", "Report in a check run"},
	{"contents", "Contents", "read", "Read the changed files and the settings"},
	{"issues", "Issues", "read", "Hear /reviewbot comments"},
	{"metadata", "Metadata", "read", "Tell who has write access"},
}

var events = []string{"pull_request", "issue_comment", "check_run", "check_suite"}

// form is what the browser posts to GitHub, and what the page says of it.
type form struct {
	Action, Manifest string
	Owner, Webhook   string
	Permissions      []permission
}

func newForm(options Options, redirect, state string) (*form, error) {
	webhook, err := url.Parse(options.URL)
	if err != nil || webhook.Host == "" || webhook.Scheme != "https" && webhook.Scheme != "http" {
		return nil, errors.New("--url must be the address at which GitHub will reach the server, such as https://reviewbot.example.org")
	}
	if !strings.HasSuffix(webhook.Path, "/webhook") {
		webhook = webhook.JoinPath("webhook")
	}
	site, err := siteOf(options.APIURL)
	if err != nil {
		return nil, err
	}
	if options.Org != "" {
		site += "/organizations/" + url.PathEscape(options.Org)
	}
	levels := map[string]string{}
	for _, p := range permissions {
		levels[p.Key] = p.Level
	}
	manifest, err := json.Marshal(map[string]any{
		"name":                options.Name,
		"description":         "Reviews LLVM pull requests for what green CI hides.",
		"url":                 webhook.Scheme + "://" + webhook.Host,
		"hook_attributes":     map[string]any{"url": webhook.String()},
		"redirect_url":        redirect,
		"public":              false,
		"default_permissions": levels,
		"default_events":      events,
	})
	return &form{
		Action: site + "/settings/apps/new?state=" + state, Manifest: string(manifest),
		Owner: cmp.Or(options.Org, "your own account"), Webhook: webhook.String(), Permissions: permissions,
	}, err
}

// siteOf returns the address of the web site that goes with an API.
func siteOf(apiURL string) (string, error) {
	api, err := url.Parse(strings.TrimRight(cmp.Or(apiURL, "https://api.github.com"), "/"))
	if err != nil || api.Host == "" {
		return "", fmt.Errorf("GITHUB_API_URL is %q; set it to a URL like https://HOST/api/v3", apiURL)
	}
	if api.Path == "" {
		api.Host = strings.TrimPrefix(api.Host, "api.")
	}
	return strings.TrimSuffix(api.String(), "/api/v3"), nil
}
