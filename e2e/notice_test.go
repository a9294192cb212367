package e2e

import (
	"debug/buildinfo"
	"strings"
	"testing"

	"reviewbot/internal/testenv"
)

func TestNoticeListsEveryModuleInTheBinary(t *testing.T) {
	info, err := buildinfo.ReadFile(testenv.Binary(t))
	if err != nil {
		t.Fatal(err)
	}
	notice := testenv.ReadFile(t, testenv.Root("NOTICE"))
	for _, module := range info.Deps {
		if !strings.Contains(notice, "\n"+module.Path+" ") {
			t.Errorf("NOTICE lacks %s", module.Path)
		}
	}
}
