package change

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"reviewbot/internal/testenv"
)

func constant(text string) func() ([]byte, error) {
	return func() ([]byte, error) { return []byte(text), nil }
}

func TestParseDiffNumbersBothSides(t *testing.T) {
	got, err := ParseDiff("@@ -2,4 +2,4 @@ f()\n a\n-b\n c\n+d\n e\n@@ -20,0 +21,2 @@\n+x\n+y\n\\ No newline at end of file")
	if err != nil {
		t.Fatal(err)
	}
	want := &Diff{
		Added: Lines{{4, 4}, {21, 22}}, Removed: Lines{{3, 3}},
		HeadTouched: Lines{{2, 4}, {21, 22}}, BaseTouched: Lines{{3, 5}, {20, 21}},
		Hunks: []Range{{2, 5}, {21, 22}}, RemovedText: "b\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for lines, want := range map[Range]bool{{2, 5}: true, {5, 5}: true, {22, 22}: true, {1, 2}: false, {5, 6}: false, {5, 21}: false} {
		if got.InOneHunk(lines.First, lines.Last) != want {
			t.Errorf("InOneHunk(%v) is not %t", lines, want)
		}
	}
}

func TestRevertingAComputedPatchGivesTheBase(t *testing.T) {
	text := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"a\n", "b\n", "c\r\n", "\n", "-- x\n", "d"})),
		func(lines []string) string { return strings.Join(lines, "") })
	testenv.Property(t, func(t *rapid.T) {
		base, head := text.Draw(t, "base"), text.Draw(t, "head")
		if got, err := revertExactly(head, ComputePatch(base, head)); err != nil || got != base {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestBaseIsReadOnlyIfThePatchCannotGiveIt(t *testing.T) {
	for patch, want := range map[string]string{
		"@@ -1 +1 @@\n-derived\n+new":       "derived\n",
		"@@ -1 +1 @@\n-derived\n+other":     "read\n",
		"@@ -1 +1 @@\n-mangled\uFFFD\n+new": "read\n",
	} {
		c := New([]Entry{{Path: "f", Status: Modified, Patch: patch, ReadHead: constant("new\n"), ReadBase: constant("read\n")}}, nil)
		if got, err := c.File("f").Base(); got != want {
			t.Errorf("%q: got %q, %v, want %q", patch, got, err, want)
		}
	}
}

func TestTextsAsPeopleSaveThem(t *testing.T) {
	for raw, want := range map[string]string{
		"a\r\nb\r\n":                "a\nb\n",
		"\uFEFFa\n":                 "a\n",
		"\uFEFFcaf\xe9\n":           "caf\xe9\n",
		"\xff\xfea\x00\r\x00\n\x00": "a\n",
		"a\rb\r":                    "carriage return",
		"\x7fELF\x00\x00":           "binary",
		strings.Repeat("a", 33<<20): "larger than",
	} {
		got, err := New([]Entry{{Path: "f", Status: Added, ReadHead: constant(raw)}}, nil).File("f").Head()
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && got != want {
			t.Errorf("%.20q: got %.20q, %v, want %q", raw, got, err, want)
		}
	}
}

func TestTargetIsContentAbsentOrUnknown(t *testing.T) {
	limit := errors.New("rate limit")
	reads := 0
	c := New([]Entry{{Path: "edited", Status: Modified, ReadHead: constant("new")}}, func(path string) ([]byte, error) {
		reads++
		return []byte("old"), map[string]error{"gone": ErrAbsent, "limited": Interrupt(limit)}[path]
	})
	target, _ := c.Target("edited")
	merged, _ := c.Merged("edited")
	_, err := c.Merged("gone")
	if target != "old" || merged != "new" || !errors.Is(err, ErrAbsent) || c.Interrupted() != nil {
		t.Errorf("got %q, %q, %v, %v", target, merged, err, c.Interrupted())
	}
	_, err = c.Target("gone")
	if reads != 2 {
		t.Errorf("%d reads for two paths (%v)", reads, err)
	}
	if _, err := c.Target("limited"); err == nil || !errors.Is(c.Interrupted(), limit) {
		t.Errorf("the interruption was lost: %v", c.Interrupted())
	}
	if _, err := New(nil, nil).Target("any"); !errors.Is(err, ErrUnknown) {
		t.Errorf("without a target branch: %v", err)
	}
}
