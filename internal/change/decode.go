package change

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"reviewbot/internal/finding"
)

// Decode returns a file's text without its byte-order mark and with \n line
// ends. Line numbers stay git's, and stray bytes stay as they are.
func Decode(raw []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(string(decoded), "\r\n", "\n")
	if strings.Count(text, "\r") > strings.Count(text, "\n") {
		return "", finding.Problem("its lines end in a bare carriage return; save it with LF line ends")
	}
	return text, nil
}
