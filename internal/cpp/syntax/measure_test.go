//go:build measure

package syntax

import (
	"fmt"
	"testing"

	"reviewbot/internal/testenv"
)

// TestMeasureParseGaps counts LLVM 21's sources and headers that have a place that does not parse.
func TestMeasureParseGaps(t *testing.T) {
	files, gapped := 0, 0
	for _, path := range testenv.LLVM21Sources(t) {
		files++
		if gap := firstGap(testenv.ReadFile(t, testenv.LLVM21(t, path))); gap != "" {
			gapped++
			t.Logf("%s:%s", path, gap)
		}
	}
	fmt.Printf("%d of %d files (%.2f%%) have a parse gap\n", gapped, files, 100*float64(gapped)/float64(files))
}

func firstGap(source string) string {
	configurations, unread, err := ParseAll(source, everything)
	if err != nil {
		return err.Error()
	}
	for _, file := range configurations {
		if gaps := file.Gaps(); len(gaps) > 0 {
			return fmt.Sprintf("%d: %.100q", file.Line(gaps[0].Start), file.Text(file.Lines(gaps[0].Span)))
		}
	}
	if len(unread) > 0 {
		return fmt.Sprintf("%d: too many configurations", configurations[0].Line(unread[0].Start))
	}
	return ""
}
