package llvmir

import (
	"strings"

	"reviewbot/internal/lift/pattern"
)

// asWritten gives a local name for a message.
func asWritten(name string) string {
	if pattern.HasHole(name) {
		return "[[" + pattern.Variable(name) + "]]"
	}
	return "%" + name
}

var punctuationToUnderscore = strings.NewReplacer(".", "_", "-", "_")

// variableFor returns the variable that update_test_checks.py makes of a local name.
func variableFor(name string) string {
	if isNumber(name) {
		return "TMP" + name
	}
	if rest, ok := strings.CutPrefix(name, "."); ok {
		name = "dot" + rest
	}
	return strings.ToUpper(punctuationToUnderscore.Replace(name))
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
