package queue

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite" // Registers the driver.
	"riverqueue.com/riverui"
)

// schema is all that reviewbot stores beside River's tables. Times are Unix milliseconds.
const schema = `
CREATE TABLE IF NOT EXISTS reviewbot_lease (
	pull_request TEXT PRIMARY KEY,
	holder       TEXT NOT NULL,
	job          BIGINT NOT NULL,
	expires      BIGINT NOT NULL,
	open_head    TEXT NOT NULL DEFAULT '',
	strikes      INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS reviewbot_mark (
	name TEXT PRIMARY KEY,
	time BIGINT NOT NULL
)`

// clock holds the SQL that differs between the databases. Leases run on the
// database's clock, as servers' clocks may disagree.
type clock struct{ now, attemptedAt string }

var (
	sqliteClock = clock{
		now:         "CAST(unixepoch('subsec') * 1000 AS BIGINT)",
		attemptedAt: "unixepoch(attempted_at, 'subsec') * 1000",
	}
	postgresClock = clock{
		now:         "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)",
		attemptedAt: "extract(epoch FROM attempted_at) * 1000",
	}
)

// A mistyped URL must not become a file that is named after its password.
var connectionString = regexp.MustCompile(`(?i)^[a-z][a-z0-9+]+:/|:.*@|\b(host|dbname|password)=`)

func (q *Queue) connect(ctx context.Context, database string, config *river.Config) error {
	switch {
	case strings.HasPrefix(database, "postgres://"), strings.HasPrefix(database, "postgresql://"):
		return q.connectPostgres(ctx, database, config)
	case database == "", connectionString.MatchString(database):
		return errors.New("expected a file's path or a postgres:// URL")
	}
	if err := q.connectSQLite(ctx, database, config); err != nil {
		return fmt.Errorf("%s: %w", database, err)
	}
	return nil
}

func (q *Queue) connectSQLite(ctx context.Context, path string, config *river.Config) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	const options = "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_txlock=immediate"
	name := url.URL{Scheme: "file", Path: filepath.ToSlash(path), OmitHost: true, RawQuery: options}
	if q.db, err = sql.Open("sqlite", name.String()); err != nil {
		return err
	}
	q.db.SetMaxOpenConns(1) // SQLite has one writer at a time.
	q.clock = sqliteClock
	config.PollOnly = true // SQLite's notifications would be polled for too, and far more often.
	q.closers = append(q.closers, func() { q.db.Close() })
	if err := attach(ctx, q, riversqlite.New(q.db), config); err != nil {
		return err
	}
	// SQLite follows a symbolic link, and keeps its log beside the real file.
	return q.db.QueryRowContext(ctx, "SELECT file || '-wal' FROM pragma_database_list WHERE name = 'main'").Scan(&q.sqliteLog)
}

// flush makes the commits so far survive a power cut, as PostgreSQL's do by themselves.
// SQLite could do so for every commit, but would hold its one connection meanwhile,
// and a delivery would wait for the disk once for each writer ahead of it.
func (q *Queue) flush() error {
	if q.sqliteLog == "" {
		return nil
	}
	log, err := os.OpenFile(q.sqliteLog, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // SQLite has moved the log into the database, and flushed that.
	} else if err != nil {
		return err
	}
	defer log.Close()
	return log.Sync()
}

func (q *Queue) connectPostgres(ctx context.Context, address string, config *river.Config) error {
	poolConfig, err := pgxpool.ParseConfig(address)
	if err != nil {
		// The library's message quotes the URL, and cannot find the password in a broken one.
		return errors.New("the postgres:// URL is not valid; check its options, and percent-encode its password")
	}
	poolConfig.MaxConns = max(poolConfig.MaxConns, minConnections)
	poolConfig.ConnConfig.ConnectTimeout = cmp.Or(poolConfig.ConnConfig.ConnectTimeout, 10*time.Second)
	pool, err := pgxpool.NewWithConfig(ctx, poolConfig)
	if err != nil {
		return err
	}
	q.db, q.clock = stdlib.OpenDBFromPool(pool), postgresClock
	q.closers = append(q.closers, pool.Close, func() { q.db.Close() })

	// Servers that start together migrate one after the other.
	lock, err := q.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer lock.Rollback() //nolint:errcheck // It only frees the lock.
	if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock(hashtext('reviewbot migration'))"); err != nil {
		return err
	}
	return attach(ctx, q, riverpgxv5.New(pool), config)
}

// minConnections leaves room for the webhook beside River's listener and the workers.
const minConnections = 8

// attach migrates the database and makes its River client.
func attach[Tx any](ctx context.Context, q *Queue, driver riverdriver.Driver[Tx], config *river.Config) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	if _, err := q.db.ExecContext(ctx, schema); err != nil {
		return err
	}
	client, err := river.NewClient(driver, config)
	q.river, q.endpoints = client, riverui.NewEndpoints(client, nil)
	q.health.probe = func(ctx context.Context) error { return probeWrite(ctx, driver, client) }
	return err
}
