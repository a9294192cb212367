package testenv

import (
	"crypto/rand"
	"database/sql"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// cluster is the throw-away PostgreSQL server that overlapping tests share.
var cluster struct {
	sync.Mutex
	users    int
	dir, url string
}

// Postgres returns the URL of an empty PostgreSQL database that lasts for the
// test. It is on the server that REVIEWBOT_TEST_POSTGRES names, or else on a
// throw-away one. The caller must import the pgx driver for database/sql.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server := os.Getenv("REVIEWBOT_TEST_POSTGRES")
	if server == "" {
		server = joinCluster(tb)
	}
	address, err := url.Parse(server)
	if err != nil {
		tb.Fatal("REVIEWBOT_TEST_POSTGRES is not a URL")
	}
	db, err := sql.Open("pgx", server)
	if err != nil {
		tb.Fatal(err)
	}
	address.Path = "reviewbot_test_" + strings.ToLower(rand.Text())
	if _, err := db.ExecContext(tb.Context(), "CREATE DATABASE "+address.Path); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		defer db.Close()
		if _, err := db.Exec("DROP DATABASE " + address.Path + " WITH (FORCE)"); err != nil {
			tb.Error(err)
		}
	})
	return address.String()
}

func joinCluster(tb testing.TB) string {
	tb.Helper()
	cluster.Lock()
	defer cluster.Unlock()
	if cluster.users == 0 {
		startCluster(tb)
	}
	cluster.users++
	tb.Cleanup(func() {
		cluster.Lock()
		defer cluster.Unlock()
		if cluster.users--; cluster.users == 0 {
			runPostgres(tb, "pg_ctl", "stop", "-D", cluster.dir, "-m", "immediate")
			os.RemoveAll(cluster.dir)
		}
	})
	return cluster.url
}

func startCluster(tb testing.TB) {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	listener.Close()

	// initdb makes the directory, so that it belongs to the server's user.
	cluster.dir = filepath.Join(os.TempDir(), "reviewbot-postgres-"+rand.Text())
	cluster.url = "postgres://reviewbot:test-database-password@127.0.0.1:" + port + "/postgres?sslmode=disable"
	runPostgres(tb, "initdb", "-D", cluster.dir, "-U", "reviewbot", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8")
	runPostgres(tb, "pg_ctl", "start", "--wait", "-D", cluster.dir, "-l", filepath.Join(cluster.dir, "log"),
		"-o", "-h 127.0.0.1 -p "+port+" -k '' -c max_connections=300")
}

func runPostgres(tb testing.TB, program string, args ...string) {
	tb.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + program)
	if len(found) == 0 {
		Missing(tb, "PostgreSQL's "+program)
	}
	args = append([]string{found[len(found)-1]}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root.
		args = append([]string{"/usr/sbin/runuser", "-u", "postgres", "--"}, args...)
	}
	command := exec.Command(args[0], args[1:]...)
	command.Dir = os.TempDir()
	if output, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// Databases runs a test, side by side, on a new SQLite file and on a new PostgreSQL database.
func Databases(t *testing.T, test func(t *testing.T, database string)) {
	t.Helper()
	Together(t, map[string]func(*testing.T){
		"sqlite":   func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "job queue?.db")) },
		"postgres": func(t *testing.T) { test(t, Postgres(t)) },
	})
}
