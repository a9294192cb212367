package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"log/slog"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// What the first release stores. Never edit these: add a later release's beside them.
const (
	firstRiverVersion = 8
	firstArguments    = `{"delivery":"guid","installation":7,"repository":"llvm/LLVM-project","number":12,"cause":"labeled",` +
		`"head":"abc","base":"main","draft":true,"sender":"ada","label":"reviewbot"}`
	firstContent = `
		CREATE TABLE reviewbot_lease (pull_request TEXT PRIMARY KEY, holder TEXT NOT NULL, job BIGINT NOT NULL,
			expires BIGINT NOT NULL, open_head TEXT NOT NULL DEFAULT '', strikes INTEGER NOT NULL DEFAULT 0);
		CREATE TABLE reviewbot_mark (name TEXT PRIMARY KEY, time BIGINT NOT NULL);
		INSERT INTO reviewbot_lease VALUES ('llvm/llvm-project#12', 'holder', 1, 1700000000000, 'abc', 2);
		INSERT INTO reviewbot_mark VALUES ('caught-up', 1700000000000);
		INSERT INTO river_job (kind, max_attempts, args) VALUES ('review', 200, '` + firstArguments + `')`
)

var firstTask = Task{
	Delivery: "guid", Installation: 7, Repository: "llvm/LLVM-project", Number: 12, Cause: Labeled,
	Head: "abc", Base: "main", Draft: true, Sender: "ada", Label: "reviewbot",
}

func TestArgumentsKeepTheirStoredForm(t *testing.T) {
	if got, _ := json.Marshal(firstTask); string(got) != firstArguments {
		t.Errorf("arguments are stored as %s", got)
	}
	if got, _ := json.Marshal([]Cause{Opened, Pushed, Commented, Labeled, Rerun}); string(got) != `["opened","pushed","commented","labeled","rerun"]` {
		t.Errorf("causes are stored as %s", got)
	}
}

func testStoredFormat(t *testing.T, database string) {
	if strings.HasPrefix(database, "postgres") {
		pool, err := pgxpool.New(t.Context(), database)
		must(t, err)
		writeFirstRelease(t, riverpgxv5.New(pool))
		pool.Close()
	} else {
		db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: database}).EscapedPath())
		must(t, err)
		writeFirstRelease(t, riversqlite.New(db))
		db.Close()
	}

	q := open(t, database, time.Minute)
	if mark, err := q.CaughtUp(t.Context()); err != nil || mark.Unix() != 1700000000 {
		t.Errorf("CaughtUp() = %v, %v", mark, err)
	}
	jobs := make(chan *Job, 1)
	work(t, q, func(_ context.Context, job *Job) error {
		jobs <- job
		return nil
	})
	waitUntilEmpty(t, q)
	if job := <-jobs; job.Task != firstTask || job.Lease.Progress != (Progress{OpenHead: "abc", Strikes: 2}) {
		t.Errorf("read %+v with %+v", job.Task, job.Lease.Progress)
	}
}

func writeFirstRelease[Tx any](t *testing.T, driver riverdriver.Driver[Tx]) {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	_, err = migrator.Migrate(t.Context(), rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: firstRiverVersion})
	must(t, err)
	must(t, driver.GetExecutor().Exec(t.Context(), firstContent))
}
