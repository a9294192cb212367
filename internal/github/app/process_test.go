//go:build unix

package app

import (
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/github/pace"
	"reviewbot/internal/testenv"
)

var quickFlags = []string{"--lease=" + testLease.String(), "--debounce=200ms", "--catch-up=2s"}

// TestProcess runs the built binary, with a server for each test.
func TestProcess(t *testing.T) {
	t.Parallel()
	testenv.Postgres(t) // Keeps one server up for all the tests.
	tests := map[string]func(*testing.T){}
	for name, test := range map[string]func(*testing.T, string){
		"a lagging API is waited for":              testLag,
		"SIGTERM drains":                           testDrain,
		"kills are not held against the job":       testKills,
		"healthz tells whether jobs can be stored": testHealth,
		"the first release's database opens":       testFirstRelease,
		"chaos":                                    func(t *testing.T, database string) { smallChaos.run(t, database) },
	} {
		tests[name] = func(t *testing.T) { testenv.Databases(t, test) }
	}
	tests["a lost file fails the check"] = testLostFile
	tests["a review that times out posts what it has"] = testTimeout
	tests["a test that takes too much memory does not cost the C++"] = testMemoryLimit
	tests["writes are paced"] = testPace
	// Only PostgreSQL is shared between servers.
	tests["a stalled server does not post"] = func(t *testing.T) { testStall(t, testenv.Postgres(t)) }
	tests["chaos on two servers"] = func(t *testing.T) { smallChaos.onTwoServers().run(t, testenv.Postgres(t)) }
	testenv.Together(t, tests)
}

func openOnNewGitHub(t *testing.T) (*fake.Server, *fake.Pull) {
	github := fake.New(t, fake.Options{SkipGit: true, SkipValidation: true})
	return github, github.Open(fake.Spec{Head: faulty(1)})
}

func testDrain(t *testing.T, database string) {
	github, pull := openOnNewGitHub(t)
	server := startProcess(t, github, database)
	release := holdOnce(t, github, endpoint(pull, "files"), func() { server.send(t, pull.Event("opened")) })
	must(t, server.process.Process.Signal(syscall.SIGTERM))
	server.log.await(t, "stopping")
	release()
	must(t, server.process.Wait())
	expect(t, pull, 1, "1 warning")
}

// The head moves while no server runs, and its delivery is lost.
func testKills(t *testing.T, database string) {
	github, pull := openOnNewGitHub(t)
	opened := pull.Event("opened")
	for range 3 {
		var server *running
		release := holdOnce(t, github, endpoint(pull, "files"), func() {
			server = startProcess(t, github, database, quickFlags...)
			server.send(t, opened)
		})
		server.kill()
		release()
	}
	pull.Push(faulty(2))
	pushed := pull.Event("synchronize")
	github.RecordDelivery(pushed, 0)
	server := startProcess(t, github, database, append(quickFlags, "--catch-up=1h")...)
	server.finish(t, opened)
	server.finish(t, pushed)
	expect(t, pull, 2, "superseded", "2 warnings")
}

// The stalled review has already seen that nothing is posted, and is about to post.
func testStall(t *testing.T, database string) {
	github, pull := openOnNewGitHub(t)
	opened := pull.Event("opened")
	stalled := startProcess(t, github, database, quickFlags...)
	release := holdOnce(t, github, "GET "+endpoint(pull, "comments"), func() { stalled.send(t, opened) })
	must(t, stalled.process.Process.Signal(syscall.SIGSTOP))

	other := startProcess(t, github, database, quickFlags...)
	other.finish(t, opened)
	expect(t, pull, 1, "1 warning")
	release()
	must(t, stalled.process.Process.Signal(syscall.SIGCONT))
	must(t, stalled.process.Process.Signal(syscall.SIGTERM))
	must(t, stalled.process.Wait())
	expect(t, pull, 1, "1 warning")
}

func testLag(t *testing.T, database string) {
	github, pull := openOnNewGitHub(t)
	ready := pull.Event("ready_for_review")
	pull.Edit(func(d *fake.Details) { d.Draft = true })
	// The API catches up just after its first answer.
	var calls atomic.Int32
	github.Intercept(func(r fake.Request) fake.Fault {
		if r.Path+"/" == endpoint(pull, "") && calls.Add(1) == 2 {
			pull.Edit(func(d *fake.Details) { d.Draft = false })
		}
		return nil
	})
	startProcess(t, github, database).handle(t, ready)
	expect(t, pull, 1, "1 warning")
}

func testPace(t *testing.T) {
	github, _ := openOnNewGitHub(t)
	clean := github.Open(fake.Spec{Head: faulty(0)})
	server := startProcess(t, github, filepath.Join(t.TempDir(), "jobs.db"))
	start := time.Now()
	// Each request creates a check run and completes it.
	for range 3 {
		server.handle(t, clean.CommentEvent("contributor", "/reviewbot"))
	}
	if took := time.Since(start); took < 5*pace.WriteGap {
		t.Errorf("six writes took %s", took)
	}
}
