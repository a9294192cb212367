package app

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"reviewbot/internal/config"
	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

// scenario is a test that has a repository and an installation to itself.
type scenario struct {
	*testing.T
	*running
	repo string
}

var scenarios = map[string]func(scenario){
	"a finding gets a comment and a check run":     reviewsOnOpening,
	"a clean pull request gets only a check run":   silentWhenClean,
	"summary findings make no review":              silentOnSummaryFindings,
	"a huge report is cut to fit":                  cutsHugeReport,
	"duplicates and stale deliveries do nothing":   ignoresDuplicates,
	"a resolved finding is not raised again":       respectsResolution,
	"drafts wait until ready":                      skipsDrafts,
	"reverts and bad rebases wait for a request":   skipsRevertsAndRebases,
	"on request, only those entitled can ask":      reviewsOnRequest,
	"both re-run buttons work on a fork":           reruns,
	"settings come from the target branch":         readsTargetSettings,
	"invalid settings are reported":                reportsInvalidSettings,
	"a push supersedes a running review":           supersedes,
	"closing stops a running review":               stopsOnClose,
	"a 502 after success duplicates nothing":       survives502AfterSuccess,
	"what is stored late is not written twice":     survivesLateWrites,
	"a push does not hurry past a late review":     awaitsLateReviewWhenSuperseded,
	"endless throttling stops the comments":        stopsWhenThrottled,
	"either spelling of the settings' name counts": readsYML,
	"an outage is not held against the job":        survivesOutage,
	"a rate limit snoozes the job":                 snoozesOnRateLimit,
	"a revoked token is replaced":                  replacesToken,
	"a crashing review is given up":                givesUpOnCrash,
	"refused comments stay in the check run":       givesUpOnRefusal,
	"an operator's cancel completes the check":     completesOnCancel,
	"a failed delivery is fetched":                 catchesUp,
}

func TestApp(t *testing.T) {
	t.Parallel()
	testenv.Databases(t, func(t *testing.T, database string) {
		server := startInProcess(t, database)
		tests := map[string]func(*testing.T){}
		for name, test := range scenarios {
			repo := fmt.Sprintf("owner%d/llvm-project", len(tests))
			tests[name] = func(t *testing.T) { test(scenario{t, server, repo}) }
		}
		testenv.Together(t, tests)
		checkListeners(t, server)
		for _, secret := range []string{fake.WebhookSecret, "ghs_", "eyJ", "PRIVATE KEY", "test-database-password"} {
			if strings.Contains(server.log.String(), secret) {
				t.Errorf("the log holds %q", secret)
			}
		}
	})
}

// open adds a pull request with some findings, and the target branch's settings.
func (s scenario) open(findings int, settings string) *fake.Pull {
	spec := fake.Spec{Repo: s.repo, Head: faulty(findings)}
	if settings != "" {
		spec.Target = fake.Tree{config.RepositoryFiles[0]: settings}
	}
	return s.github.Open(spec)
}

func reviewsOnOpening(s scenario) {
	pull := s.open(1, "")
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 1, "1 warning in 1 file")
	run := pull.CheckRuns()[0]
	if run.Conclusion != "neutral" || run.HeadSHA != pull.HeadSHA() || !containsAll(run.Output.Text, "dyn-cast-deref", "Operands.cpp") ||
		!strings.Contains(run.Output.Summary, "reviewbot review 1 --repo "+s.repo) {
		s.Errorf("the check run is %+v", run)
	}
}

func silentWhenClean(s scenario) {
	pull := s.open(0, "fail-on: nit")
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 0, "No findings")
	if len(pull.Reviews()) > 0 || pull.CheckRuns()[0].Conclusion != "neutral" {
		s.Errorf("reviews %v, check runs %v", pull.Reviews(), pull.CheckRuns())
	}
}

func silentOnSummaryFindings(s scenario) {
	pull := s.open(1, "rules: {dyn-cast-deref: summary}")
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 0, "1 warning")
	if len(pull.Reviews()) > 0 {
		s.Errorf("reviews: %v", pull.Reviews())
	}
}

func cutsHugeReport(s scenario) {
	pull := s.open(600, "")
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 10, "600 warnings")
	if text := pull.CheckRuns()[0].Output.Text; len(text) < 40_000 || !strings.Contains(text, "more finding") {
		s.Errorf("the text has %d bytes and ends with %s", len(text), text[max(len(text)-300, 0):])
	}
}

