package rules

import "testing"

func TestEveryRuleIsExplained(t *testing.T) {
	for _, rule := range All() {
		if doc := rule.Doc; doc.Title == "" || doc.Why == "" || doc.Bad == "" || doc.Good == "" || rule.Group == "" || rule.Severity == 0 {
			t.Errorf("%s lacks a group, a severity or part of its documentation", rule.ID)
		}
	}
}
