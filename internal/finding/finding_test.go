package finding

import (
	"errors"
	"testing"
)

func TestTextfQuotesAllButProseAndNumbers(t *testing.T) {
	got := Textf("%s, %s, %d, %s", "@foo <4 x i32>", Text("**ours**"), 3, errors.New("#0"))
	if want := Text("`@foo <4 x i32>`, **ours**, 3, `#0`"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCode(t *testing.T) {
	for text, want := range map[string]Text{
		"a\n\n  b":     "`a b`",
		"a `b` c":      "``a `b` c``",
		"``a":          "``` ``a ```",
		"\x1b[2Ja":     "`\\x1b[2Ja`",
		"caf\xe9 café": "`caf\\xe9 café`",
		"a\u202eb":     "`a\\u202eb`",
	} {
		if got := Code(text); got != want {
			t.Errorf("Code(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestFingerprint(t *testing.T) {
	findings := []Finding{
		{Rule: "r", Path: "a.cpp", Line: 1, Scope: "f", Subject: "x ? a() : b();"},
		{Rule: "r", Path: "a.cpp", Line: 5, Scope: "f", Subject: "x ? a() : b();"},
	}
	moved := []Finding{{Rule: "r", Path: "a.cpp", Line: 90, Scope: "f", Subject: "x ? a()\n  : b();", Message: "reworded"}}
	Fingerprint(findings)
	Fingerprint(moved)

	// Comments posted by earlier releases hold this value.
	if got, want := findings[0].Fingerprint, "9b798e1a35edf4f8"; got != want {
		t.Errorf("the recipe changed: got %s, want %s", got, want)
	}
	if findings[0].Fingerprint == findings[1].Fingerprint {
		t.Error("twins share a fingerprint")
	}
	if findings[0].Fingerprint != moved[0].Fingerprint {
		t.Error("moving and reformatting changed the fingerprint")
	}
}

func TestApply(t *testing.T) {
	fix := func(first, last int, text string) Finding {
		return Finding{Line: first, EndLine: last, Suggestion: &text}
	}
	tests := []struct {
		name, content, want string
		findings            []Finding
		applied             int
	}{
		{"in any order", "a\nb\nc\n", "A\nb\nC\nD\n", []Finding{fix(3, 3, "C\nD"), fix(1, 1, "A")}, 2},
		{"deletion", "a\nb\nc\n", "a\n", []Finding{fix(2, 3, "")}, 1},
		{"overlap", "a\nb\nc\n", "X\nc\n", []Finding{fix(1, 2, "X"), fix(2, 3, "Y")}, 1},
		{"line ends and mark kept", "\uFEFFa\r\nb", "\uFEFFA\r\nB\r\nC", []Finding{fix(1, 1, "A"), fix(2, 2, "B\nC")}, 2},
		{"past the end", "a\n", "a\n", []Finding{fix(2, 2, "B"), {Line: 1, EndLine: 1}}, 0},
	}
	for _, test := range tests {
		if got, applied := Apply(test.content, test.findings); got != test.want || len(applied) != test.applied {
			t.Errorf("%s: got %q after %d fixes, want %q after %d", test.name, got, len(applied), test.want, test.applied)
		}
	}
}
