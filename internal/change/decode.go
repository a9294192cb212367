package change

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
		return "", errors.New("its lines end in a bare carriage return; save it with LF line ends")
	}
	return text, nil
}
