package githubapp

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/google/go-github/v62/github"
)

const checkName = "reviewbot"

// MaxCheckText is GitHub's limit on a check run's summary, and on its text.
const MaxCheckText = 65535

// CheckRun is one of the App's check runs.
type CheckRun struct {
	ID int64
	// Number is the pull request's. It is kept in external_id, as GitHub links no run to a fork's.
	Number int
	// Conclusion is empty until the run is completed.
	Conclusion           string
	Title, Summary, Text string
}

// CheckRuns returns the App's check runs on a commit, oldest first.
func (r *Repository) CheckRuns(ctx context.Context, head string) ([]CheckRun, error) {
	options := &github.ListCheckRunsOptions{
		CheckName: new(checkName), Filter: new("all"), AppID: &r.app.options.ID, ListOptions: github.ListOptions{PerPage: 100},
	}
	var runs []CheckRun
	for {
		page, response, err := call(r.client, func(api *github.Client) (*github.ListCheckRunsResults, *github.Response, error) {
			return api.Checks.ListCheckRunsForRef(ctx, r.owner, r.name, head, options)
		})
		if err != nil {
			return nil, err
		}
		for _, run := range cmp.Or(page, &github.ListCheckRunsResults{}).CheckRuns {
			if number, err := strconv.Atoi(run.GetExternalID()); err == nil && number > 0 {
				runs = append(runs, CheckRun{ID: run.GetID(), Number: number, Conclusion: run.GetConclusion(), Summary: run.GetOutput().GetSummary()})
			}
		}
		if response.NextPage <= options.Page {
			slices.SortFunc(runs, func(a, b CheckRun) int { return cmp.Compare(a.ID, b.ID) })
			return runs, nil
		}
		options.Page = response.NextPage
	}
}

// PutCheckRun creates a run whose ID is zero and updates any other, and returns
// its ID. It sends no annotations: they would repeat the inline comments, and
// as updates append them, an update could not safely be made twice.
func (r *Repository) PutCheckRun(ctx context.Context, head string, run CheckRun) (int64, error) {
	status, conclusion := new("in_progress"), (*string)(nil)
	if run.Conclusion != "" {
		status, conclusion = new("completed"), &run.Conclusion
	}
	output := &github.CheckRunOutput{Title: &run.Title, Summary: &run.Summary}
	if run.Text != "" {
		output.Text = &run.Text
	}
	stored, _, err := call(r.client, func(api *github.Client) (*github.CheckRun, *github.Response, error) {
		if run.ID != 0 {
			return api.Checks.UpdateCheckRun(ctx, r.owner, r.name, run.ID, github.UpdateCheckRunOptions{
				Name: checkName, Status: status, Conclusion: conclusion, Output: output,
			})
		}
		return api.Checks.CreateCheckRun(ctx, r.owner, r.name, github.CreateCheckRunOptions{
			Name: checkName, HeadSHA: head, ExternalID: new(strconv.Itoa(run.Number)),
			Status: status, Conclusion: conclusion, Output: output,
		})
	})
	return stored.GetID(), err
}