func ignoresDuplicates(s scenario) {
	pull := s.open(1, "")
	opened := pull.Event("opened")
	pull.Push(faulty(2))
	pushed := pull.Event("synchronize")
	deliveries := []fake.Delivery{pushed, pushed, opened, pull.Event("synchronize"), pushed}
	for _, d := range deliveries {
		s.send(s, d)
	}
	for _, d := range deliveries {
		s.finish(s, d)
	}
	expect(s, pull, 2, "2 warnings")
}

func respectsResolution(s scenario) {
	pull := s.open(1, "")
	s.handle(s, pull.Event("opened"))
	pull.EditComment(pull.Comments()[0].ID, func(c *fake.Comment) { c.Resolved = true })
	pull.ForcePush(nil, faulty(2))
	s.handle(s, pull.Event("synchronize"))
	expect(s, pull, 2, "1 warning", "2 warnings")
}

func skipsDrafts(s scenario) {
	pull := s.open(1, "")
	pull.Edit(func(d *fake.Details) { d.Draft = true })
	s.handle(s, pull.Event("opened"))
	s.handle(s, pull.Event("synchronize"))
	expect(s, pull, 0, "Not reviewed: a draft")
	pull.Edit(func(d *fake.Details) { d.Draft = false })
	s.handle(s, pull.Event("ready_for_review"))
	expect(s, pull, 1, "a draft", "1 warning")
}

func skipsRevertsAndRebases(s scenario) {
	revert, rebased := s.open(1, ""), s.open(1, "")
	revert.Edit(func(d *fake.Details) { d.Title = `Revert "[IR] Add operands"` })
	var commits []fake.Commit
	for i := range 87 {
		commits = append(commits, fake.Commit{Email: fmt.Sprint(i, "@example.org"), Message: "Other work"})
	}
	rebased.SetCommits(commits)
	s.handle(s, revert.Event("opened"))
	s.handle(s, rebased.Event("synchronize"))
	expect(s, revert, 0, "Not reviewed: a revert")
	expect(s, rebased, 0, "bad rebase")
	s.handle(s, revert.CommentEvent("contributor", "/reviewbot"))
	expect(s, revert, 1, "a revert", "1 warning")
}

func reviewsOnRequest(s scenario) {
	s.github.Grant("maintainer", "write")
	pull := s.open(1, "trigger: on-request\ntrigger-label: Please review")
	for _, d := range []fake.Delivery{
		pull.Event("opened"), pull.CommentEvent("passer-by", "/reviewbot"),
		pull.LabelEvent("maintainer", "reviewbot"), pull.LabelEvent("passer-by", "Please review"),
	} {
		s.handle(s, d)
	}
	expect(s, pull, 0)
	for _, d := range []fake.Delivery{pull.CommentEvent("maintainer", "/reviewbot"), pull.LabelEvent("maintainer", "please review")} {
		s.handle(s, d)
	}
	expect(s, pull, 1, "1 warning", "1 warning")
}

func reruns(s scenario) {
	pull := s.open(1, "trigger: on-request")
	s.handle(s, pull.CommentEvent("contributor", "/reviewbot"))
	s.handle(s, pull.RerunEvent("check_run", pull.CheckRuns()[0]))
	suite := s.send(s, pull.RerunEvent("check_suite", pull.CheckRuns()[0]))
	s.log.await(s, `"finished a job"`, suite.GUID, pull.String())
	expect(s, pull, 1, "1 warning", "1 warning", "1 warning")
}

func readsTargetSettings(s scenario) {
	pull := s.open(1, "fail-on: warning")
	head := faulty(1)
	head[config.RepositoryFiles[0]] = "trigger: on-request\nrules: {dyn-cast-deref: off}\n"
	pull.Push(head)
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 1, "1 warning")
	if got := pull.CheckRuns()[0].Conclusion; got != "failure" {
		s.Errorf("the conclusion is %s", got)
	}
}

func reportsInvalidSettings(s scenario) {
	pull := s.open(1, "\ntriger: on-request")
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 0, "Invalid settings")
	if summary := pull.CheckRuns()[0].Output.Summary; !containsAll(summary, ".github/reviewbot.yaml:2", `did you mean "trigger"`) {
		s.Errorf("the summary is %s", summary)
	}
}

