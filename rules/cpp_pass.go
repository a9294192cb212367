package rules

import (
	"path"
	"slices"
)

var cppRules = []*Rule{}

// cppPass is one rule's run over a C++ source.
type cppPass struct{ *pass }

var cppLanguage = language{
	reads: func(file string) bool {
		return slices.Contains([]string{".cpp", ".h", ".cc", ".cxx", ".hpp"}, path.Ext(file))
	},
	has: func(r *Rule) bool { return r.cpp != nil },
	open: func(*source) (func(*pass), error) {
		return func(p *pass) { p.rule.cpp(&cppPass{p}) }, nil
	},
}
