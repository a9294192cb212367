package fake

import (
	"fmt"
	"net/http"
	"slices"
)

const maxCheckText = 65535

// CheckRun is a check run as the server keeps it.
type CheckRun struct {
	ID         int64  `json:"-"`
	Name       string `json:"name"`
	HeadSHA    string `json:"head_sha"`
	ExternalID string `json:"external_id"`
	Status     string `json:"status"`
	Conclusion string `json:"conclusion"`
	Output     struct{ Title, Summary, Text string }

	repo *repo
}

type checkRuns struct{ all []*CheckRun }

func init() {
	route("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", withCheckRuns((*checkRuns).list))
	route("POST /repos/{owner}/{repo}/check-runs", withCheckRuns((*checkRuns).create))
	route("PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}", withCheckRuns((*checkRuns).update))
}

func withCheckRuns(h func(*checkRuns, *repo, *request) reply) handler {
	return func(s *Server, r *request) reply {
		if r.user.login != AppLogin {
			return notAccessible()
		}
		return inRepo(func(repo *repo, r *request) reply { return h(stateOf[checkRuns](s), repo, r) })(s, r)
	}
}

// CheckRuns returns the runs that name the pull request, on any commit, oldest first.
func (p *Pull) CheckRuns() []CheckRun {
	defer p.lock()()
	return copies(filter(stateOf[checkRuns](p.server).all, func(run *CheckRun) bool {
		return run.repo == p.repo && run.ExternalID == fmt.Sprint(p.Number)
	}))
}

func (c *checkRuns) list(repo *repo, r *request) reply {
	name := r.URL.Query().Get("check_name")
	runs := filter(c.all, func(run *CheckRun) bool {
		return run.repo == repo && run.HeadSHA == r.PathValue("ref") && (name == "" || run.Name == name)
	})
	slices.Reverse(runs)
	if r.URL.Query().Get("filter") != "all" {
		runs = runs[:min(len(runs), 1)]
	}
	answer := paged(r, runs, (*CheckRun).view)
	answer.body = object{"total_count": len(runs), "check_runs": answer.body}
	return answer
}

func (c *checkRuns) create(repo *repo, r *request) reply {
	run := &CheckRun{ID: int64(len(c.all) + 1), Status: "queued", repo: repo}
	answer := run.change(r)
	if answer.status == http.StatusOK {
		c.all, answer.status = append(c.all, run), http.StatusCreated
	}
	return answer
}

func (c *checkRuns) update(repo *repo, r *request) reply {
	run := find(c.all, func(run *CheckRun) bool { return run.repo == repo && fmt.Sprint(run.ID) == r.PathValue("check_run_id") })
	if run == nil {
		return notFound()
	}
	return run.change(r)
}

func (run *CheckRun) change(r *request) reply {
	next := *run
	err := r.decode(&next)
	switch output := next.Output; {
	case err != nil:
		return unprocessable(err.Error())
	case run.repo.commits[next.HeadSHA] == nil:
		return unprocessable("No commit found for SHA: " + next.HeadSHA)
	case (next.Status == "completed") != (next.Conclusion != ""):
		return unprocessable("A completed run, and only that, has a conclusion")
	case max(len(output.Summary), len(output.Text)) > maxCheckText:
		return unprocessable("Only 65535 characters are allowed")
	}
	*run = next
	answer := success(run.view())
	answer.header = http.Header{"X-Ratelimit-Remaining": {"4321"}}
	return answer
}

// view lists no pull request, as for a fork's.
func (run *CheckRun) view() object {
	return object{
		"id": run.ID, "name": run.Name, "head_sha": run.HeadSHA, "external_id": run.ExternalID,
		"status": run.Status, "conclusion": orNull(run.Conclusion), "pull_requests": []object{},
		"output": object{"title": run.Output.Title, "summary": run.Output.Summary, "text": orNull(run.Output.Text)},
	}
}
