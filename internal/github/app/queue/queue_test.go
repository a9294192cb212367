package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"reviewbot/internal/testenv"
)

func TestQueue(t *testing.T) {
	testenv.Postgres(t) // Keeps one server up for all the tests.
	for name, test := range map[string]func(*testing.T, string){
		"servers that start together migrate once":       testConcurrentStart,
		"a delivery is stored once, unless it failed":    testRedelivery,
		"a pull request has one job at a time":           testOneAtATime,
		"a stalled holder cannot write":                  testStalledHolder,
		"a failed write keeps the next job waiting":      testFailedWrite,
		"a dead server's job resumes, free of charge":    testRescue,
		"a living server's long job is left alone":       testLongJob,
		"stopping lets the running job finish":           testDrain,
		"the first release's database opens and is read": testStoredFormat,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Databases(t, test)
		})
	}
}

func options(database string, lease time.Duration) Options {
	return Options{Database: database, Workers: 4, Lease: lease, JobTimeout: time.Hour, Drain: time.Minute, Log: slog.New(slog.DiscardHandler)}
}

func open(t *testing.T, database string, lease time.Duration) *Queue {
	t.Helper()
	q, err := Open(t.Context(), options(database, lease))
	must(t, err)
	t.Cleanup(q.Close)
	return q
}

