package missing

import (
	"maps"
	"slices"
	"testing"
)

func TestTheWaysThatAFindingNamesAreRecognised(t *testing.T) {
	all := slices.Concat(slices.Collect(maps.Values(waysForPromises)), slices.Collect(maps.Values(waysForKinds)), []ways{dropsFlags, dropsAttributes})
	for _, w := range all {
		for _, name := range w.usual {
			if !w.all().MatchString(name + "(") {
				t.Errorf("%s does not match %s", name, w.all())
			}
		}
	}
}
