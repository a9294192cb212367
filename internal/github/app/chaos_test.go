//go:build unix

package app

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

// chaos sends duplicated and shuffled deliveries to servers that get killed, while
// GitHub fails at random. The seed fixes the script, though not the processes' timing.
type chaos struct {
	seed                              uint64
	pulls, deliveries, kills, servers int
	// duration is the time over which the deliveries are spread.
	duration time.Duration
	// lateBy is the longest that GitHub takes to store a write after answering 502.
	lateBy time.Duration
	flags  []string
}

var smallChaos = chaos{seed: 1, pulls: 6, deliveries: 30, kills: 2, servers: 1, duration: 4 * time.Second, lateBy: lateBy, flags: quickFlags}

func (c chaos) onTwoServers() chaos {
	c.servers = 2
	return c
}

// chaoticPull gains a finding with each push, so in the end it has one comment for each.
type chaoticPull struct {
	*fake.Pull
	findings int
}

// run fails unless every final head is reviewed, each comment appears once, and
// every check run is completed and alone on its commit. It returns a summary.
func (c chaos) run(t *testing.T, database string) string {
	github := fake.New(t, fake.Options{SkipGit: true, SkipValidation: true})
	faults := injectFaults(github, c.seed, c.lateBy)
	servers := make([]*running, c.servers)
	for i := range servers {
		servers[i] = startProcess(t, github, database, c.flags...)
	}
	start, random := time.Now(), rand.New(rand.NewPCG(c.seed, 0))
	script := script{github: github, random: random, pulls: make([]chaoticPull, c.pulls)}
	var failed []fake.Delivery
	for i := range c.deliveries {
		time.Sleep(c.duration / time.Duration(c.deliveries))
		d, n := script.next(c.deliveries-i), random.IntN(c.servers)
		killed := (i+1)%(c.deliveries/c.kills) == 0
		if killed {
			servers[n].kill()
		}
		if github.Deliver(servers[n].public+"/webhook", d) != http.StatusAccepted {
			failed = append(failed, d)
		}
		if killed {
			servers[n] = startProcess(t, github, database, c.flags...)
		}
	}

	for _, pull := range script.pulls {
		testenv.Eventually(t, "the review of "+pull.String(), pull.isReviewed)
	}
	testenv.Eventually(t, "an empty queue", func() bool { return servers[0].isIdle(t) })
	comments := 0
	for _, pull := range script.pulls {
		pull.verify(t)
		comments += len(pull.Comments())
	}
	return fmt.Sprintf("%d deliveries (%d repeated, %d to a dead server), %d pull requests, %d kills, %d faults in %d calls: %d comments, in %s",
		c.deliveries, script.repeated, len(failed), c.pulls, c.kills, faults(), len(github.Requests()), comments, time.Since(start).Round(time.Second))
}

// script makes the events. Each waits in a pool, from which they leave in any order.
type script struct {
	github     *fake.Server
	random     *rand.Rand
	pulls      []chaoticPull
	opened     int
	pool, sent []fake.Delivery
	repeated   int
}

// next returns a delivery, such that all are sent when none is left to send.
func (s *script) next(left int) fake.Delivery {
	spare := func() int { return left - len(s.pool) - (len(s.pulls) - s.opened) }
	if spare() > 0 && len(s.sent) > 0 && s.random.IntN(4) == 0 {
		s.repeated++
		return s.sent[s.random.IntN(len(s.sent))]
	}
	for len(s.pool) < 8 && len(s.pool) < left {
		if s.opened < len(s.pulls) && (s.opened == 0 || spare() == 0 || s.random.IntN(3) == 0) {
			spec := fake.Spec{Repo: fmt.Sprintf("owner%d/llvm-project", s.opened%4), Base: faulty(0), Head: faulty(1)}
			s.pulls[s.opened] = chaoticPull{s.github.Open(spec), 1}
			s.pool = append(s.pool, s.pulls[s.opened].Event("opened"))
			s.opened++
			continue
		}
		// Pushes go to recent pull requests, so that they meet running jobs.
		pull := &s.pulls[s.opened-1-s.random.IntN(min(s.opened, 12))]
		if pull.findings < 10 { // The cap on inline comments.
			pull.findings++
		}
		pull.Push(faulty(pull.findings))
		s.pool = append(s.pool, pull.Event("synchronize"))
	}
	i := s.random.IntN(len(s.pool))
	d := s.pool[i]
	s.pool, s.sent = append(s.pool[:i], s.pool[i+1:]...), append(s.sent, d)
	return d
}

// injectFaults returns a count of the faults so far.
func injectFaults(github *fake.Server, seed uint64, lateBy time.Duration) func() int {
	var mu sync.Mutex
	random, count := rand.New(rand.NewPCG(seed, 1)), 0
	github.Intercept(func(r fake.Request) (fault fake.Fault) {
		mu.Lock()
		defer mu.Unlock()
		switch roll := random.IntN(1000); {
		case roll < 30:
			fault = fake.Status([]int{500, 502, 503}[roll%3])
		case roll < 35:
			fault = fake.Disconnect()
		case roll < 39:
			fault = fake.SecondaryLimit([]int{403, 429}[roll%2], time.Second)
		case roll < 40:
			fault = fake.PrimaryLimit(time.Now().Add(time.Second))
		case roll < 190 && r.Method != http.MethodGet:
			fault = fake.StatusAfterSuccess(http.StatusBadGateway)
		case roll < 340 && r.Method == http.MethodPost && (strings.HasSuffix(r.Path, "/reviews") || strings.HasSuffix(r.Path, "/check-runs")):
			fault = fake.StatusBeforeSuccess(http.StatusBadGateway, time.Duration(random.Int64N(int64(lateBy))))
		default:
			return nil
		}
		count++
		return fault
	})
	return func() int {
		mu.Lock()
		defer mu.Unlock()
		return count
	}
}

func (p chaoticPull) isReviewed() bool {
	for _, run := range p.CheckRuns() {
		if run.HeadSHA == p.HeadSHA() && run.Status == "completed" {
			return true
		}
	}
	return false
}

func (p chaoticPull) verify(t *testing.T) {
	lines := map[int]bool{}
	for _, comment := range p.Comments() {
		lines[comment.OriginalLine] = true
	}
	if len(lines) != p.findings || len(p.Comments()) != p.findings {
		t.Errorf("%s has %d comments on %d lines, want %d", p, len(p.Comments()), len(lines), p.findings)
	}
	commits := map[string]bool{}
	for _, run := range p.CheckRuns() {
		isRight := run.HeadSHA != p.HeadSHA() || strings.HasPrefix(run.Output.Title, fmt.Sprint(p.findings, " warning"))
		if run.Status != "completed" || commits[run.HeadSHA] || !isRight {
			t.Errorf("%s has an unfinished, repeated or wrong check run: %s %q", p, run.Status, run.Output.Title)
		}
		commits[run.HeadSHA] = true
	}
}
