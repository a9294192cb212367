package cpprules_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/testenv"
)

func TestFixKeepsWhatAProgramDoes(t *testing.T) {
	t.Parallel()
	clang, dir := testenv.Tool(t, "clang++-22"), t.TempDir()
	run := func(program string, args ...string) string {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir, command.Env = dir, append(os.Environ(), "GITHUB_API_URL=http://127.0.0.1:1")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, output)
		}
		return string(output)
	}
	printed := func() string {
		run(clang, "-std=c++17", "-w", "main.cpp", "-o", "main")
		return run(filepath.Join(dir, "main"))
	}
	file := filepath.Join(dir, "main.cpp")
	if err := os.WriteFile(file, []byte(testenv.ReadFile(t, "testdata/behaviour.cpp")), 0o600); err != nil {
		t.Fatal(err)
	}
	before := printed()
	run(testenv.Binary(t), "check", "--fix", "main.cpp")
	fixed := testenv.ReadFile(t, file)
	if !strings.Contains(fixed, "    return 1;\n  puts(\"plain\");") || strings.Contains(fixed, `: puts("not done")`) {
		t.Errorf("the safe suggestions were not applied:\n%s", fixed)
	}
	if after := printed(); after != before {
		t.Errorf("the program printed\n%s\nand after --fix\n%s", before, after)
	}
}
