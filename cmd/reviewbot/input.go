package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"reviewbot/internal/change"
)

// readBytes reads a file, or standard input for "-".
func readBytes(cmd *cobra.Command, name string) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(cmd.InOrStdin())
	}
	return os.ReadFile(name)
}

// readText reads a file as the review does, whatever its line ends and byte-order mark.
func readText(cmd *cobra.Command, name string) (string, error) {
	raw, err := readBytes(cmd, name)
	if err != nil {
		return "", err
	}
	return change.Decode(raw)
}
