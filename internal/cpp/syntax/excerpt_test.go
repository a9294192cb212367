package syntax

import (
	"strings"
	"testing"
)

func TestCompletedExcerptsParse(t *testing.T) {
	for name, excerpt := range map[string]string{
		"inside a function":  "  a();\n  KEEP();\n  b();",
		"closing blocks":     "      a();\n    } else {\n      KEEP();\n    }\n  }",
		"opening blocks":     "  for (auto &I : BB) {\n    if (x) {\n      KEEP(\"}\"); // {",
		"two functions":      "  KEEP();\n}\n\nstatic void g() {\n  a();",
		"at file scope":      "static int x;\nvoid g() { KEEP(); }",
		"cut statements":     "      b, c);\n  KEEP();\n  x = f(a,",
		"a cut condition":    "      b && c) {\n    KEEP();\n  }",
		"an else without if": "  else\n    KEEP();",
		"an if without body": "  KEEP();\n  if (x)",
	} {
		lines := strings.Split("\n\n"+excerpt, "\n")
		keep := func(line int) bool { return strings.Contains(lines[line-1], "KEEP") }
		source := Complete(strings.Join(lines, "\n"), []Excerpt{{First: 3, Last: len(lines), Heading: "void f(Value *V,"}}, keep)
		file, err := Parse(source, func(int, int) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		calls := 0
		for call := range file.Root.Calls("KEEP") {
			if keep(file.Line(call.Start)) {
				calls++
			}
		}
		if calls != 1 || len(file.Gaps()) > 0 {
			t.Errorf("%s: %d calls on their line and %d gaps in:\n%s", name, calls, len(file.Gaps()), source)
		}
	}
}
