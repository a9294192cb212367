package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

func TestPostingThroughFaults(t *testing.T) {
	t.Parallel()
	testenv.Together(t, map[string]func(*testing.T){
		"a 502 that posted is not repeated":            test502AfterSuccess,
		"a review that is stored late is not repeated": testLateReview,
		"two runs at once leave each comment once":     testTwoRunsAtOnce,
		"GraphQL is not needed":                        testGraphQLOutage,
		"a throttled post is waited out":               testThrottledPost,
		"waits for a secondary limit grow, and end":    testGrowingWaits,
	})
}

func test502AfterSuccess(t *testing.T) {
	gh, pull, user := openPull(t, fake.Spec{Head: passWith(ternary, removedZExt)})
	gh.Fail(1, http.MethodPost, "/reviews", fake.StatusAfterSuccess(http.StatusBadGateway))
	user.post(t, "posted a review (2 inline")
	wantPosted(t, pull, 1, 2)
}

func testLateReview(t *testing.T) {
	gh, pull, user := openPull(t, fake.Spec{Head: passWith(ternary)})
	gh.Fail(1, http.MethodPost, "/reviews", fake.StatusBeforeSuccess(http.StatusBadGateway, 5*time.Second))
	user.post(t, "posted a review (1 inline")
	wantPosted(t, pull, 1, 1)
	if writes := gh.Writes(); len(writes) != 1 {
		t.Errorf("wrote %v", writes)
	}
}

func testTwoRunsAtOnce(t *testing.T) {
	gh, pull, user := openPull(t, fake.Spec{Head: passWith("// It is recieved here.", removedZExt)})
	// Neither review is stored until both have been sent.
	gh.Intercept(func(r fake.Request) fake.Fault {
		if r.Method == http.MethodPost && strings.HasSuffix(r.Path, "/reviews") {
			testenv.Eventually(t, "the other run's review", func() bool { return len(gh.Writes()) >= 2 })
		}
		return nil
	})
	var runs sync.WaitGroup
	for range 2 {
		runs.Go(func() { user.post(t, "posted a review") })
	}
	runs.Wait()
	wantPosted(t, pull, 2, 1)
	if first, second := pull.Reviews()[0].Body, pull.Reviews()[1].Body; !strings.Contains(first, "recieved") || strings.Contains(second, "recieved") {
		t.Errorf("the bodies are:\n%s\nand:\n%s", first, second)
	}
	user.post(t, "no review posted; 2 findings posted earlier\n")
}

func testGraphQLOutage(t *testing.T) {
	gh, pull, _ := openPull(t, fake.Spec{Head: passWith(ternary)})
	gh.Fail(100, http.MethodPost, "/graphql", fake.Status(http.StatusBadGateway))
	workflow := against(t, gh.URL, gh.AddUser("github-actions[bot]"))
	workflow.post(t, "posted a review (1 inline")
	pull.Push(passWith(ternary, removedZExt))
	workflow.post(t, "posted a review (1 inline")
	wantPosted(t, pull, 2, 2)
}

func testThrottledPost(t *testing.T) {
	gh, pull, user := openPull(t, fake.Spec{Head: passWith(ternary)})
	gh.Fail(1, http.MethodPost, "/reviews", fake.SecondaryLimit(http.StatusForbidden, time.Second))
	user.post(t, "posted a review (1 inline")
	wantPosted(t, pull, 1, 1)
}

func testGrowingWaits(t *testing.T) {
	gh, _, user := openPull(t, fake.Spec{Head: passWith(ternary)})
	gh.Fail(100, http.MethodGet, "/files", fake.SecondaryLimit(http.StatusForbidden, 2*time.Second))
	got := user.reviewbot(t, "review", "1")
	wantContains(t, got.stderr, "waiting 2s", "waiting 4s", "secondary rate limit was hit")
	if got.status != 2 {
		t.Errorf("exited with %d", got.status)
	}
}

func TestAFileLostToAFaultFailsTheReview(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		failing string
		noPatch []string
	}{
		"the file":        {failing: "/blobs/"},
		"its old version": {failing: "/contents/" + passPath, noPatch: []string{passPath}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			head := passWith(ternary)
			head["llvm/lib/New.cpp"] = cppFunction("other", removedZExt)
			gh, _, user := openPull(t, fake.Spec{Base: passWith("return;"), Head: head, NoPatch: c.noPatch})
			gh.Fail(100, http.MethodGet, c.failing, fake.Status(http.StatusInternalServerError))
			got := user.reviewbot(t, "review", "1", "--fail-on", "nit")
			got.wantFailure(t, "the review is incomplete", passPath, "status 500")
			wantContains(t, got.stdout, "constexpr-removed", "1 skipped")
		})
	}
}

func TestAFilePastAStatedLimitDoesNotFailTheReview(t *testing.T) {
	t.Parallel()
	_, _, user := openPull(t, fake.Spec{Head: tree{
		"llvm/lib/Link.cpp": fake.Symlink("Binary.cpp"), "llvm/lib/Binary.cpp": "\x00\x01", "llvm/lib/Module.h": fake.Submodule(strings.Repeat("a", 40)),
	}})
	if got := user.report(t, "review", "1", "--fail-on", "nit"); len(got.Skipped) != 3 || len(got.Faults()) != 0 {
		t.Errorf("skipped %+v", got.Skipped)
	}
}

func TestAReviewThatWouldExhaustTheAnonymousQuotaIsNotStarted(t *testing.T) {
	t.Parallel()
	gh := fake.New(t, fake.Options{AnonymousQuota: 60, SkipGit: true, SkipValidation: true})
	base, head := tree{}, tree{}
	for i := range 60 {
		path := fmt.Sprintf("llvm/test/t%d.ll", i)
		base[path], head[path] = "; old\n", fmt.Sprintf("; new %d\n", i)
	}
	gh.Open(fake.Spec{Base: base, Head: head})
	gh.Open(fake.Spec{Head: head})
	anonymous := against(t, gh.URL, "")
	anonymous.reviewbot(t, "review", "1").wantFailure(t, "needs at least 60 more calls", "GITHUB_TOKEN")
	// New files come with their patches, and the quota is still there for them.
	if got := anonymous.report(t, "review", "2"); len(got.Reviewed) != 60 {
		t.Errorf("reviewed %v", got.Reviewed)
	}
}
