package publish

import (
	"slices"
	"strings"
	"testing"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
)

// These are on pull requests for good. Add cases; never change one.
const (
	commentV1 = "<!-- reviewbot:v1 finding fingerprint=0123456789abcdef path=lib%2Fa+b--%3E.cpp rule=insert-at-phi scope=acba2551 subject=1f102588 -->\n\nText."
	fixedV1   = "<!-- reviewbot:v1 finding fingerprint=0123456789abcdef path=lib%2Fa+b--%3E.cpp rule=insert-at-phi scope=acba2551 state=fixed subject=1f102588 -->\n\nText."
	reviewV1  = "<!-- reviewbot:v1 review digest=7b56cc35 findings=0123456789abcdef.fedcba9876543210 -->\n\nText."
)

func TestTheCommentMarkerIsStable(t *testing.T) {
	id := identify(finding.Finding{
		Fingerprint: "0123456789abcdef", Rule: "insert-at-phi", Path: "lib/a b-->.cpp", Scope: "run", Subject: "B.SetInsertPoint( I )",
	})
	for body, want := range map[string]markedComment{commentV1: {identity: id, text: "Text."}, fixedV1: {identity: id, fixed: true, text: "Text."}} {
		if got := want.body(); got != body {
			t.Errorf("wrote %q, want %q", got, body)
		}
		for _, stored := range []string{body, strings.ReplaceAll(body, "\n", "\r\n"), strings.Replace(body, " -->", " later=field -->", 1)} {
			if got, ok := parseComment(stored); !ok || got != want {
				t.Errorf("read %q as %+v, %v", stored, got, ok)
			}
		}
	}
}

func TestTheReviewMarkerIsStable(t *testing.T) {
	digest := digestOf("Text.", []ghclient.Comment{{Body: "b"}, {Body: "a\r\n"}})
	want := markedReview{fingerprints: []string{"0123456789abcdef", "fedcba9876543210"}, digest: digest, text: "Text."}
	if got := want.body(); got != reviewV1 {
		t.Errorf("wrote %q, want %q", got, reviewV1)
	}
	if got, ok := parseReview(reviewV1); !ok || got.digest != digest || !slices.Equal(got.fingerprints, want.fingerprints) {
		t.Errorf("read %+v, %v", got, ok)
	}
}
