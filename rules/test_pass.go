package rules

import (
	"path"
	"slices"
	"strings"
)

var testRules = []*Rule{}

// testPass is one rule's run over a lit test.
type testPass struct{ *pass }

var testLanguage = language{
	reads: func(file string) bool {
		return slices.Contains([]string{".ll", ".mir", ".test"}, path.Ext(file)) || strings.Contains("/"+file, "/test/")
	},
	has: func(r *Rule) bool { return r.test != nil },
	open: func(*source) (func(*pass), error) {
		return func(p *pass) { p.rule.test(&testPass{p}) }, nil
	},
}
