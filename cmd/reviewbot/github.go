package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
	"reviewbot/internal/github/publish"
)

// maxRateLimitWait covers the minute that a secondary limit usually lasts.
const maxRateLimitWait = 90 * time.Second

// newGitHubClient reads its settings from the environment. To post, it needs a token.
func newGitHubClient(ctx context.Context, stderr io.Writer, toPost bool) (*ghclient.Client, error) {
	options := ghclient.Options{
		APIURL:  os.Getenv("GITHUB_API_URL"),
		Token:   findToken(ctx),
		MaxWait: maxRateLimitWait,
		OnWait: func(wait time.Duration) {
			say(stderr, fmt.Sprintf("waiting %s for GitHub's rate limit", wait.Round(time.Second)))
		},
	}
	if toPost && options.Token == "" {
		return nil, errors.New("--post needs a token; set GITHUB_TOKEN or run `gh auth login`")
	}
	options.CacheDir = cacheDir()
	return ghclient.New(options)
}

// cacheDir is empty for a user who has none.
func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "reviewbot")
}

func findToken(ctx context.Context) string {
	if token := cmp.Or(strings.TrimSpace(os.Getenv("GITHUB_TOKEN")), strings.TrimSpace(os.Getenv("GH_TOKEN"))); token != "" {
		return token
	}
	// A locked keyring can keep gh waiting.
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	// Naming the host keeps one host's token from being sent to another.
	api := cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com")
	output, err := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname", strings.TrimPrefix(hostOf(api), "api.")).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

// checkHost refuses another site's URL, which would be taken for its namesake on github.com.
func checkHost(target, apiURL string) error {
	host := strings.TrimPrefix(hostOf(target), "www.")
	if apiURL != "" || host == "github.com" || !strings.Contains(target, "/pull/") {
		return nil
	}
	return fmt.Errorf("%s is not github.com; set GITHUB_API_URL to its API, such as https://%[1]s/api/v3", host)
}

// hostOf takes a URL with or without its scheme.
func hostOf(address string) string {
	host, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(address)), "https://"), "http://"), "/")
	return host
}

// posting is what --post did on one pull request.
type posting struct {
	ref ghclient.Ref
	publish.Result
}

// print gives a draft's body too, as submitting the draft in a browser may replace it.
func (p posting) print(w io.Writer) {
	say(w, fmt.Sprintf("%s: %s", p.ref, p.describe()))
	if p.DraftBody != "" {
		say(w, "if the box for the review's comment is empty when you submit it, paste this:")
		fmt.Fprintf(w, "\n%s\n", finding.Printable(strings.TrimSpace(p.DraftBody)))
	}
}

// describe says it in one line.
func (p posting) describe() string {
	var parts []string
	add := func(n int, format string, noun finding.Text) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf(format, finding.Count(n, noun)))
		}
	}
	if p.URL == "" {
		parts = append(parts, "no review posted")
		if p.Discarded {
			parts = append(parts, "deleted the outdated draft")
		}
	} else {
		what := "posted a review"
		if p.DraftBody != "" {
			what = "a draft review waits for you to submit it"
		}
		parts = append(parts, fmt.Sprintf("%s (%d inline, %d in its body) at %s", what, p.Inline, p.Folded, p.URL))
	}
	add(p.Earlier, "%s posted earlier", "finding")
	add(p.Fixed, "%s marked as fixed", "comment")
	add(p.Restored, "%s no longer marked as fixed", "comment")
	add(p.Duplicates, "%s deleted", "duplicate comment")
	return strings.Join(parts, "; ")
}