// work runs jobs until the test ends or stop is called.
func work(t *testing.T, q *Queue, handle Handler) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { q.Work(ctx, handle) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func add(t *testing.T, q *Queue, delivery string, number int) bool {
	t.Helper()
	added, err := q.Add(t.Context(), Task{Delivery: delivery, Repository: "o/r", Number: number, Cause: Pushed})
	must(t, err)
	return added
}

func waitUntilEmpty(t *testing.T, q *Queue) {
	t.Helper()
	testenv.Eventually(t, "an empty queue", func() bool {
		depth, err := q.Depth(t.Context())
		must(t, err)
		return depth["available"]+depth["running"]+depth["retryable"]+depth["scheduled"] == 0
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func testConcurrentStart(t *testing.T, database string) {
	servers := 1
	if strings.HasPrefix(database, "postgres") {
		servers = 3
	}
	var starting sync.WaitGroup
	for range servers {
		starting.Go(func() {
			q, err := Open(t.Context(), options(database, time.Minute))
			if err != nil {
				t.Error(err)
				return
			}
			q.Close()
		})
	}
	starting.Wait()
}

func testRedelivery(t *testing.T, database string) {
	q := open(t, database, time.Minute)
	if !add(t, q, "good", 1) || !add(t, q, "bad", 2) || add(t, q, "good", 1) {
		t.Fatal("want each delivery added once")
	}
	work(t, q, func(_ context.Context, job *Job) error {
		if job.Delivery == "bad" {
			return Drop(errors.New("refused"))
		}
		return nil
	})
	waitUntilEmpty(t, q)
	if add(t, q, "good", 1) {
		t.Error("a finished delivery was added again")
	}
	if !add(t, q, "bad", 2) {
		t.Error("a failed delivery was not added again")
	}
}

func testOneAtATime(t *testing.T, database string) {
	var running [2]atomic.Int32
	var done atomic.Int32
	handle := func(_ context.Context, job *Job) error {
		defer running[job.Number].Add(-1)
		if running[job.Number].Add(1) > 1 {
			t.Errorf("two jobs at once on %s", job.PullRequest())
		}
		time.Sleep(30 * time.Millisecond) // Time for another job to overlap.
		done.Add(1)
		return nil
	}
	first, second := open(t, database, 5*time.Second), open(t, database, 5*time.Second)
	for i := range 10 {
		add(t, first, fmt.Sprint(i), i%2)
	}
	work(t, first, handle)
	work(t, second, handle)
	waitUntilEmpty(t, first)
	if done.Load() != 10 {
		t.Errorf("%d jobs ran, want 10", done.Load())
	}
}

func testStalledHolder(t *testing.T, database string) {
	q := open(t, database, time.Hour)
	stalled, err := q.acquire(t.Context(), "o/r#1", 1)
	must(t, err)
	progress := Progress{OpenHead: "abc", Strikes: 1}
	must(t, stalled.Save(t.Context(), progress))
	if _, err := q.acquire(t.Context(), "o/r#1", 2); !errors.Is(err, errBusy) {
		t.Fatalf("acquiring a held lease: %v", err)
	}
	must(t, stalled.expireIn(t.Context(), 0))

	next, err := q.acquire(t.Context(), "o/r#1", 2)
	must(t, err)
	if next.Progress != progress {
		t.Errorf("the next holder sees %v, want %v", next.Progress, progress)
	}
	if _, err := stalled.PermitWrite(t.Context()); !errors.Is(err, errLost) {
		t.Errorf("the stalled holder's write: %v", err)
	}
	stalled.release(t.Context(), true)
	if _, err := next.PermitWrite(t.Context()); err != nil {
		t.Errorf("the stalled holder freed the next one's lease: %v", err)
	}
}

func testFailedWrite(t *testing.T, database string) {
	q := open(t, database, time.Hour)
	for _, succeeded := range []bool{true, false} {
		lease, err := q.acquire(t.Context(), "o/r#1", 1)
		must(t, err)
		_, err = lease.PermitWrite(t.Context())
		must(t, err)
		lease.release(t.Context(), succeeded)
	}
	if _, err := q.acquire(t.Context(), "o/r#1", 2); !errors.Is(err, errBusy) {
		t.Errorf("acquiring straight after a failed write: %v", err)
	}
}

func testRescue(t *testing.T, database string) {
	q := open(t, database, time.Second)
	add(t, q, "d", 1)
	_, err := q.db.Exec("UPDATE river_job SET state = 'running', attempt = 1, attempted_at = CURRENT_TIMESTAMP")
	must(t, err)
	_, err = q.acquire(t.Context(), "o/r#1", 1)
	must(t, err)

	var attempt atomic.Int64
	work(t, q, func(_ context.Context, job *Job) error {
		attempt.Store(int64(job.Attempt))
		return nil
	})
	waitUntilEmpty(t, q)
	if attempt.Load() != 1 {
		t.Errorf("resumed as attempt %d, want 1", attempt.Load())
	}
}

func testLongJob(t *testing.T, database string) {
	const lease = 2 * time.Second
	q := open(t, database, lease)
	add(t, q, "d", 1)
	var runs atomic.Int32
	work(t, q, func(ctx context.Context, job *Job) error {
		runs.Add(1)
		time.Sleep(2 * lease)
		_, err := job.Lease.PermitWrite(ctx)
		return err
	})
	waitUntilEmpty(t, q)
	if runs.Load() != 1 {
		t.Errorf("the job ran %d times", runs.Load())
	}
}

func testDrain(t *testing.T, database string) {
	q := open(t, database, time.Minute)
	add(t, q, "d", 1)
	started := make(chan struct{})
	stop := work(t, q, func(ctx context.Context, _ *Job) error {
		close(started)
		time.Sleep(300 * time.Millisecond) // Time for the stop to arrive.
		return ctx.Err()
	})
	<-started
	stop()
	var state string
	must(t, q.db.QueryRow("SELECT state FROM river_job").Scan(&state))
	if state != "completed" {
		t.Errorf("the job is %s after the stop", state)
	}
}

func TestMistypedDatabaseIsRefusedWithoutItsPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, database := range []string{
		"", "postgres:/bot:hunter2@db/jobs", "mysql://bot:hunter2@db/jobs", "bot:hunter2@db/jobs",
		"host=db password=hunter2", "postgres://bot:hunter2%@127.0.0.1:port/jobs",
	} {
		if _, err := Open(t.Context(), options(database, time.Minute)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("Open(%q): %v", database, err)
		}
	}
}
