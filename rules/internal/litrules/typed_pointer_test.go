package litrules

import (
	"os/exec"
	"strings"
	"testing"

	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/testenv"
)

func TestOpaquePointerSuggestionsKeepTheModule(t *testing.T) {
	printed := func(text string) (string, error) {
		cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "opt-22"), "-S")
		cmd.Stdin = strings.NewReader(text)
		output, err := cmd.Output()
		return string(output), err
	}
	rewritten := 0
	for _, c := range testenv.Every(40, testenv.Corpus(t, "lit")) {
		text := testenv.ReadFile(t, c.Files[0])
		file, lines := testfile.Parse("t.ll", text), strings.Split(text, "\n")
		if !c.ValidInLLVM22 || len(file.Code().TypedPointerLines()) == 0 {
			continue
		}
		for _, line := range file.Code().TypedPointerLines() {
			if opaque, ok := withOpaquePointers(lines[line-1], file.Code()[line-1]); ok {
				lines[line-1] = opaque
				rewritten++
			}
		}
		want, wantErr := printed(text)
		if got, err := printed(strings.Join(lines, "\n")); wantErr == nil && got != want {
			t.Errorf("%s changed: %v", c.ID, err)
		}
	}
	if t.Logf("%d lines rewritten", rewritten); rewritten == 0 {
		t.Error("the sample has no typed pointer")
	}
}
