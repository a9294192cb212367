package rerun

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/llvm/tool"
)

// whyUnsupported is empty if lit would run a RUN line with a build, and would check the text that we get.
func whyUnsupported(test *testfile.File, check lit.Check, build *tool.Build) finding.Text {
	if len(test.Unsupported) > 0 {
		return finding.Textf("the test is unsupported where %s holds, which only lit can tell", test.Unsupported[0].Text)
	}
	conditions := slices.Clone(check.Run.Conditions)
	for _, required := range test.Requires {
		conditions = append(conditions, strings.Split(required.Text, "&&")...)
	}
	for _, condition := range conditions {
		if reason := whyUnmet(strings.TrimSpace(condition), build); reason != "" {
			return reason
		}
	}
	for _, command := range check.Chain {
		if command.Stderr != "" && command.Stderr != lit.ToStdout && command.Stderr != "/dev/null" {
			return "it keeps standard error in a file"
		}
	}
	triple, _ := test.Triple(check.Source)
	if backend, lacks := build.Lacks(triple); lacks && !check.Chain[0].Has("mtriple") {
		return tool.LacksTarget(backend)
	}
	return ""
}

func whyUnmet(condition string, build *tool.Build) finding.Text {
	target, namesTarget := strings.CutSuffix(condition, "-registered-target")
	switch {
	case condition == "asserts" && build.Assertions:
		return ""
	case condition == "asserts":
		return "it needs a build with assertions"
	case !namesTarget || lit.Backend(target) == "":
		return finding.Textf("it needs %s, which only lit can tell", condition)
	}
	if backend, lacks := build.Lacks(target); lacks {
		return tool.LacksTarget(backend)
	}
	return ""
}
