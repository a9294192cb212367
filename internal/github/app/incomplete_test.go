//go:build unix

package app

import (
	"database/sql"
	"net/http"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"reviewbot/internal/config"
	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

const testPath = "llvm/test/Transforms/t.ll"

// openWithTest opens a pull request that adds C++ with one finding, and edits a test.
func openWithTest(t *testing.T, text string) (*fake.Server, *fake.Pull) {
	github, head := fake.New(t, fake.Options{SkipGit: true, SkipValidation: true}), faulty(1)
	head[testPath] = text
	return github, github.Open(fake.Spec{
		NoPatch: []string{testPath}, Base: fake.Tree{testPath: "; old\n"}, Head: head, Target: fake.Tree{config.RepositoryFiles[0]: "fail-on: error"},
	})
}

func expectIncomplete(t *testing.T, pull *fake.Pull, reason string) {
	t.Helper()
	expect(t, pull, 1, "Incomplete: 1 warning")
	if run := pull.CheckRuns()[0]; run.Conclusion != "failure" || !containsAll(run.Output.Text, "dyn-cast-deref", "Not checked", testPath, reason) {
		t.Errorf("the check run is %+v", run)
	}
}

func testLostFile(t *testing.T) {
	github, pull := openWithTest(t, "; new\n")
	github.Fail(1000, http.MethodGet, "/git/blobs/", fake.Status(http.StatusInternalServerError))
	startProcess(t, github, filepath.Join(t.TempDir(), "jobs.db"), "--lease=2s").handle(t, pull.Event("opened"))
	expectIncomplete(t, pull, "status 500")
}

// The timeout is long enough for one small file of C++ on a busy machine.
func testTimeout(t *testing.T) {
	github, pull := openWithTest(t, "; new\n")
	github.Intercept(func(r fake.Request) fake.Fault {
		if strings.Contains(r.Path, "/git/blobs/") {
			<-t.Context().Done()
		}
		return nil
	})
	startProcess(t, github, filepath.Join(t.TempDir(), "jobs.db"), append(quickFlags, "--review-timeout=15s")...).handle(t, pull.Event("opened"))
	expectIncomplete(t, pull, "took longer than 15s")
}

func testMemoryLimit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("memory is watched only on Linux")
	}
	github, pull := openWithTest(t, "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n; CHECK-LABEL: @f(\n"+
		"define void @f() {\n"+strings.Repeat("call void @f() ", 1<<20)+"\nret void\n}\n")
	startProcess(t, github, filepath.Join(t.TempDir(), "jobs.db"), append(quickFlags, "--review-memory=100")...).handle(t, pull.Event("opened"))
	expectIncomplete(t, pull, "more than 100 MiB")
}

// A trigger stands in for whatever keeps a database from storing a job while it still answers.
func testHealth(t *testing.T, database string) {
	driver, refuse, accept := "sqlite",
		"CREATE TRIGGER refuse BEFORE INSERT ON river_job BEGIN SELECT RAISE(FAIL, 'read-only'); END", "DROP TRIGGER refuse"
	if strings.HasPrefix(database, "postgres") {
		driver, refuse, accept = "pgx", "ALTER TABLE river_job ADD CONSTRAINT refuse CHECK (false) NOT VALID", "ALTER TABLE river_job DROP CONSTRAINT refuse"
	}
	github, pull := openOnNewGitHub(t)
	server := startProcess(t, github, database, quickFlags...)
	db, err := sql.Open(driver, dataSource(database))
	must(t, err)
	defer db.Close()
	for _, step := range []struct {
		statement        string
		health, delivery int
	}{{refuse, http.StatusServiceUnavailable, http.StatusServiceUnavailable}, {accept, http.StatusOK, http.StatusAccepted}} {
		_, err = db.ExecContext(t.Context(), step.statement)
		must(t, err)
		testenv.Eventually(t, "/healthz to answer "+http.StatusText(step.health), func() bool {
			status, _ := get(t, server.public+"/healthz")
			return status == step.health
		})
		if status, answer := do(t, pull.Event("opened").Request(server.public+"/webhook")); status != step.delivery {
			t.Errorf("a delivery was answered with %d %s", status, answer)
		}
	}
	var jobs int
	must(t, db.QueryRowContext(t.Context(), "SELECT count(*) FROM river_job").Scan(&jobs))
	if jobs != 1 {
		t.Errorf("%d jobs are stored for one delivery", jobs)
	}
}