// The request outlives the commit that it was made on, though no push is reviewed unasked.
func supersedes(s scenario) {
	pull := s.open(3, "trigger: on-request")
	request := pull.CommentEvent("contributor", "/reviewbot")
	holdOnce(s, s.github, "GET "+endpoint(pull, "reviews"), func() { s.send(s, request) })
	pull.Push(faulty(1))
	s.send(s, pull.Event("synchronize"))
	s.finish(s, request)
	expect(s, pull, 1, "superseded by a newer push", "1 warning")
}

func stopsOnClose(s scenario) {
	pull := s.open(1, "")
	opened := pull.Event("opened")
	release := holdOnce(s, s.github, "GET "+endpoint(pull, "reviews"), func() { s.send(s, opened) })
	pull.Edit(func(d *fake.Details) { d.Closed = true })
	release()
	s.finish(s, opened)
	expect(s, pull, 0, "the pull request was closed")
}

func survives502AfterSuccess(s scenario) {
	pull := s.open(2, "")
	fault := fake.StatusAfterSuccess(http.StatusBadGateway)
	s.github.Fail(1, http.MethodPost, s.repo+"/check-runs", fault)
	s.github.Fail(1, http.MethodPost, endpoint(pull, "reviews"), fault)
	s.github.Fail(1, http.MethodPatch, s.repo+"/check-runs", fault)
	s.handle(s, pull.CommentEvent("contributor", "/reviewbot"))
	expect(s, pull, 2, "2 warnings")
}

func survivesLateWrites(s scenario) {
	pull := s.open(2, "")
	late := fake.StatusBeforeSuccess(http.StatusBadGateway, lateBy)
	s.github.Fail(1, http.MethodPost, s.repo+"/check-runs", late)
	s.github.Fail(1, http.MethodPost, endpoint(pull, "reviews"), late)
	s.handle(s, pull.Event("opened"))
	time.Sleep(lateBy)
	expect(s, pull, 2, "2 warnings")
	if reviews := pull.Reviews(); len(reviews) != 1 {
		s.Errorf("reviews: %v", reviews)
	}
}

func awaitsLateReviewWhenSuperseded(s scenario) {
	pull := s.open(1, "")
	var push sync.Once
	s.github.Intercept(func(r fake.Request) (fault fake.Fault) {
		if r.Method == http.MethodPost && r.Path == endpoint(pull, "reviews") {
			push.Do(func() {
				pull.Push(faulty(2))
				fault = fake.StatusBeforeSuccess(http.StatusBadGateway, lateBy)
			})
		}
		return fault
	})
	s.handle(s, pull.CommentEvent("contributor", "/reviewbot"))
	time.Sleep(lateBy)
	if got := pull.Comments(); len(got) != 2 {
		s.Errorf("comments: %v", got)
	}
}

func stopsWhenThrottled(s scenario) {
	pull := s.open(1, "")
	s.github.Fail(100, http.MethodPost, endpoint(pull, "reviews"), fake.SecondaryLimitEnded())
	opened := pull.Event("opened")
	s.handle(s, opened)
	expect(s, pull, 0, "Comments not posted: 1 warning")
	s.log.await(s, "waiting for GitHub's rate limit", opened.GUID, `"wait":"3s"`)
}

func readsYML(s scenario) {
	pull := s.github.Open(fake.Spec{Repo: s.repo, Head: faulty(1), Target: fake.Tree{".github/reviewbot.yml": "trigger: on-request"}})
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 0)
}

func survivesOutage(s scenario) {
	pull := s.github.Open(fake.Spec{Repo: s.repo, Base: faulty(0), Head: faulty(1)})
	// Each attempt reads three times: this fails as many attempts as a crash is allowed.
	s.github.Fail(9, http.MethodGet, s.repo+"/git/blobs/", fake.Status(http.StatusServiceUnavailable))
	s.handle(s, pull.Event("opened"))
	expect(s, pull, 1, "1 warning")
}

func snoozesOnRateLimit(s scenario) {
	pull := s.open(1, "")
	s.github.Fail(1, http.MethodGet, s.repo+"/contents/", fake.PrimaryLimit(time.Now()))
	s.github.Fail(4, http.MethodPost, endpoint(pull, "reviews"), fake.SecondaryLimitEnded())
	opened := pull.Event("opened")
	s.handle(s, opened)
	s.log.await(s, "waiting for GitHub's rate limit", opened.GUID)
	expect(s, pull, 1, "1 warning")
}

