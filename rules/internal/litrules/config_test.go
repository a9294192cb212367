package litrules_test

import (
	"slices"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/change/changetest"
	"reviewbot/rules"
	"reviewbot/rules/internal/ruletest"
)

func TestUnknownLitSettingsSkipTheRuleThatAsked(t *testing.T) {
	f := &ruletest.Fixture{Files: map[string]string{"head/llvm/test/A/t.ll": "; RUN: opt -debug %s\n"}}
	c := f.Change()
	findings, skips := rules.Run(c, c.Files, rules.DefaultConfig())
	if len(findings) != 0 || len(skips) != 1 || skips[0].Rule != "requires-asserts" {
		t.Errorf("got findings %v and skips %v", findings, skips)
	}
}

func TestLitSettingsAreReadOnlyBeforeAFinding(t *testing.T) {
	run := func(text string) *change.Change {
		c := changetest.FromTexts(nil, map[string]string{"llvm/test/CodeGen/X86/t.ll": text})
		rules.Run(c, c.Files, rules.DefaultConfig())
		return c
	}
	if read := run("; REQUIRES: asserts\n; RUN: llc -mtriple=x86_64 -debug < %s\n").TargetPaths(); len(read) > 0 {
		t.Errorf("a clean test read %v", read)
	}
	want := []string{"llvm/test/CodeGen/X86/lit.local.cfg", "llvm/test/CodeGen/lit.local.cfg", "llvm/test/lit.cfg.py", "llvm/test/lit.local.cfg"}
	if read := run("; RUN: llc -debug < %s\n").TargetPaths(); !slices.Equal(read, want) {
		t.Errorf("read %v, want %v", read, want)
	}
}
