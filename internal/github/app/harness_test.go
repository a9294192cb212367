package app

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

const (
	testLease = 4 * time.Second
	// lateBy is to this lease what 25 seconds are to the default one.
	lateBy = testLease * 25 / 40
)

// logs collects a server's log.
type logs struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logs) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logs) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// await returns the first line that holds all the fragments, once there is one.
func (l *logs) await(tb testing.TB, fragments ...string) (found string) {
	tb.Helper()
	read := 0
	testenv.Eventually(tb, fmt.Sprintf("a log line with %q", fragments), func() bool {
		for line := range strings.Lines(l.String()[read:]) {
			if !strings.HasSuffix(line, "\n") {
				break
			}
			if strings.HasPrefix(line, "reviewbot: ") {
				tb.Fatal(line)
			}
			read += len(line)
			if containsAll(line, fragments...) {
				found = line
				return true
			}
		}
		return false
	})
	return found
}

func containsAll(text string, fragments ...string) bool {
	for _, fragment := range fragments {
		if !strings.Contains(text, fragment) {
			return false
		}
	}
	return true
}

// running is a server under test.
type running struct {
	github        *fake.Server
	log           *logs
	public, admin string
	// process is nil for a server inside the test's own.
	process *exec.Cmd
}

func (r *running) awaitListening(tb testing.TB) {
	tb.Helper()
	var line struct {
		Listen string
		Admin  string `json:"admin_listen"`
	}
	must(tb, json.Unmarshal([]byte(r.log.await(tb, `"listening"`)), &line))
	r.public, r.admin = "http://"+line.Listen, "http://"+line.Admin
}

func (r *running) showLogOnFailure(tb testing.TB) {
	text := r.log.String()
	if tb.Failed() {
		tb.Logf("the end of the server's log:\n%s", text[max(len(text)-6000, 0):])
	}
}

func environment(tb testing.TB) map[string]string {
	key := filepath.Join(tb.TempDir(), "key.pem")
	must(tb, os.WriteFile(key, []byte(fake.AppKey()), 0o600))
	return map[string]string{
		"REVIEWBOT_APP_ID": fmt.Sprint(fake.AppID), "REVIEWBOT_PRIVATE_KEY_FILE": key, "REVIEWBOT_WEBHOOK_SECRET": fake.WebhookSecret,
	}
}

func testSettings(github *fake.Server, database string, env map[string]string) Settings {
	return Settings{
		Listen: "127.0.0.1:0", AdminListen: "127.0.0.1:0", Database: database, APIURL: github.URL,
		Workers: 8, ReviewMemoryMiB: 1024, ReviewTimeout: 5 * time.Minute,
		Lease: testLease, Debounce: 200 * time.Millisecond, CatchUp: testLease,
		Getenv: func(name string) string { return env[name] },
	}
}

// startInProcess runs a server where the race detector sees it. Its reviews run
// in the built binary, but those of the owner named poison die as C code does.
func startInProcess(tb testing.TB, database string) *running {
	r := &running{github: fake.New(tb, fake.Options{SkipGit: true}), log: &logs{}}
	settings := testSettings(r.github, database, environment(tb))
	settings.ReviewCommand = []string{"sh", "-c", `case $1 in poison*) ulimit -c 0; kill -SEGV $$;; esac; exec "$0" serve job "$1"`, testenv.Binary(tb)}
	ctx, stop := context.WithCancel(tb.Context())
	var stopped sync.WaitGroup
	stopped.Go(func() {
		if err := Run(ctx, settings, r.log); err != nil {
			fmt.Fprintln(r.log, "reviewbot:", err)
		}
	})
	tb.Cleanup(func() {
		stop()
		stopped.Wait()
		r.showLogOnFailure(tb)
	})
	r.awaitListening(tb)
	return r
}

