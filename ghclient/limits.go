package ghclient

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"time"

	"reviewbot/internal/github/pace"
)

// RateLimitError says that GitHub takes no more calls for now.
type RateLimitError struct {
	// Resume is when to try again.
	Resume time.Time
	// Secondary marks a limit on bursts, as opposed to the hour's quota.
	Secondary bool

	anonymous bool
}

func (e *RateLimitError) Error() string {
	when := fmt.Sprintf("%s, in %s", e.Resume.Format("15:04 MST"), roughly(time.Until(e.Resume)))
	switch {
	case e.anonymous && !e.Secondary:
		return fmt.Sprintf("GitHub's rate limit for anonymous use is used up and resets at %s; for a higher one, %s", when, tokenRemedy)
	case e.Secondary:
		return "GitHub's secondary rate limit was hit; try again at " + when
	}
	return fmt.Sprintf("GitHub's rate limit for this token is used up and resets at %s; try again then", when)
}

func roughly(d time.Duration) string {
	if d < 2*time.Minute {
		return fmt.Sprintf("%.0f s", max(d, 0).Seconds())
	}
	return fmt.Sprintf("%.0f min", d.Minutes())
}

var namesALimit = regexp.MustCompile(`(?i)rate limit|\babuse\b|submitted too quickly`)

// rateLimit returns the limit that a failed reply reports, or nil. Neither the
// status nor the headers alone tell: a limit can come as 403, 422 or 429.
func rateLimit(response *http.Response, body []byte, anonymous bool) *RateLimitError {
	status, header := response.StatusCode, response.Header
	seconds, notTold := strconv.Atoi(header.Get("Retry-After"))
	exhausted := header.Get("X-Ratelimit-Remaining") == "0"
	limited := status == http.StatusTooManyRequests ||
		status == http.StatusForbidden && (exhausted || notTold == nil) ||
		(status == http.StatusForbidden || status == http.StatusUnprocessableEntity) && namesALimit.MatchString(explanation(body))
	if !limited {
		return nil
	}
	wait := time.Minute
	if notTold == nil {
		wait = time.Duration(seconds) * time.Second
	} else if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); exhausted && err == nil {
		// The second covers the rounding, and a reset that our clock has already passed.
		wait = max(time.Until(time.Unix(reset, 0)), 0) + time.Second
	}
	return &RateLimitError{Resume: time.Now().Add(wait), Secondary: !exhausted, anonymous: anonymous}
}

// limitGate holds every call back once one has met a limit: GitHub bans callers that go on.
type limitGate struct {
	maxWait time.Duration
	onWait  func(time.Duration)

	mu        sync.Mutex
	limit     *RateLimitError
	announced time.Time
	// waits counts the limits waited out since the endpoint that met them last worked.
	waits    int
	endpoint string
}

// close returns the limit in force. A secondary one lasts twice as long each
// time that it comes back, as GitHub asks, and so soon outlasts maxWait.
func (g *limitGate) close(limit *RateLimitError, endpoint string) *RateLimitError {
	g.mu.Lock()
	defer g.mu.Unlock()
	// A call that was already under way when the wait began adds nothing to it.
	if limit.Secondary && time.Now().After(g.announced) {
		limit.Resume = time.Now().Add(time.Until(limit.Resume) << g.waits)
	}
	if g.limit == nil || limit.Resume.After(g.limit.Resume) {
		g.limit, g.endpoint = limit, endpoint
	}
	return g.limit
}

func (g *limitGate) succeeded(endpoint string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if endpoint == g.endpoint && time.Now().After(g.announced) {
		g.waits = 0
	}
}

// pass waits for a short limit to end, and fails on a long one.
func (g *limitGate) pass(ctx context.Context) error {
	wait, err := g.remaining()
	if err != nil {
		return err
	}
	return pace.Sleep(ctx, wait)
}

func (g *limitGate) remaining() (time.Duration, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.limit == nil {
		return 0, nil
	}
	wait := time.Until(g.limit.Resume)
	if wait > g.maxWait {
		return 0, g.limit
	}
	if wait > 0 && time.Now().After(g.announced) {
		g.announced = g.limit.Resume
		g.waits++
		if g.onWait != nil {
			g.onWait(wait)
		}
	}
	return wait, nil
}
