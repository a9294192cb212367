package pattern_test

import (
	"strings"
	"testing"

	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/filecheck"
)

func expand(t *testing.T, patterns ...string) []string {
	t.Helper()
	file, err := filecheck.Parse("CHECK: "+strings.Join(patterns, "\nCHECK: "), filecheck.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	expander := pattern.NewExpander()
	for _, d := range file.Directives {
		texts = append(texts, expander.Expand(d))
	}
	return texts
}

func TestAHoleFollowsWhatItsRegexMustStartWith(t *testing.T) {
	for written, want := range map[string]string{
		"[[COPY:%[0-9]+]]:_(s32) = COPY $w0": "%[[COPY]]:_(s32) = COPY $w0",
		"[[ENTRY:.*:]]":                      "[[ENTRY]]:",
		`movss {{\.LCPI[0-9]+}}(%rip){{$}}`:  "movss .LCPI{{.*}}(%rip)",
		"{{nop}}":                            "nop",
	} {
		if got := pattern.Readable(expand(t, written)[0]); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestHolesAreEqualUntilTheirVariableIsDefinedAnew(t *testing.T) {
	texts := expand(t, "[[X:%.*]]", "[[X]]", "[[X:%.*]]")
	if texts[0] != texts[1] || texts[1] == texts[2] || pattern.Variable(texts[2]) != "X" || !pattern.IsCapturedOn(texts[1], 1) {
		t.Errorf("got %q", texts)
	}
}