// startProcess runs the built binary, until the test ends at the latest.
func startProcess(tb testing.TB, github *fake.Server, database string, flags ...string) *running {
	r := &running{github: github, log: &logs{}}
	r.process = exec.Command(testenv.Binary(tb), append([]string{"serve", "--listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0", "--database", database}, flags...)...)
	r.process.Env, r.process.Stderr = []string{"GITHUB_API_URL=" + github.URL, "XDG_CACHE_HOME=" + tb.TempDir()}, r.log
	for name, value := range environment(tb) {
		r.process.Env = append(r.process.Env, name+"="+value)
	}
	must(tb, r.process.Start())
	tb.Cleanup(func() {
		if r.process.ProcessState == nil {
			r.kill()
			r.showLogOnFailure(tb)
		}
	})
	r.awaitListening(tb)
	return r
}

func (r *running) kill() {
	_ = r.process.Process.Kill()
	_ = r.process.Wait()
}

func (r *running) send(tb testing.TB, d fake.Delivery) fake.Delivery {
	tb.Helper()
	// Unlike GitHub, this waits for as long as a busy machine takes.
	if status, answer := do(tb, d.Request(r.public+"/webhook")); status != http.StatusAccepted {
		tb.Fatalf("the delivery was answered with %d %s", status, answer)
	}
	return d
}

// finish waits for a delivery's job to end.
func (r *running) finish(tb testing.TB, d fake.Delivery) {
	tb.Helper()
	r.log.await(tb, `"finished a job"`, d.GUID)
}

func (r *running) handle(tb testing.TB, d fake.Delivery) {
	tb.Helper()
	r.finish(tb, r.send(tb, d))
}

// isIdle tells whether no server on the database has a job left.
func (r *running) isIdle(tb testing.TB) bool {
	_, metrics := get(tb, r.admin+"/metrics")
	return containsAll(metrics, `depth{state="available"} 0`, `depth{state="running"} 0`, `depth{state="retryable"} 0`, `depth{state="scheduled"} 0`)
}

func get(tb testing.TB, url string) (int, string) {
	tb.Helper()
	request, err := http.NewRequest(http.MethodGet, url, nil)
	must(tb, err)
	request.Header.Set("Accept", "text/html,*/*")
	return do(tb, request)
}

func do(tb testing.TB, request *http.Request) (int, string) {
	tb.Helper()
	response, err := http.DefaultClient.Do(request)
	must(tb, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(tb, err)
	return response.StatusCode, string(body)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// faulty returns a tree with as many findings, each in a function of its own.
func faulty(findings int) fake.Tree {
	var text strings.Builder
	for i := range findings {
		fmt.Fprintf(&text, "Value *operand%d(BinaryOperator *V) {\n  return dyn_cast<Instruction>(V->getOperand(0))->getOperand(%d);\n}\n\n", i, i)
	}
	return fake.Tree{"llvm/lib/IR/Operands.cpp": text.String() + "int answer() { return 42; }\n"}
}

// expect checks the number of comments, and that the check runs are completed with titles that hold these texts.
func expect(tb testing.TB, pull *fake.Pull, comments int, titles ...string) {
	tb.Helper()
	if got := len(pull.Comments()); got != comments {
		tb.Errorf("%s has %d comments, want %d", pull, got, comments)
	}
	runs := pull.CheckRuns()
	right := len(runs) == len(titles)
	var got []string
	for i, run := range runs {
		got = append(got, run.Status+": "+run.Output.Title)
		right = right && run.Status == "completed" && strings.Contains(run.Output.Title, titles[i])
	}
	if !right {
		tb.Fatalf("%s has the check runs %q, want completed ones with %q", pull, got, titles)
	}
}

// holdOnce stops the first call to a pull request's endpoint, and returns once it has come.
func holdOnce(tb testing.TB, github *fake.Server, path string, cause func()) (release func()) {
	tb.Helper()
	arrived, released := make(chan struct{}, 1), make(chan struct{})
	github.Intercept(func(r fake.Request) fake.Fault {
		if strings.HasSuffix(r.Method+" "+r.Path, path) {
			select {
			case arrived <- struct{}{}:
				<-released
			default:
			}
		}
		return nil
	})
	release = sync.OnceFunc(func() { close(released) })
	tb.Cleanup(release)
	cause()
	testenv.Eventually(tb, "a call to "+path, func() bool { return len(arrived) > 0 })
	return release
}

func endpoint(pull *fake.Pull, name string) string {
	return fmt.Sprintf("/repos/%s/pulls/%d/%s", pull.Repo, pull.Number, name)
}
