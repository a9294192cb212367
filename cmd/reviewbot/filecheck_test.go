package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFileCheckCommand(t *testing.T) {
	const checks = "\uFEFF; A-LABEL: f:\r\n; A-NEXT: ret\r\n; BAD: {{(}}"
	file := filepath.Join(t.TempDir(), "t.ll")
	if err := os.WriteFile(file, []byte(checks), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name, args, input string
		status            exitStatus
		says              string
	}{
		{"a match", "-check-prefix A", "f:\n ret\n", 0, ""},
		{"a mismatch", "--check-prefixes=A", "f:\n\x1b[0m\n", exitFound, `<stdin>:2: note: looking at "\x1b[0m"`},
		{"a bad pattern", "--check-prefix=BAD", "f:\n", exitFailed, "t.ll:3: error: invalid regex"},
		{"no input", "--check-prefix=A", "", exitFailed, "the input is empty"},
		{"an unknown option", "--prefix=A", "f:\n", exitFailed, "unknown option --prefix"},
	} {
		var output strings.Builder
		cmd := newRootCommand()
		cmd.SetArgs(append([]string{"filecheck", file}, strings.Fields(test.args)...))
		cmd.SetIn(strings.NewReader(test.input))
		cmd.SetErr(&output)
		err := cmd.ExecuteContext(t.Context())
		status, said := errors.AsType[exitStatus](err)
		if err != nil && !said {
			status = exitFailed
			output.WriteString(err.Error())
		}
		if status != test.status || !strings.Contains(output.String(), test.says) {
			t.Errorf("%s: exit status %d, %q", test.name, status, output.String())
		}
	}
}
