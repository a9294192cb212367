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
	pull, err := client.Read(ctx, request.Ref)
	if err != nil {
		return Result{}, err
	}
	if pull.HeadSHA != request.Head {
		return Result{}, publish.ErrHeadMoved
	}
	settings, err := review.Settings(pull.Change)
	mistake, invalid := errors.AsType[*config.Error](err)
	if err != nil && !invalid {
		return Result{}, err
	}
	r, err := review.Run(ctx, pull.Change, settings, nil)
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
	_, err = publish.Post(ctx, client.Discussion(request.Ref),
		publish.Input{Report: r, Change: pull.Change, Head: pull.HeadSHA, Caps: settings.Caps},
		publish.Options{InlineOnly: true, Pace: request.Pace})
	return result, err
}

func newResult(r *report.Report, settings *config.Config) Result {
	result := Result{
		Title: strings.TrimSuffix(render.Tally(r), "."), Text: render.Markdown(r, githubapp.MaxCheckText),
		Fails: r.Worst() >= settings.FailOn, Findings: map[string]int{},
	}
	for _, f := range r.Findings {
		result.Findings[f.Rule]++
	}
	return result
}
