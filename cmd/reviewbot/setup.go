//go:build !noapp

package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"reviewbot/internal/github/app/setup"
)

func newSetupCommand() *cobra.Command {
	var options setup.Options
	cmd := &cobra.Command{
		Use:   "setup --url URL",
		Short: "Register the GitHub App",
		Long: `Register the GitHub App from your browser, with the least permissions that it
needs, and write its credentials to reviewbot.env and reviewbot.pem.`,
		Example: `  reviewbot setup --url https://reviewbot.example.org --org my-org`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.APIURL = os.Getenv("GITHUB_API_URL")
			// An interrupt must not lose credentials that GitHub has already issued.
			ctx, stop := signal.NotifyContext(cmd.Context(), stopSignals...)
			defer stop()
			return setup.Run(ctx, options, cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.URL, "url", "", "the `URL` at which GitHub will reach the server")
	flags.StringVar(&options.Org, "org", "", "the organisation `NAME` that owns the App; by default your own account does")
	flags.StringVar(&options.Name, "name", "reviewbot", "the App's `NAME`, which you can change on GitHub's page")
	flags.StringVar(&options.Dir, "dir", ".", "write the credentials in `DIR`")
	flags.StringVar(&options.Listen, "listen", "127.0.0.1:0", "`ADDR` of the page to open; port 0 is any free one")
	return cmd
}
