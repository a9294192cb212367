package finding

import (
	"fmt"
	"slices"
)

// Severity ranks findings. The zero value is no severity.
type Severity uint8

// The severities, in rising order. Never is above them all: as a threshold, nothing reaches it.
const (
	Nit Severity = iota + 1
	Warning
	Error
	Never
)

var severityNames = []string{"", "nit", "warning", "error", "never"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) error {
	i := slices.Index(severityNames, string(name))
	if i <= 0 {
		return fmt.Errorf("%q is not one of error, warning, nit and never", name)
	}
	*s = Severity(i)
	return nil
}
