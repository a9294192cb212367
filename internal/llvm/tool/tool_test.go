package tool

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/testenv"
)

const version = `[ "$1" = --version ] && { printf 'LLVM version 19.1.7\n  Registered Targets:\n    x86-64 - 64-bit X86\n'; exit; }
`

// standIn returns a directory whose opt is a shell script.
func standIn(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, Opt), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

func open(t *testing.T, dir string) *Build {
	t.Helper()
	b, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func firstCommand(line string) lit.Command {
	return lit.Parse("; RUN: " + line + "\n").Runs[0].Pipelines[0][0]
}

func run(t *testing.T, b *Build, line, input string) Result {
	t.Helper()
	command, reason := b.Command(firstCommand(line), []string{"instcombine"})
	if reason != "" {
		t.Fatal(reason)
	}
	result, err := command.Run(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	locked := standIn(t, version)
	if err := os.Chmod(filepath.Join(locked, Opt), 0o644); err != nil {
		t.Fatal(err)
	}
	for want, dir := range map[string]string{
		"no such file":             filepath.Join(t.TempDir(), "bin"),
		"neither opt nor llc":      t.TempDir(),
		"is a file":                filepath.Join(standIn(t, version), Opt),
		"permission denied":        locked,
		"not a working opt":        standIn(t, "echo optipng 0.7"),
		"LLVM 9, which is too old": standIn(t, "echo LLVM version 9.0.1"),
	} {
		if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyListedOptionsArePassedOn(t *testing.T) {
	b := open(t, standIn(t, version))
	for line, want := range map[string]string{
		"opt < %s -passes=instcombine -S":                     "opt -passes=instcombine -S",
		"opt %s -p 'loop(licm<allowspeculation>)' -o /tmp/x":  "opt -p='loop(licm<allowspeculation>)' -S",
		"opt -mtriple x86_64-linux -mattr=+sse4.1,-avx -O2":   "opt -mtriple=x86_64-linux -mattr=+sse4.1,-avx -O2 -S",
		"opt -instcombine -slp-threshold=-4 -enable-load-pre": "opt -instcombine -slp-threshold=-4 -enable-load-pre -S",
		"opt -mtriple=aarch64 -passes=instcombine":            "lacks the `AArch64` target",
		"opt -load=libx.so":                                   "not among",
		"opt -load-pass-plugin x -passes=instcombine":         "not among",
		"opt -pass-remarks-output=x":                          "not among",
		"opt -verify-di-preserve-export=x":                    "not among",
		"opt -inline-threshold=../x":                          "not among",
		"opt -attributor-view-dep-graph":                      "not among",
		"opt -mcpu=/etc/x":                                    "not among",
		"opt -passes=insert-gcov-profiling":                   "not among",
		"opt -passes=instcombine,view-cfg":                    "not among",
		"opt -passes='inline<profile-filename=x>'":            "not among",
		"opt -passes='inline<x=/a/b>'":                        "may name a file",
		"opt @options %s":                                     "is not passed on",
		"sh -c true":                                          "only `opt` and `llc`",
		"llc < %s":                                            "has no `llc`",
	} {
		// Settings cannot add a pass that starts a viewer.
		command, reason := b.Command(firstCommand(line), []string{"instcombine", "licm", "view-cfg"})
		if reason == "" && command.String() != want || reason != "" && !strings.Contains(string(reason), want) {
			t.Errorf("%s: got %q, %q; want %q", line, command, reason, want)
		}
	}
}

func TestInlineAssemblyIsKeptFromLLC(t *testing.T) {
	llc := Command{Program: LLC}
	if llc.WhyNotFor(`module asm ".incbin \22/etc/hostname\22"`) == "" || llc.WhyNotFor("; RUN: llc -asm-verbose=0 -mtriple=wasm32") != "" {
		t.Error("inline assembly is not told from its look-alikes")
	}
}

func TestForAnyInputWaivesTheFixpoint(t *testing.T) {
	command := Command{Program: Opt, Args: []string{"-stats", "-p=instcombine,instcombine<verify-fixpoint;max-iterations=2>,aggressive-instcombine"}}
	for release, want := range map[int]string{
		17: "-passes=instcombine,instcombine<max-iterations=2>,aggressive-instcombine",
		18: "-passes=instcombine<no-verify-fixpoint>,instcombine<max-iterations=2;no-verify-fixpoint>,aggressive-instcombine",
	} {
		command.build = &Build{Release: release}
		if got := strings.Join(command.ForAnyInput().Args, " "); got != want {
			t.Errorf("LLVM %d: got %s", release, got)
		}
	}
}

func TestRunIsConfined(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "secret")
	b := open(t, standIn(t, version+`ls -A; echo "$GITHUB_TOKEN"; cat; touch left`))
	for range 2 {
		if got := run(t, b, "opt", "input").Stdout; got != "\ninput" {
			t.Errorf("got %q, want an empty directory and no token", got)
		}
	}
}

func TestEndings(t *testing.T) {
	for script, want := range map[string]Ending{
		"echo 'error: no' >&2; exit 1":      Refused,
		"kill -SEGV $$":                     Crashed,
		"echo 'LLVM ERROR: no' >&2; exit 1": Crashed,
		"trap '' ABRT; sleep 600; echo":     Hung,
		"while :; do :; done":               Hung,
		"yes":                               Flooded,
		"yes >&2":                           Flooded,
		"(head -c 99000000 /dev/zero; sleep 600) | tail": OutOfMemory,
	} {
		b := open(t, standIn(t, version+script))
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			b.Limits.Memory = 50 << 20
			if want == Hung {
				b.Limits.Time, b.Limits.Idle = tick, tick
			}
			if got := run(t, b, "opt", "").Ending; got != want {
				t.Errorf("it %s, want that it %s", got, want)
			}
		})
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	command, _ := open(t, standIn(t, version+"sleep 600")).Command(firstCommand("opt"), nil)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if result, err := command.Run(ctx, ""); err == nil {
		t.Errorf("an interrupted run %s", result.Ending)
	}
}

func TestRealOpt(t *testing.T) {
	b := open(t, testenv.LLVMBin(t, 19))
	if _, lacks := b.Lacks("riscv64-linux"); b.Release != 19 || lacks {
		t.Errorf("got LLVM %d, with the targets %v", b.Release, b.backends)
	}
	folded := run(t, b, "opt -passes=instcombine", "define i8 @f(i8 %x) {\n %r = sub i8 %x, %x\n ret i8 %r\n}\n")
	if !strings.Contains(folded.Stdout, "ret i8 0") {
		t.Errorf("got %+v", folded)
	}
	if refused := run(t, b, "opt", "define"); refused.Ending != Refused || refused.Complaint() != "error: expected type" {
		t.Errorf("it %s with %q", refused.Ending, refused.Complaint())
	}
}
