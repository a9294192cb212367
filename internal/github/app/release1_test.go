//go:build unix

package app

import (
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

// dataSource names a server's database for database/sql.
func dataSource(database string) string {
	if strings.HasPrefix(database, "postgres") {
		return database
	}
	return "file:" + (&url.URL{Path: database}).EscapedPath() + "?_pragma=busy_timeout(10000)"
}

// testFirstRelease opens the databases of a first-release server that was killed. It had finished
// a review of pull request 1, was reviewing 2, and had a push to 3 waiting. Never edit those files.
func testFirstRelease(t *testing.T, database string) {
	if strings.HasPrefix(database, "postgres") {
		db, err := sql.Open("pgx", database)
		must(t, err)
		_, err = db.ExecContext(t.Context(), testenv.ReadFile(t, "testdata/release1/jobs.sql"))
		must(t, err)
		db.Close()
	} else {
		must(t, os.WriteFile(database, []byte(testenv.ReadFile(t, "testdata/release1/jobs.sqlite")), 0o600))
	}
	github, finished := openOnNewGitHub(t)
	running, waiting := github.Open(fake.Spec{Head: faulty(2)}), github.Open(fake.Spec{Head: faulty(3)})
	server := startProcess(t, github, database, quickFlags...)
	server.log.await(t, `"finished a job"`, running.String())
	server.log.await(t, `"finished a job"`, waiting.String())
	expect(t, finished, 0)
	expect(t, running, 2, "2 warnings")
	expect(t, waiting, 3, "3 warnings")
}
