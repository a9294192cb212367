//go:build !noapp

package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"reviewbot/internal/github/app"
	"reviewbot/internal/github/app/isolate"
)

func newServeCommand() *cobra.Command {
	settings := app.Settings{Getenv: os.Getenv}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the GitHub App",
		Long: `Run the GitHub App: store each webhook delivery, review its pull request, post
the comments and complete a check run. ` + "`reviewbot setup`" + ` writes what it needs:

  REVIEWBOT_APP_ID             the App's numeric ID
  REVIEWBOT_PRIVATE_KEY_FILE   the path of its private key
  REVIEWBOT_WEBHOOK_SECRET     its webhook's secret
  GITHUB_API_URL               only for GitHub Enterprise`,
		Example: `  set -a; . ./reviewbot.env; reviewbot serve
  PGPASSWORD=… reviewbot serve --database postgres://reviewbot@db/reviewbot`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			self, err := ownExecutable()
			if err != nil {
				return err
			}
			// A server's operator does not read each review's notes, where a missing solver is named.
			if _, err := exec.LookPath(settings.Solver); settings.Solver != "" && err != nil {
				return fmt.Errorf("--solver: %w", err)
			}
			settings.ReviewCommand = []string{self, cmd.Name(), reviewProcess}
			settings.APIURL, settings.CacheDir = os.Getenv("GITHUB_API_URL"), cacheDir()
			ctx, stop := signal.NotifyContext(cmd.Context(), stopSignals...)
			defer stop()
			return app.Run(ctx, settings, cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&settings.Listen, "listen", ":8080", "`ADDR` for POST /webhook and GET /healthz")
	flags.StringVar(&settings.AdminListen, "admin-listen", "127.0.0.1:8081", "`ADDR` for /metrics and the job pages, which have no authentication")
	flags.StringVar(&settings.Database, "database", "reviewbot.db", "SQLite `FILE`, or a postgres:// URL that servers can share")
	flags.IntVar(&settings.Workers, "workers", 4, "review `N` pull requests at once")
	flags.Int64Var(&settings.ReviewMemoryMiB, "review-memory", 2048, "stop a review that uses more than `N` MiB (on Linux)")
	flags.DurationVar(&settings.ReviewTimeout, "review-timeout", 10*time.Minute, "stop a review that takes longer")
	flags.DurationVar(&settings.Debounce, "debounce", 5*time.Second, "wait after a push, in case another follows")
	flags.DurationVar(&settings.CatchUp, "catch-up", 5*time.Minute, "how often to fetch the deliveries that failed")
	flags.DurationVar(&settings.Lease, "lease", 40*time.Second, "how long a silent server keeps its jobs; retries and pauses scale with it")
	bindSolver(cmd, &settings.Solver)
	cmd.AddCommand(&cobra.Command{
		Use:    reviewProcess + " NAME",
		Short:  "Review one pull request for the server that started this process",
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A service manager may signal every process, but only the server drains.
			signal.Ignore(stopSignals...)
			return isolate.Serve(cmd.InOrStdin(), cmd.OutOrStdout())
		},
	})
	return cmd
}

const reviewProcess = "job"

// ownExecutable names the running program, on Linux even after an upgrade has replaced its file.
func ownExecutable() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}
