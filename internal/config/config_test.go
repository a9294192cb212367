package config

import (
	"strings"
	"testing"

	"reviewbot/internal/finding"
)

func defaults() *Config {
	known := []Rule{
		{"ternary-statement", "style", Setting{On, finding.Nit}},
		{"wide-int-extract", "correctness", Setting{Summary, finding.Warning}},
	}
	for _, group := range []string{"api", "comments", "tests", "checks"} {
		known = append(known, Rule{group + "-rule", group, Setting{On, finding.Error}})
	}
	return Default(known)
}

func TestLayers(t *testing.T) {
	tests := []struct {
		name       string
		layers     []string
		path, rule string
		want       Setting
	}{
		{"default", []string{"", "# nothing\n", "---\n", "rules:\n"}, "llvm/lib/a.cpp", "ternary-statement", Setting{On, finding.Nit}},
		{"default paths", nil, "llvm/test/a.cpp", "ternary-statement", Setting{Off, finding.Nit}},
		{"another layout", nil, "lgc/patch/a.cpp", "ternary-statement", Setting{On, finding.Nit}},
		{"both at once", []string{"rules: {ternary-statement: [summary, error]}"}, "a.cpp", "ternary-statement", Setting{Summary, finding.Error}},
		{"layers add up", []string{"rules: {style: warning}", "rules: {ternary-statement: false}"}, "a.cpp", "ternary-statement", Setting{Off, finding.Warning}},
		{"rules leave paths alone", []string{"rules: {ternary-statement: on}"}, "mlir/a.cpp", "ternary-statement", Setting{Off, finding.Nit}},
		{"later paths win", []string{"paths:\n- match: mlir/**\n  rules: {style: on}"}, "mlir/a.cpp", "ternary-statement", Setting{On, finding.Nit}},
		{"a group keeps unsure rules quiet", []string{"rules: {correctness: on}"}, "a.cpp", "wide-int-extract", Setting{Summary, finding.Warning}},
		{"an id posts them", []string{"rules: {wide-int-extract: on}"}, "a.cpp", "wide-int-extract", Setting{On, finding.Warning}},
		{"anchors", []string{"paths:\n- {match: [x], rules: &quiet {style: off}}\n- {match: [a.cpp], rules: *quiet}"}, "a.cpp", "ternary-statement", Setting{Off, finding.Nit}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			c := defaults()
			for _, layer := range test.layers {
				if err := c.Load("f.yaml", layer); err != nil {
					t.Fatal(err)
				}
			}
			if got := c.For(test.path)[test.rule]; got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestAKeyReplacesOnlyItself(t *testing.T) {
	c := defaults()
	if err := c.Load("f.yaml", "caps: {nits: 0}\nfail-on: warning # strict\ntrigger-label:\n"); err != nil {
		t.Fatal(err)
	}
	if c.Caps != (Caps{Inline: 10}) || c.FailOn != finding.Warning || c.LLVMVersion != 22 {
		t.Errorf("got %+v, %v, %d", c.Caps, c.FailOn, c.LLVMVersion)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"caps:\n  inlin: 3":                              `f.yaml:2: unknown key "inlin"; did you mean "inline"?`,
		"\nllvm_version: 17":                             `f.yaml:2: unknown key "llvm_version"; did you mean "llvm-version"?`,
		"caps:\n  inline: 1\nnits: 3":                    `f.yaml:3: the key "nits" does not belong here`,
		"rules:\n  style: off\n  ternary-statment: off":  `f.yaml:3: unknown rule "ternary-statment"; did you mean "ternary-statement"?`,
		"paths:\n- match: [a]\n  rules:\n    stile: off": `f.yaml:4: unknown rule "stile"; did you mean "style"?`,
		"rules:\n  style: warn":                          `f.yaml:2: unknown value "warn"; did you mean "warning"?`,
		"rules:\n  style: {severity: nit}":               `f.yaml:2: expected on, summary, off`,
		"rules: [style]":                                 `f.yaml:1: expected rules with their settings`,
		"paths:\n- match: ['[a']":                        `f.yaml:2: '[a' is not a path pattern`,
		"paths:\n- rules: {style: off}":                  "f.yaml:2: paths[0] needs `match`",
		"caps:\n  nits: many":                            `f.yaml:2: expected a value of type int`,
		"caps:\n  nits: -1":                              `f.yaml:2: caps.nits must not be negative`,
		"\n\ntrigger: sometimes":                         `f.yaml:3: trigger must be always or on-request`,
		"\nfail-on: fatal":                               `f.yaml:2: fail-on must be error`,
		"banned-calls:\n- name: f\n  severity: never":    `f.yaml:3: banned-calls[0].severity must be`,
		"caps:\n\tinline: 3":                             `f.yaml:2: YAML does not allow tabs`,
		"rules:\n  style:\n":                             `f.yaml:2: expected on, summary, off`,
		"llvm-version: 17\nllvm-version: 18":             `f.yaml:2: `,
	} {
		c := defaults()
		err := c.Load("f.yaml", text)
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
		if c.Caps.Inline != 10 {
			t.Errorf("%q changed the settings", text)
		}
	}
}

func TestOnly(t *testing.T) {
	c := defaults()
	if err := c.Load("f.yaml", "rules: {style: off}"); err != nil {
		t.Fatal(err)
	}
	if err := c.Only([]string{"ternary-statement"}); err != nil {
		t.Fatal(err)
	}
	if settings := c.For("a.cpp"); !settings.IsOn("ternary-statement") || settings.IsOn("api-rule") {
		t.Errorf("got %v", settings)
	}
	if err := c.Only([]string{"ternary"}); err == nil {
		t.Error("an unknown rule was accepted")
	}
}
