package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
)

func TestIRRefine(t *testing.T) {
	const (
		plain = "(i4 %x) {\n  %r = add i4 %x, 1\n  ret i4 %r\n}\n"
		nsw   = "(i4 %x) {\n  %r = add nsw i4 %x, 1\n  ret i4 %r\n}\n"
	)
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"good.ll":   "define i4 @src" + nsw + "define i4 @tgt" + plain,
		"bad.ll":    "define i4 @src" + plain + "define i4 @tgt" + nsw,
		"saved.ll":  "\ufeff" + strings.ReplaceAll("define i4 @src"+plain+"define i4 @tgt"+nsw, "\n", "\r\n"),
		"before.ll": "define i4 @f" + plain + "define i4 @gone" + plain,
		"broken.ll": "this is not IR\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const refutation = ":6: @src: refuted: for `%x = 7`, the source returns `-8`, but the target returns `poison`: `add nsw` overflows here\n"
	for _, c := range []struct {
		args, want string
		status     exitStatus
	}{
		{"good.ll", "@src: confirmed", 0},
		{"bad.ll", "bad.ll" + refutation, exitFound},
		{"saved.ll", "saved.ll" + refutation, exitFound},
		{"bad.ll --format json", `"verdict": "refuted"`, exitFound},
		{"good.ll --format json", `"findings": []`, 0},
		{"before.ll -", "@gone: not-modelled: it has no target", exitFound},
		{"before.ll", "defines no @src", exitFailed},
		{"broken.ll", "broken.ll:1:1: error", exitFailed},
		{"good.ll --format sarif", "use text or json", exitFailed},
	} {
		var output bytes.Buffer
		root := newRootCommand()
		root.SetArgs(strings.Fields("ir refine " + c.args))
		root.SetIn(strings.NewReader("define i4 @f" + nsw))
		root.SetOut(&output)
		root.SetErr(&output)
		err := root.Execute()
		status, isStatus := errors.AsType[exitStatus](err)
		if err != nil && !isStatus {
			status = exitFailed
			output.WriteString(err.Error())
		}
		if status != c.status || !strings.Contains(output.String(), c.want) {
			t.Errorf("%s: status %d, want %d with %q in:\n%s", c.args, status, c.status, c.want, &output)
		}
	}
}
