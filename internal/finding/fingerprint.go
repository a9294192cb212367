package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Squash removes all white space, so that reformatted text compares equal.
func Squash(text string) string { return strings.Join(strings.Fields(text), "") }

// Fingerprint names each finding by what it is about and not by its line, so
// that it keeps its name when code moves. Twins are numbered in the order given.
//
// Posted comments store fingerprints: changing the recipe would post them all again.
func Fingerprint(findings []Finding) {
	twins := map[string]int{}
	for i := range findings {
		f := &findings[i]
		identity := strings.Join([]string{f.Rule, f.Path, Squash(f.Scope), Squash(f.Subject)}, "\x00")
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, twins[identity]))
		twins[identity]++
		f.Fingerprint = hex.EncodeToString(sum[:8])
	}
}