func replacesToken(s scenario) {
	pull := s.open(0, "")
	s.handle(s, pull.Event("opened"))
	pull.RevokeTokens()
	pull.Push(faulty(1))
	s.handle(s, pull.Event("synchronize"))
	expect(s, pull, 1, "No findings", "1 warning")
}

func givesUpOnCrash(s scenario) {
	s.repo = "poison/llvm-project"
	pull := s.open(1, "")
	opened := s.send(s, pull.Event("opened"))
	s.log.await(s, "gave up on a job", opened.GUID)
	s.handle(s, pull.Event("reopened"))
	expect(s, pull, 0, "Not reviewed: gave up")
	if summary := pull.CheckRuns()[0].Output.Summary; !strings.Contains(summary, "3 tries: the review crashed (signal: segmentation fault") {
		s.Errorf("the summary is %s", summary)
	}
	if crashes := strings.Count(s.log.String(), `"a review crashed"`); crashes != 3 {
		s.Errorf("%d reviews crashed, want 3", crashes)
	}
}

func givesUpOnRefusal(s scenario) {
	pull := s.open(1, "")
	s.github.Fail(3, http.MethodPost, endpoint(pull, "reviews"), fake.Status(http.StatusForbidden))
	opened := s.send(s, pull.Event("opened"))
	s.log.await(s, "gave up on a job", opened.GUID)
	expect(s, pull, 0, "Comments not posted: 1 warning")
	// A redelivery runs failed work again, once the job's end is stored.
	testenv.Eventually(s, "the redelivery to be queued", func() bool {
		_, answer := do(s, opened.Request(s.public+"/webhook"))
		return answer == "queued\n"
	})
	s.finish(s, opened)
	expect(s, pull, 1, "Comments not posted", "1 warning")
}

func completesOnCancel(s scenario) {
	pull := s.open(1, "")
	opened := pull.Event("opened")
	holdOnce(s, s.github, endpoint(pull, "files"), func() { s.send(s, opened) })
	var started struct{ Job int64 }
	must(s, json.Unmarshal([]byte(s.log.await(s, "reviewing", opened.GUID)), &started))
	cancel, err := http.NewRequest(http.MethodPost, s.admin+"/api/jobs/cancel", strings.NewReader(fmt.Sprintf(`{"ids":["%d"]}`, started.Job)))
	must(s, err)
	if status, answer := do(s, cancel); status != http.StatusOK {
		s.Fatalf("cancelling: %d %s", status, answer)
	}
	s.log.await(s, "gave up on a job", opened.GUID)
	expect(s, pull, 0, "gave up")
}

func catchesUp(s scenario) {
	pull := s.open(1, "")
	opened := pull.Event("opened")
	s.github.RecordDelivery(opened, http.StatusBadGateway)
	for range 120 { // They push it off the list's first page.
		s.github.RecordDelivery(pull.Event("assigned"), http.StatusBadGateway)
	}
	s.finish(s, opened)
	expect(s, pull, 1, "1 warning")
}

func checkListeners(t *testing.T, server *running) {
	for _, c := range []struct {
		url    string
		status int
		texts  []string
	}{
		{server.public + "/healthz", http.StatusOK, []string{"ok"}},
		{server.public + "/metrics", http.StatusNotFound, nil},
		{server.public + "/api/jobs", http.StatusNotFound, nil},
		{server.admin + "/jobs", http.StatusOK, []string{"<html"}},
		{server.admin + "/api/jobs?state=completed", http.StatusOK, []string{`"review"`}},
		{server.admin + "/metrics", http.StatusOK, []string{
			"reviewbot_queue_depth{", "reviewbot_review_latency_seconds_count", `reviewbot_findings_total{rule="dyn-cast-deref"}`,
			"reviewbot_rate_limit_remaining{", `reviewbot_deliveries_total{outcome="duplicate"}`,
		}},
	} {
		if status, body := get(t, c.url); status != c.status || !containsAll(body, c.texts...) {
			t.Errorf("GET %s: %d %.300s", c.url, status, body)
		}
	}
	for name, disguise := range map[string]func(*http.Request){
		"another site's form": func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
		"another site's name": func(r *http.Request) { r.Host = "example.org" },
	} {
		pause, err := http.NewRequest(http.MethodPut, server.admin+"/api/queues/default/pause", nil)
		must(t, err)
		disguise(pause)
		if status, _ := do(t, pause); status != http.StatusForbidden {
			t.Errorf("%s: %d", name, status)
		}
	}
}
