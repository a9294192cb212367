//go:build noapp

package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// The tag noapp leaves out the GitHub App, whose queue, databases and metrics take most of a cold build's time.

func newServeCommand() *cobra.Command { return newAbsentCommand("serve") }
func newSetupCommand() *cobra.Command { return newAbsentCommand("setup") }

func newAbsentCommand(name string) *cobra.Command {
	return &cobra.Command{
		Use: name, Hidden: true, DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			return fmt.Errorf("this build has no GitHub App; for `reviewbot %s`, build without `-tags noapp`", name)
		},
	}
}
