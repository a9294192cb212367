package worker

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/github/app/githubapp"
)

// mark is a hidden line in a check run's summary, by which later jobs know what
// it answered. GitHub thus holds that record, and it outlives the job database.
type mark string

func newMark(kind, value string) mark {
	return mark(fmt.Sprintf("<!-- reviewbot %s %.8x -->", kind, sha256.Sum256([]byte(value))))
}

func (m mark) isIn(run githubapp.CheckRun) bool {
	return strings.Contains("\n"+run.Summary, "\n"+string(m))
}

// verdictMark is on a run that another try against the same target branch would not change.
func (a *attempt) verdictMark() mark { return newMark("verdict", a.pull.GetBase().GetRef()) }

func (a *attempt) deliveryMark() mark { return newMark("delivery", a.job.Delivery) }

func skipMark(reason *skipReason) mark { return newMark("skip", reason.what) }

const (
	neutral = "neutral"
	failure = "failure"

	notReviewed = "Not reviewed: "
)

func summary(paragraphs []finding.Text, marks ...mark) string {
	var out strings.Builder
	for _, paragraph := range paragraphs {
		fmt.Fprintf(&out, "%s\n\n", paragraph)
	}
	for _, m := range marks {
		fmt.Fprintf(&out, "%s\n", m)
	}
	return out.String()
}

func (a *attempt) startedRun() githubapp.CheckRun {
	return githubapp.CheckRun{Title: "Reviewing", Summary: summary([]finding.Text{"The review is under way."}, a.deliveryMark())}
}

func (a *attempt) reviewedRun() githubapp.CheckRun {
	run := githubapp.CheckRun{
		Conclusion: neutral, Title: a.result.Title, Text: a.result.Text,
		Summary: summary(append(a.result.Notes, a.reproduction()), a.verdictMark(), a.deliveryMark()),
	}
	if a.result.Fails {
		run.Conclusion = failure
	}
	return run
}

func (a *attempt) reproduction() finding.Text {
	command := fmt.Sprintf("reviewbot review %d --repo %s", a.job.Number, a.job.Repository)
	if a.Request.APIURL != "" {
		command = fmt.Sprintf("GITHUB_API_URL=%s %s", a.Request.APIURL, command)
	}
	return finding.Text("To run this review on your machine:\n\n```sh\n" + command + "\n```")
}

func skippedRun(reason *skipReason) githubapp.CheckRun {
	return githubapp.CheckRun{
		Conclusion: neutral, Title: notReviewed + reason.what,
		Summary: summary([]finding.Text{reason.why, "For a review all the same, comment `/reviewbot`."}, skipMark(reason)),
	}
}

func stoppedRun(reason string) githubapp.CheckRun {
	return githubapp.CheckRun{Conclusion: neutral, Title: notReviewed + reason, Summary: "The review stopped before its end."}
}

// givenUpRun keeps the report if only its posting failed. A final one keeps duplicate deliveries from trying again.
func (a *attempt) givenUpRun(explanation finding.Text, final bool) githubapp.CheckRun {
	paragraphs := []finding.Text{explanation, "To try again, re-run this check or comment `/reviewbot`.", a.reproduction()}
	run := githubapp.CheckRun{Conclusion: neutral, Title: notReviewed + "gave up", Summary: summary(paragraphs)}
	if final {
		run.Summary = summary(paragraphs, a.verdictMark(), a.deliveryMark())
	}
	// Where findings fail the check, so does a review that never got to look for them.
	fails := a.settings != nil && a.settings.FailOn != finding.Never
	if a.result.Text != "" {
		run.Title, run.Text, fails = "Comments not posted: "+a.result.Title, a.result.Text, a.result.Fails
	}
	if fails {
		run.Conclusion = failure
	}
	return run
}
