package isolate

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"reviewbot/ghclient"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/publish"
	"reviewbot/internal/render"
	"reviewbot/internal/report"
	"reviewbot/internal/review"
)

// reviewAndPost does what `reviewbot review --post` does.
func reviewAndPost(ctx context.Context, request Request, transport http.RoundTripper) (Result, error) {
	client, err := ghclient.New(ghclient.Options{APIURL: request.APIURL, Transport: transport, Login: request.Login, CacheDir: request.CacheDir})
	if err != nil {
		return Result{}, err
	}
	// Only reading and reviewing are timed, so that what was found can still be posted.
	timed, cancel := context.WithTimeoutCause(ctx, request.Timeout, request.tooSlow())
	defer cancel()
	pull, settings, err := open(timed, client, request)
	mistake, invalid := errors.AsType[*config.Error](err)
	switch {
	case err != nil && timed.Err() != nil:
		return Result{}, &Crash{Reason: string(request.tooSlow())}
	case err != nil && !invalid:
		return Result{}, err
	}
	var r *report.Report
	if request.WithoutTests != "" {
		r, err = review.RunWithoutTests(timed, pull.Change, settings, request.WithoutTests)
	} else {
		r, err = review.Tools{Solver: request.Solver}.Run(timed, pull.Change, settings, nil)
	}
	if err != nil {
		return Result{}, err
	}

	result := newResult(r, settings)
	if invalid {
		result.Title = "Invalid settings; with the defaults: " + result.Title
		result.Notes = append(result.Notes, finding.Textf("The settings on the target branch are invalid, so the defaults were used: %s.", mistake))
		// The file may have been meant to say on-request, or to turn a rule off.
		if !request.Requested {
			result.Notes = append(result.Notes, "Until they are mended, comments are posted only on request.")
			return result, nil
		}
	}
	if request.Throttled {
		result.Title = "Comments not posted: " + result.Title
		result.Notes = append(result.Notes, "GitHub's secondary rate limit kept coming back, so no comments were posted. To try again, re-run this check.")
		return result, nil
	}
	_, err = publish.Post(ctx, client.Discussion(request.Ref),
		publish.Input{Report: r, Change: pull.Change, Head: pull.HeadSHA, Caps: settings.Caps},
		publish.Options{InlineOnly: true, Pace: request.Pace})
	return result, err
}

// open returns the settings even if they are invalid, with a *config.Error.
func open(ctx context.Context, client *ghclient.Client, request Request) (*ghclient.PullRequest, *config.Config, error) {
	pull, err := client.Read(ctx, request.Ref)
	if err != nil {
		return nil, nil, err
	}
	if pull.HeadSHA != request.Head {
		return nil, nil, publish.ErrHeadMoved
	}
	settings, err := review.Settings(pull.Change)
	return pull, settings, err
}

func newResult(r *report.Report, settings *config.Config) Result {
	result := Result{
		Title: strings.TrimSuffix(render.Tally(r), "."), Text: render.Markdown(r, githubapp.MaxCheckText),
		Fails: r.Worst() >= settings.FailOn, Findings: map[string]int{},
	}
	if faults := r.Faults(); len(faults) > 0 {
		result.Title, result.Fails = "Incomplete: "+result.Title, settings.FailOn != finding.Never
		result.Notes = append(result.Notes, finding.Textf("The review is incomplete: %s: %s. To try again, re-run this check.", faults[0].Path, faults[0].Reason))
	}
	for _, f := range r.Findings {
		result.Findings[f.Rule]++
	}
	return result
}
