package typos_test

import (
	"testing"

	"reviewbot/rules/internal/ruletest"
	"reviewbot/rules/internal/typos"
)

func TestFixtures(t *testing.T) { ruletest.Check(t, typos.Language) }
