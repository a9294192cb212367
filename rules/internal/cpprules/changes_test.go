package cpprules_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

// TestReviewedChanges runs the C++ rules on the LLVM changes that they were drawn from.
func TestReviewedChanges(t *testing.T) {
	for _, test := range []struct {
		name, number string
		version      int
		reverted     bool
		want         []string
	}{
		{name: "a removed builder in a nested expression", number: "71815", want: []string{"constexpr-removed"}},
		{name: "the same before its removal", number: "71815", version: 17, want: []string{"constexpr-discouraged"}},
		{name: "the insertion points that a fix removed", number: "93552", reverted: true, want: []string{
			"insert-after-def", "insert-after-def", "insert-after-def", "insert-at-phi",
		}},
		{name: "the code that it added", number: "93552", want: []string{
			"insert-point-unchecked", "ternary-statement", "ternary-statement",
		}},
		{name: "a comment that contradicts its test", number: "150082", want: []string{"always-true-comment"}},
		{name: "a cast of a result that can fold", number: "37005", want: []string{
			"builder-result-cast", "comment-typo", "else-after-return",
		}},
		{name: "a sound change", number: "151708"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			base, head := testenv.ReviewedCode(t, test.number)
			if test.reverted {
				base, head = head, base
			}
			const path = "llvm/lib/CodeGen/Pass.cpp"
			c := changetest.FromTexts(map[string]string{path: base}, map[string]string{path: head})
			settings := rules.DefaultConfig()
			if test.version != 0 {
				settings.LLVMVersion, settings.VersionPinned = test.version, true
			}
			findings, skips := rules.Run(c, c.Files, settings)
			var got []string
			for _, f := range findings {
				got = append(got, f.Rule)
			}
			slices.Sort(got)
			if diff := cmp.Diff(test.want, got); diff != "" || len(skips) > 0 {
				t.Errorf("findings (-want +got):\n%s\nskipped: %v\nfound: %v", diff, skips, findings)
			}
		})
	}
}
