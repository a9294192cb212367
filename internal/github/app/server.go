// Package app runs the GitHub App: a webhook that stores deliveries, workers
// that review, and an admin listener.
package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/app/isolate"
	"reviewbot/internal/github/app/metrics"
	"reviewbot/internal/github/app/queue"
	"reviewbot/internal/github/app/webhook"
	"reviewbot/internal/github/app/worker"
)

const (
	// drainTime fits in the 90 seconds that systemd allows a service to stop.
	drainTime = time.Minute
	// postingTime is what a review has after its timeout, and jobOverhead what its job has.
	postingTime = 3 * time.Minute
	jobOverhead = postingTime + 2*time.Minute
	// startTimeout bounds the wait for GitHub at the start.
	startTimeout = 30 * time.Second
)

// server is one process's share of the App.
type server struct {
	settings      Settings
	log           *slog.Logger
	public, admin net.Listener
	queue         *queue.Queue
	app           *githubapp.App
	receiver      *webhook.Receiver
}

// Run serves until ctx ends, and then lets running jobs finish. It fails at
// once, naming the setting, if one is missing or bad.
func Run(ctx context.Context, settings Settings, logOutput io.Writer) error {
	c, err := settings.validate()
	if err != nil {
		return err
	}
	s := &server{settings: settings}
	s.log = newLogger(logOutput, append(databasePasswords(settings.Database), c.secret, settings.Getenv("PGPASSWORD"))...)
	s.receiver = &webhook.Receiver{Secret: c.secret, Log: s.log, Metrics: metrics.New(func(ctx context.Context) (map[string]int, error) {
		return s.queue.Depth(ctx)
	})}
	if err := s.connectApp(ctx, c); err != nil {
		return err
	}
	if s.public, err = net.Listen("tcp", settings.Listen); err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer s.public.Close()
	if s.admin, err = net.Listen("tcp", settings.AdminListen); err != nil {
		return fmt.Errorf("--admin-listen: %w", err)
	}
	defer s.admin.Close()
	s.queue, err = queue.Open(ctx, queue.Options{
		Database: settings.Database, Workers: settings.Workers, Lease: settings.Lease,
		JobTimeout: settings.ReviewTimeout + jobOverhead, Drain: drainTime, Log: s.log,
	})
	if err != nil {
		return fmt.Errorf("--database: %w", err)
	}
	defer s.queue.Close()
	s.receiver.Queue = s.queue
	return s.serve(ctx)
}

// connectApp refuses credentials that GitHub refuses. An outage is no reason not to store deliveries.
func (s *server) connectApp(ctx context.Context, c credentials) (err error) {
	s.app, err = githubapp.New(githubapp.Options{
		APIURL: s.settings.APIURL, ID: c.appID, Key: c.key,
		OnRateLimit: func(installation int64, remaining int) {
			s.receiver.Metrics.RateLimitLeft.WithLabelValues(strconv.FormatInt(installation, 10)).Set(float64(remaining))
		},
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, err := s.app.Login(ctx); githubapp.IsRefusal(err) {
		return fmt.Errorf("GitHub does not accept REVIEWBOT_APP_ID %d with the key in REVIEWBOT_PRIVATE_KEY_FILE; "+
			"check both, GITHUB_API_URL and this machine's clock", c.appID)
	} else if err != nil {
		s.log.Warn("cannot check the App's credentials yet", "error", err)
	}
	return nil
}

func (s *server) serve(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	admin, err := s.adminRoutes(ctx)
	if err != nil {
		return err
	}
	group.Go(func() error { return s.serveHTTP(ctx, s.public, s.publicRoutes()) })
	group.Go(func() error { return s.serveHTTP(ctx, s.admin, admin) })
	group.Go(func() error {
		s.queue.Work(ctx, s.newWorker().Handle)
		return nil
	})
	group.Go(func() error {
		s.receiver.CatchUp(ctx, s.app, s.settings.CatchUp)
		return nil
	})
	s.log.Info("listening", "listen", s.public.Addr(), "admin_listen", s.admin.Addr())
	<-ctx.Done()
	s.log.Info("stopping once the running jobs have finished")
	return group.Wait()
}

func (s *server) newWorker() *worker.Worker {
	settings := s.settings
	return &worker.Worker{
		App: s.app, Queue: s.queue, Metrics: s.receiver.Metrics, Log: s.log,
		Runner: isolate.Runner{Command: settings.ReviewCommand, Grace: postingTime},
		Request: isolate.Request{
			APIURL: settings.APIURL, CacheDir: settings.CacheDir, Solver: settings.Solver,
			Timeout: settings.ReviewTimeout, MemoryLimit: settings.ReviewMemoryMiB << 20,
		},
		// All waits scale with the lease. At its default they are 40, 10 and 1 seconds.
		Timing: worker.Timing{Debounce: settings.Debounce, Lag: settings.Lease, Watch: settings.Lease / 4, Pace: settings.Lease / 40},
	}
}

func (s *server) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if err := httpServer.Shutdown(ctx); errors.Is(err, context.DeadlineExceeded) {
		return httpServer.Close()
	}
	return nil
}
