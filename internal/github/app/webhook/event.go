package webhook

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/github/app/queue"
)

// payload is the part of any event that matters here.
type payload struct {
	Action       string `json:"action"`
	Installation struct {
		ID int64 `json:"id"`
	} `json:"installation"`
	Repository struct {
		FullName string `json:"full_name"`
	} `json:"repository"`
	Sender github.User `json:"sender"`

	PullRequest struct {
		Number int                  `json:"number"`
		Draft  bool                 `json:"draft"`
		Head   struct{ SHA string } `json:"head"`
		Base   struct{ Ref string } `json:"base"`
	} `json:"pull_request"`
	Changes struct {
		Base *struct{} `json:"base"`
	} `json:"changes"`
	Label struct{ Name string } `json:"label"`

	Issue struct {
		Number      int       `json:"number"`
		PullRequest *struct{} `json:"pull_request"`
	} `json:"issue"`
	Comment struct{ Body string } `json:"comment"`

	CheckRun   check `json:"check_run"`
	CheckSuite check `json:"check_suite"`
}

type check struct {
	HeadSHA    string `json:"head_sha"`
	ExternalID string `json:"external_id"`
}

// actions lists what can lead to a review. Closing a pull request or making it a
// draft needs no job: its waiting and running jobs see that for themselves.
var actions = map[string][]string{
	"pull_request":  {"opened", "reopened", "ready_for_review", "edited", "synchronize", "labeled"},
	"issue_comment": {"created"},
	"check_run":     {"rerequested"},
	"check_suite":   {"rerequested"},
}

var (
	command     = regexp.MustCompile(`(?im)^ {0,3}/reviewbot(\s|$)`)
	fencedBlock = regexp.MustCompile("(?s)```.*?```")
)

// asksForReview is true of a comment with a line that starts with the command, and is not a quotation or code.
func asksForReview(comment string) bool {
	return command.MatchString(fencedBlock.ReplaceAllString(comment, ""))
}

var repositoryName = regexp.MustCompile(`^[\w-][\w.-]*/[\w.-]+$`)

// parse returns the task that an event asks for, or nil.
func parse(event string, body []byte) (*queue.Task, error) {
	if actions[event] == nil {
		return nil, nil
	}
	var p payload
	if err := json.Unmarshal(body, &p); err != nil {
		return nil, err
	}
	if !slices.Contains(actions[event], p.Action) {
		return nil, nil
	}
	task := p.task(event)
	switch {
	case task == nil:
		return nil, nil
	case !repositoryName.MatchString(p.Repository.FullName):
		return nil, errors.New("it names no repository")
	case task.Number <= 0 && (task.Cause != queue.Rerun || task.Head == ""):
		return nil, errors.New("it names no pull request")
	}
	task.Installation, task.Repository = p.Installation.ID, p.Repository.FullName
	return task, nil
}

func (p *payload) task(event string) *queue.Task {
	byPerson := p.Sender.GetType() != "Bot"
	pull := p.PullRequest
	switch {
	case event == "issue_comment":
		if !byPerson || p.Issue.PullRequest == nil || !asksForReview(p.Comment.Body) {
			return nil
		}
		return &queue.Task{Cause: queue.Commented, Number: p.Issue.Number, Sender: p.Sender.GetLogin()}
	case event == "check_run":
		// The event's own list of pull requests is empty for a fork.
		number, _ := strconv.Atoi(p.CheckRun.ExternalID)
		return &queue.Task{Cause: queue.Rerun, Number: max(number, 0), Head: p.CheckRun.HeadSHA}
	case event == "check_suite":
		return &queue.Task{Cause: queue.Rerun, Head: p.CheckSuite.HeadSHA}
	case p.Action == "labeled":
		if !byPerson {
			return nil
		}
		return &queue.Task{Cause: queue.Labeled, Number: pull.Number, Sender: p.Sender.GetLogin(), Label: p.Label.Name}
	case p.Action == "edited" && p.Changes.Base == nil:
		return nil
	}
	task := &queue.Task{Cause: queue.Opened, Number: pull.Number, Head: pull.Head.SHA, Base: pull.Base.Ref, Draft: pull.Draft}
	if p.Action == "synchronize" {
		task.Cause = queue.Pushed
	}
	return task
}
